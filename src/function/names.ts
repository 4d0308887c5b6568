export const INPUT_GROUP = 'servingstack.fn.crossplane.io';
export const XR_GROUP = 'inference.fn.crossplane.io';
export const VERSION = 'v1alpha1';
export const INPUT_API_VERSION = `${INPUT_GROUP}/${VERSION}`;
export const XR_API_VERSION = `${XR_GROUP}/${VERSION}`;

export const ENVOY_CONTROLLER = 'gateway.envoyproxy.io/gatewayclass-controller';

// Keys, annotations and labels are stored on live resources. A changed key deletes infrastructure.

export const KEY = {
  kubernetesConfig: 'provider-config-kubernetes',
  helmConfig: 'provider-config-helm',
  controller: 'envoy-gateway',
  namespace: 'gateway-namespace',
  proxy: 'gateway-proxy',
  class: 'gateway-class',
  gateway: 'gateway',
  stack: 'serving-stack',
  clusterConfig: 'cluster-provider-config-kubernetes',
} as const;

export const USAGE_PREFIX = 'usage-';

export function observerKey(gatewayKey: string): string {
  return `${gatewayKey}-observer`;
}

export const ANNOTATION = {
  /** Marks a resource as composed by Stack, and says for which component. */
  component: `${INPUT_GROUP}/component`,
  /** Any change to an Object's annotations makes the provider look at once. */
  wake: `${INPUT_GROUP}/wake`,
  cluster: `${INPUT_GROUP}/cluster`,
  modelName: `${INPUT_GROUP}/model-name`,
  route: `${INPUT_GROUP}/route`,
  routeCreated: `${INPUT_GROUP}/route-created`,
  pollInterval: 'crossplane.io/poll-interval',
  externalName: 'crossplane.io/external-name',
} as const;

export const LABEL = {
  pool: `${INPUT_GROUP}/pool`,
  model: `${INPUT_GROUP}/model`,
} as const;
