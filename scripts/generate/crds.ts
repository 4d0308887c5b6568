import type * as z from 'zod';
import { INPUT_GROUP, VERSION } from '../../src/function/names.ts';
import { toOpenApi } from '../../src/api/openapi.ts';

/** The CRD of an Input. Crossplane never installs it; tools such as `crossplane beta validate` read it. */
export function inputCrd(kind: string, schema: z.ZodType): object {
  const plural = `${kind.toLowerCase()}s`;
  const openApi = toOpenApi(schema);
  // An API server allows a schema to say nothing more than this about the three.
  const header = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: { type: 'object' } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${INPUT_GROUP}` },
    spec: {
      group: INPUT_GROUP,
      names: {
        categories: ['crossplane'],
        kind,
        listKind: `${kind}List`,
        plural,
        singular: kind.toLowerCase(),
      },
      scope: 'Namespaced',
      versions: [
        {
          name: VERSION,
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { ...openApi, properties: { ...openApi.properties, ...header } } },
        },
      ],
    },
  };
}
