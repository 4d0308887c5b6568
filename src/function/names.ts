export const INPUT_GROUP = 'servingstack.fn.crossplane.io';
export const XR_GROUP = 'inference.fn.crossplane.io';
export const VERSION = 'v1alpha1';
export const INPUT_API_VERSION = `${INPUT_GROUP}/${VERSION}`;
export const XR_API_VERSION = `${XR_GROUP}/${VERSION}`;

export const ENVOY_GROUP = 'gateway.envoyproxy.io';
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
  trafficLimits: 'gateway-traffic-limits',
  keyScript: 'gateway-key-script',
  requestBuffer: 'gateway-request-buffer',
  /** No component's key has a dot before its first hyphen, so this one is always free. */
  clusterUid: 'cluster.uid',
  stack: 'serving-stack',
  clusterSet: 'cluster-set',
  clusterConfig: 'cluster-provider-config-kubernetes',
  secret: 'key-secret',
} as const;

export const USAGE_PREFIX = 'usage-';

export function observerKey(gatewayKey: string): string {
  return `${gatewayKey}-observer`;
}

/** The key of the Object through which a Gate observes something. Two Gates differ in their condition's prefix. */
export function addressSourceKey(conditionPrefix: string): string {
  return `${conditionPrefix === '' ? '' : `${conditionPrefix.toLowerCase()}-`}address-source`;
}

export const ANNOTATION = {
  /** Marks a resource as composed by Stack, and says for which component. */
  component: `${INPUT_GROUP}/component`,
  /** Any change to an Object's annotations makes the provider look at once. */
  wake: `${INPUT_GROUP}/wake`,
  /** The mark on what we put on a workload cluster. See src/ownership. */
  owner: `${INPUT_GROUP}/owner`,
  /** The management policies that a resource is meant to have, while some of them are withheld. */
  intendedPolicies: `${INPUT_GROUP}/intended-policies`,
  /** On a Release that was taken over: the lower version that the Composition stated then. */
  skippedDowngrade: `${INPUT_GROUP}/skipped-downgrade`,
  /** On a ServingStack that has installed something, so that this is still known if its status is lost. */
  inUse: `${INPUT_GROUP}/in-use`,
  /** On Envoy Gateway's pods: the extension APIs that the stack has switched on. */
  extensionApis: `${INPUT_GROUP}/extension-apis`,
  /** A hash of the clusterSelector under which a pool or a route was put on a cluster. */
  clusterSelector: `${INPUT_GROUP}/cluster-selector`,
  /** A hash of the routeSelector, if there was one, under which a service put a model on a front door. */
  routeSelector: `${INPUT_GROUP}/route-selector`,
  cluster: `${INPUT_GROUP}/cluster`,
  modelName: `${INPUT_GROUP}/model-name`,
  route: `${INPUT_GROUP}/route`,
  routeCreated: `${INPUT_GROUP}/route-created`,
  /** On a route's Object while its endpoint is Unknown, if the endpoint was ready when it was last seen. */
  wasReady: `${INPUT_GROUP}/was-ready`,
  /** On the Object of a pool's Service: a copy of the cluster's entry in the pool's status. See fleet/entry-copy.ts. */
  poolEntry: `${INPUT_GROUP}/pool-entry`,
  /** On an ApiKey's Secret: the namespace and the name of that ApiKey, which outlive a restore. */
  apiKey: `${INPUT_GROUP}/api-key`,
  /** On a service's Object for the front door whose URL is the service's own. */
  hasUrl: `${INPUT_GROUP}/has-url`,
  pollInterval: 'crossplane.io/poll-interval',
  createPending: 'crossplane.io/external-create-pending',
  createSucceeded: 'crossplane.io/external-create-succeeded',
  externalName: 'crossplane.io/external-name',
} as const;

export const LABEL = {
  pool: `${INPUT_GROUP}/pool`,
  /** The start of a key, which fleet/labels.ts completes. */
  otherPoolPrefix: `uses.${INPUT_GROUP}/`,
  model: `${INPUT_GROUP}/model`,
  /** A hash of the mark, by which the Objects of an owner can be looked up. */
  owner: `${INPUT_GROUP}/owner`,
  /** The lock on a target. See ownership/lock.ts. */
  lock: `${INPUT_GROUP}/lock`,
  /** On the Objects of pools and routes: their InferenceCluster, and its deletionPolicy. */
  cluster: `${INPUT_GROUP}/cluster`,
  deletionPolicy: `${INPUT_GROUP}/cluster-deletion-policy`,
  /** Kubernetes sets this to a namespace's own name. */
  namespaceName: 'kubernetes.io/metadata.name',
  /** On a workload cluster's namespace: `true` lets pools enter it. */
  tenant: `${INPUT_GROUP}/tenant`,
  /** On an HTTPRoute: the name of its cluster's own Gateway. */
  gateway: `${INPUT_GROUP}/gateway`,
  /** Crossplane sets this to the name of the outermost XR. */
  composite: 'crossplane.io/composite',
} as const;
