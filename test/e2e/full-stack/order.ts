// The full stack's order, spelt out here so that the tests do not take it from the code that they check.

export const CRD = 'gaie-crd-inferencepools.inference.networking.k8s.io';
export const DRIVER_NAMESPACE = 'dra-driver-critical-pods-quota-dra-driver-nvidia-gpu';
export const QUOTA = 'dra-driver-critical-pods-quota-critical-pods';
const ROLE = 'envoy-gateway-rbac-envoy-gateway-inference-pools';
const BINDING = 'envoy-gateway-rbac-envoy-gateway-reads-inference-pools';

/** Each Object and Release, by resource key, with all those that it needs directly. */
export const NEEDS: Record<string, string[]> = {
  'cert-manager': [],
  [CRD]: [],
  [ROLE]: [],
  [BINDING]: [],
  'envoy-gateway': ['cert-manager', CRD, ROLE, BINDING],
  'ai-gateway-crds': [],
  'ai-gateway': ['ai-gateway-crds', 'envoy-gateway'],
  'gateway-namespace': [],
  'gateway-proxy': ['envoy-gateway', 'gateway-namespace'],
  'gateway-class': ['envoy-gateway', 'gateway-proxy'],
  gateway: ['gateway-class', 'ai-gateway'],
  prometheus: [],
  'leader-worker-set': [],
  'node-feature-discovery': [],
  [DRIVER_NAMESPACE]: [],
  [QUOTA]: [DRIVER_NAMESPACE],
  'dra-driver': ['node-feature-discovery', QUOTA],
};

/** Deleting one of these deletes nothing on the workload cluster, so it may go at any time. */
export const LEFT_BEHIND = [CRD, DRIVER_NAMESPACE, 'gateway-namespace', 'ai-gateway-crds'];

export const EDGES = Object.entries(NEEDS).flatMap(([user, needs]) =>
  needs.map((used) => [user, used] as const),
);
