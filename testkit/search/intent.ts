// What the users have asked for, in the search's own terms. Actions edit it, render.ts turns it into XRs and
// Compositions, and the oracle judges by it alone.

export const WORKLOADS = ['one', 'two'];
export const CLUSTERS = ['east', 'west', 'north'];
export const POOLS = ['vllm', 'sglang'];
export const ROUTES = ['llama', 'qwen'];
export const KEYS = ['web', 'batch'];
export const SERVICE = 'chat';
export const GPUS = ['h100', 'a100'];
export const NAMESPACE = 'ml';

export interface Cluster {
  name: string;
  /** Where its kubeconfig leads. With none, it takes the Composition's default config. */
  workload?: string;
  gpu: string;
  relabelled?: boolean;
  /** Whether allowedNamespaces shuts the tenant out. */
  closed?: boolean;
  scheduling?: string;
  forceDrain?: boolean;
  deletionPolicy?: 'Delete' | 'Orphan';
  adoptOrphans?: boolean;
  frontDoor?: boolean;
  /** The name of its Gateway and of its class. */
  gateway: string;
  replicas: number;
  /** The ids of the components that are switched off. */
  off: string[];
  typo?: 'component' | 'gateway name' | 'secret' | 'config';
  /** Orphan only if the XR had confirmed that policy when it was deleted. */
  deleted?: 'Delete' | 'Orphan';
}

export interface Component {
  /** Stays when the component is renamed. It is also a chart's releaseName. */
  id: string;
  name: string;
  dependsOn: string[];
  chart?: { namespace: string; version: string };
  /** Manifests, by kind and name. A component with no chart and none of these is left out. */
  items: string[];
  inConfigMap?: boolean;
}

export interface Composition {
  components: Component[];
  /** What the ConfigMaps among the manifests hold. */
  value: string;
  /** Whether the ClusterRole's manifest has a namespace, which a cluster ignores. */
  strayNamespace: boolean;
  /** The workload cluster that the default providerConfigRef leads to. */
  defaultConfig: string;
  typo?: 'field' | 'dependsOn' | 'YAML';
}

export interface Tenant {
  name: string;
  /** The label that its clusterSelector asks for. */
  gpu?: string;
  deleted?: boolean;
}

export interface Pool extends Tenant {
  port: number;
  noPicker?: boolean;
}

export interface Route extends Tenant {
  pool: string;
  replicas: number;
  timeout: string;
  require?: 'Serving';
  drainSeconds?: number;
  failoverAfterSeconds?: number;
  keyed?: boolean;
  canary?: { pool: string; percent: number };
}

export interface Service extends Tenant {
  anonymous?: boolean;
  /** The label of the clusters that are only its fallback. */
  fallback?: string;
}

export interface Key {
  name: string;
  /** Counts the ApiKeys that have had this name. */
  serial: number;
  /** The one route that it opens. With none, it opens all. */
  route?: string;
  deleted?: boolean;
}

/** How many of a pool's pods are Ready on one workload cluster. */
export interface Pods {
  servers: number;
  pickers: number;
}

/** What has been deleted stays here, marked as such, until its name is used again. */
export interface Intent {
  composition: Composition;
  clusters: Record<string, Cluster>;
  pools: Record<string, Pool>;
  routes: Record<string, Route>;
  keys: Record<string, Key>;
  services: Record<string, Service>;
  /** By workload cluster, and then by pool. */
  pods: Record<string, Record<string, Pods>>;
}

export const podsOf = ({ pods }: Intent, workload: string, pool: string): Pods =>
  pods[workload][pool] ?? { servers: 0, pickers: 0 };

export const ITEMS = [
  'Namespace apps',
  'CustomResourceDefinition inferencepools.inference.networking.k8s.io',
  'ConfigMap a',
  // Two manifests of one name, so that one gets a hashed key.
  'ServiceAccount reader',
  'ClusterRole reader',
  'ConfigMap b',
];

export const BUILT_IN_SWITCHES = ['envoy-gateway', 'gateway-proxy'];

export const existing = <T extends { deleted?: unknown }>(all: Record<string, T>) =>
  Object.values(all).filter(({ deleted }) => !deleted);

export const listed = ({ components }: Composition) =>
  components.filter(({ chart, items }) => chart || items.length > 0);

export const newCluster = (name: string, fields: Partial<Cluster> = {}): Cluster => ({
  name,
  gpu: 'h100',
  gateway: 'inference',
  replicas: 2,
  off: [],
  ...fields,
});

/** The settings of a stack that can run beside another on one workload cluster. */
export const besideAnother = (name: string) => ({
  gateway: name,
  off: ['envoy-gateway', 'extras', 'more', 'cache'],
});

export const newPool = (name: string, gpu?: string): Pool => ({ name, gpu, port: 8000 });

export const newRoute = (name: string, pool: string, replicas = 1): Route => ({
  name,
  pool,
  replicas,
  timeout: '0s',
});

export const emptyIntent = (): Intent => ({
  composition: {
    components: [
      { id: 'base', name: 'base', dependsOn: [], items: ITEMS.slice(0, 2) },
      {
        id: 'cache',
        name: 'cache',
        dependsOn: [],
        items: [],
        chart: { namespace: 'cache', version: '1.0.0' },
      },
      { id: 'extras', name: 'extras', dependsOn: ['base', 'cache'], items: ITEMS.slice(2, 5) },
      { id: 'more', name: 'more', dependsOn: ['base'], items: [] },
    ],
    value: '1',
    strayNamespace: true,
    defaultConfig: 'one',
  },
  clusters: {},
  pools: {},
  routes: {},
  keys: {},
  services: {},
  pods: Object.fromEntries(WORKLOADS.map((name) => [name, {}])),
});
