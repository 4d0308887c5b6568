// What a user writes to get a full stack, a pool and a route.
import { readFileSync } from 'node:fs';
import { INFERENCE_POOL_CRD, kinds, type KubeObject, ref } from '../../../testkit/plane/index.ts';

/** Holds the kubeconfig Secrets, the ServingStacks and all that those compose. */
export const ADMIN = 'default';

export const extensionCrds = (): KubeObject => ({
  ...ref(kinds.ConfigMap, 'inference-extension-crds', ADMIN),
  data: { 'inferencepools.yaml': readFileSync(INFERENCE_POOL_CRD, 'utf8') },
});

/** On the workload cluster of the same name, and labelled with it. */
export const fullCluster = (name: string, spec: object = {}): KubeObject => ({
  ...kinds.InferenceCluster,
  metadata: { name, labels: { site: name } },
  spec: {
    crossplane: { compositionRef: { name: 'inference-cluster-full' } },
    namespace: ADMIN,
    secrets: [{ type: 'Kubeconfig', name, key: 'kubeconfig' }],
    ...spec,
  },
});

export const switched = (enabled: boolean, names: string[]) => ({
  components: Object.fromEntries(names.map((name) => [name, { enabled }])),
});

export const only = (site: string) => ({ clusterSelector: { matchLabels: { site } } });

export const servingPool = (namespace: string, name: string, spec: object = {}): KubeObject => ({
  ...ref(kinds.ServingPool, name, namespace),
  spec: {
    selector: { matchLabels: { app: name } },
    targetPorts: [{ number: 8000 }],
    endpointPickerRef: { name: `${name}-picker`, port: { number: 9002 } },
    ...spec,
  },
});

/** Serves the model of its own name, in the pool's namespace. */
export const modelRoute = (pool: KubeObject, name: string, spec: object = {}): KubeObject => ({
  ...ref(kinds.ModelRoute, name, pool.metadata.namespace),
  spec: { modelName: name, poolRef: { name: pool.metadata.name }, ...spec },
});

/** A Gateway that someone made on a workload cluster, beside the cluster's own. */
export const furtherGateway = (namespace: string, name: string): KubeObject => ({
  ...ref(kinds.Gateway, name, namespace),
  spec: { gatewayClassName: 'envoy', listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }] },
});
