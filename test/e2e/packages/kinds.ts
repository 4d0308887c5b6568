import { kinds } from '../../../testkit/plane/index.ts';

export const XR_KINDS = [kinds.InferenceCluster, kinds.ServingStack, kinds.ServingPool, kinds.ModelRoute];

/** All else that the function composes. */
export const COMPOSED_KINDS = [
  kinds.Object,
  kinds.Release,
  kinds.Usage,
  kinds.ClusterUsage,
  kinds.ProviderConfig,
  kinds.ClusterProviderConfig,
  kinds.HelmProviderConfig,
];

/** What the full stack, a pool and a route put on a workload cluster, directly or through Envoy Gateway. */
export const WORKLOAD_KINDS = [
  kinds.Namespace,
  kinds.CustomResourceDefinition,
  kinds.ClusterRole,
  kinds.ClusterRoleBinding,
  kinds.Secret,
  kinds.Service,
  kinds.Deployment,
  { apiVersion: 'v1', kind: 'ResourceQuota' },
  kinds.GatewayClass,
  kinds.EnvoyProxy,
  kinds.Gateway,
  kinds.InferencePool,
  kinds.HTTPRoute,
];
