// The full stack's order, spelt out here so that the tests do not take it from the code that they check.

export const CRD = 'gaie-crd-inferencepools.inference.networking.k8s.io';
export const DRIVER_NAMESPACE = 'dra-driver-critical-pods-quota-dra-driver-nvidia-gpu';
export const QUOTA = 'dra-driver-critical-pods-quota-critical-pods';
const ROLE = 'envoy-gateway-rbac-envoy-gateway-inference-pools';
const BINDING = 'envoy-gateway-rbac-envoy-gateway-reads-inference-pools';

/** A chart needs the claim on its Helm release, as well as these. */
const chart = (name: string, ...needs: string[]) => ({
  [`${name}-claim`]: [],
  [name]: [`${name}-claim`, ...needs],
});

/** Each Object and Release, by resource key, with all those that it needs directly. */
export const NEEDS: Record<string, string[]> = {
  ...chart('cert-manager'),
  [CRD]: [],
  [ROLE]: [],
  [BINDING]: [],
  ...chart('envoy-gateway', 'cert-manager', CRD, ROLE, BINDING),
  ...chart('ai-gateway-crds'),
  ...chart('ai-gateway', 'ai-gateway-crds', 'envoy-gateway'),
  'gateway-namespace': [],
  'gateway-proxy': ['envoy-gateway', 'gateway-namespace'],
  'gateway-key-script': ['envoy-gateway', 'gateway-namespace'],
  'gateway-traffic-limits': ['envoy-gateway', 'gateway-namespace'],
  'gateway-class': ['envoy-gateway', 'gateway-proxy'],
  gateway: ['gateway-class', 'ai-gateway'],
  ...chart('prometheus'),
  ...chart('leader-worker-set'),
  ...chart('node-feature-discovery'),
  [DRIVER_NAMESPACE]: [],
  [QUOTA]: [DRIVER_NAMESPACE],
  ...chart('dra-driver', 'node-feature-discovery', QUOTA),
};

/** Deleting one of these deletes nothing on the workload cluster, so it may go at any time. */
export const LEFT_BEHIND = [CRD, DRIVER_NAMESPACE, 'gateway-namespace', 'ai-gateway-crds'];

export const EDGES = Object.entries(NEEDS).flatMap(([user, needs]) =>
  needs.map((used) => [user, used] as const),
);
