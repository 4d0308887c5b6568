import type * as z from 'zod';
import { VERSION, XR_GROUP } from '../../src/function/names.ts';
import { apiKeyStatus } from '../../src/api/api-key.ts';
import { clusterSetStatus } from '../../src/api/cluster-set.ts';
import { toOpenApi } from '../../src/api/openapi.ts';
import { serviceStatus } from '../../src/api/model-service.ts';
import { XR_SPECS } from '../../src/api/xr-specs.ts';
import { clusterStatus, poolStatus, routeStatus, stackStatus } from '../../src/api/statuses.ts';
import type { JsonObject } from '../../src/util/json.ts';
import {
  API_KEY_RULES,
  CREDENTIAL_RULES,
  NAME_RULES,
  POOL_RULES,
  SELECTOR_RULES,
  SERVICE_RULES,
} from './rules.ts';

export interface XrKind {
  readonly kind: keyof typeof XR_SPECS;
  readonly scope: 'Namespaced' | 'Cluster';
  readonly description: string;
  readonly composition: string;
  readonly spec: z.ZodType;
  readonly status: z.ZodType;
  readonly rules?: readonly JsonObject[];
  readonly nameRules?: readonly JsonObject[];
  readonly columns: readonly JsonObject[];
}

const column = (name: string, jsonPath: string, priority?: number): JsonObject => ({
  name,
  type: 'string',
  jsonPath,
  priority,
});
const of = (type: string, field: string): string => `.status.conditions[?(@.type=="${type}")].${field}`;
const why = (type: string): JsonObject[] => [
  column('REASON', of(type, 'reason')),
  column('MESSAGE', of(type, 'message'), 1),
];
const SERVING = [column('SERVING', of('Serving', 'status')), ...why('Serving')];
const ADDRESS = column('ADDRESS', '.status.gateway.address');
/** No function runs for an XR that is being deleted, so its conditions cannot say that. */
const DELETING = { ...column('DELETING', '.metadata.deletionTimestamp'), type: 'date' };
const EXPOSURE = column('EXPOSURE', '.status.gateway.exposure', 1);

export const XR_KINDS: readonly XrKind[] = [
  {
    kind: 'InferenceCluster',
    scope: 'Cluster',
    description:
      'A Kubernetes cluster that serves models. It is Schedulable once its stack is Ready and its Gateway has an address.',
    composition: 'inference-cluster-gateway',
    spec: XR_SPECS.InferenceCluster,
    status: clusterStatus,
    rules: CREDENTIAL_RULES,
    columns: [
      ADDRESS,
      EXPOSURE,
      column('SCHEDULABLE', of('Schedulable', 'status')),
      ...why('Schedulable'),
      DELETING,
    ],
  },
  {
    kind: 'ServingStack',
    scope: 'Namespaced',
    description: 'Envoy Gateway, a Gateway and further components, installed on one workload cluster.',
    composition: 'serving-stack-gateway',
    spec: XR_SPECS.ServingStack,
    status: stackStatus,
    rules: CREDENTIAL_RULES,
    columns: [
      ADDRESS,
      EXPOSURE,
      ...why('GatewayReady'),
      column('COMPONENTS', of('ComponentsReady', 'reason')),
      column('COMPONENTS-MESSAGE', of('ComponentsReady', 'message'), 1),
    ],
  },
  {
    kind: 'ServingPool',
    scope: 'Namespaced',
    description: 'The model servers that routes send requests to, on each matching InferenceCluster.',
    composition: 'serving-pool',
    spec: XR_SPECS.ServingPool,
    status: poolStatus,
    rules: [...SELECTOR_RULES, ...POOL_RULES],
    nameRules: NAME_RULES,
    columns: [column('POOLS', of('PoolsReady', 'reason')), ...SERVING],
  },
  {
    kind: 'ModelRoute',
    scope: 'Namespaced',
    description: 'A model, placed on schedulable InferenceClusters and routed to a ServingPool on each.',
    composition: 'model-route',
    spec: XR_SPECS.ModelRoute,
    status: routeStatus,
    rules: SELECTOR_RULES,
    nameRules: NAME_RULES,
    columns: [
      column('MODEL', '.spec.modelName'),
      column('CLUSTERS', '.status.placedOn'),
      column('URL', '.status.endpoints[?(@.ready==true)].url'),
      column('PLACEMENT', of('ReplicasScheduled', 'reason')),
      ...SERVING,
      column('KEYS', of('KeysApplied', 'reason'), 1),
      column('CANARY', of('CanaryApplied', 'reason'), 1),
    ],
  },
  {
    kind: 'ApiKey',
    scope: 'Namespaced',
    description:
      'A key that opens ModelRoutes of its namespace, directly or through a ModelService. Deleting it revokes it.',
    composition: 'api-key',
    spec: XR_SPECS.ApiKey,
    status: apiKeyStatus,
    rules: API_KEY_RULES,
    columns: [column('SECRET', '.status.secretName'), column('ROUTES', '.status.routes'), ...why('KeyReady')],
  },
  {
    kind: 'ModelService',
    scope: 'Namespaced',
    description: "One OpenAI base URL for a namespace's ModelRoutes, whichever clusters they are on.",
    composition: 'model-service',
    spec: XR_SPECS.ModelService,
    status: serviceStatus,
    rules: [...SELECTOR_RULES, ...SERVICE_RULES],
    nameRules: NAME_RULES,
    columns: [
      column('URL', '.status.url'),
      column('FRONT-DOORS', of('FrontDoorsReady', 'reason')),
      ...SERVING,
    ],
  },
  {
    kind: 'ClusterSet',
    scope: 'Namespaced',
    description: 'What a large ServingPool needs to know of its clusters. The pool composes it.',
    composition: 'cluster-set',
    spec: XR_SPECS.ClusterSet,
    status: clusterSetStatus,
    rules: SELECTOR_RULES,
    columns: why('ClustersListed'),
  },
];

export function xrd(xrKind: XrKind): object {
  const { kind, scope, description, composition, spec, status, rules, nameRules, columns } = xrKind;
  const plural = `${kind.toLowerCase()}s`;
  const properties = {
    spec: { ...toOpenApi(spec), 'x-kubernetes-validations': rules },
    status: toOpenApi(status),
  };
  return {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    metadata: { name: `${plural}.${XR_GROUP}` },
    spec: {
      group: XR_GROUP,
      scope,
      names: { kind, plural, categories: ['inference'] },
      defaultCompositionRef: { name: composition },
      versions: [
        {
          name: VERSION,
          served: true,
          referenceable: true,
          additionalPrinterColumns: columns,
          schema: {
            openAPIV3Schema: {
              type: 'object',
              description,
              required: ['spec'],
              properties,
              'x-kubernetes-validations': nameRules,
            },
          },
        },
      ],
    },
  };
}
