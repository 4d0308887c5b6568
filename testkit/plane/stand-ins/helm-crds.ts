import { kinds } from '../kube/objects.ts';

const GROUP = 'helm.m.crossplane.io';

function permissive(kind: string, scope: string) {
  const plural = `${kind.toLowerCase()}s`;
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: open, status: open } } };
  return {
    ...kinds.CustomResourceDefinition,
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      scope,
      names: { kind, plural },
      versions: [{ name: 'v1beta1', served: true, storage: true, schema, subresources: { status: {} } }],
    },
  };
}

/** provider-helm's kinds, with any spec and status allowed. */
export const helmCrds = [
  permissive('Release', 'Namespaced'),
  permissive('ProviderConfig', 'Namespaced'),
  permissive('ClusterProviderConfig', 'Cluster'),
];
