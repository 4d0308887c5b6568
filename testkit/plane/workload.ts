import { POD_CONTROLLERS, startDataPlane } from './data-plane/data-plane.ts';
import { kinds, ref } from './kube/objects.ts';
import { type Cluster, defineCluster } from './programs/cluster.ts';
import { hostEnvoyGateway } from './programs/envoy-gateway.ts';
import { helmClient } from './programs/helm.ts';
import { playCloud } from './stand-ins/cloud.ts';
import { pullChart } from './stand-ins/helm/charts.ts';
import { playKubelet } from './stand-ins/kubelet.ts';
import type { Site } from './system/site.ts';
import { moduleFile } from './system/tools.ts';

export type Workload = Awaited<ReturnType<typeof startWorkload>>;

export const INFERENCE_POOL_CRD = moduleFile(
  'inference-extension',
  'config/crd/bases/inference.networking.k8s.io_inferencepools.yaml',
);

/** What the gateway-only Composition installs. */
const DEFAULT_ENVOY_GATEWAY = 'v1.10.0';

/** Only one stack on a workload cluster may enable a chart. */
export const WITHOUT_CONTROLLER = { components: { 'envoy-gateway': { enabled: false } } };

export interface Parts {
  /** Whether proxy pods come up unaided. They do unless this is false. */
  proxiesAvailable?: boolean;
  /** False never starts Envoy Gateway's controller, and leaves each Gateway's status to the caller. */
  controller?: boolean;
  /** True runs the cluster's pods, so that its Gateways answer requests. It then has `dataPlane` in place of `kubelet`. */
  dataPlane?: boolean;
}

/** Installs Envoy Gateway's chart as an administrator would, under the name that a stack gives it. */
export async function installEnvoyGateway(
  site: Site,
  cluster: Cluster,
  version = DEFAULT_ENVOY_GATEWAY,
): Promise<void> {
  const [name, namespace] = ['envoy-gateway', 'envoy-gateway-system'];
  await cluster.kube.apply(ref(kinds.Namespace, namespace));
  const options = { kubeconfig: cluster.kubeconfig('harness'), name, namespace, wait: true };
  await helmClient(site, cluster.kube, options).install(pullChart(site, 'gateway-helm', version));
}

/** A workload cluster: an API server, with stand-ins for its nodes and its cloud. */
export async function startWorkload(site: Site, etcd: string, name: string, options: Parts) {
  const { proxiesAvailable = true, controller = true, dataPlane = false } = options;
  const cluster = defineCluster(site, etcd, name, [
    'endpoints-controller',
    ...(dataPlane ? POD_CONTROLLERS : []),
  ]);
  await cluster.apiServer.start();
  await cluster.garbageCollector.start();
  const envoyGateway = await hostEnvoyGateway(site, cluster, { runs: controller, writesStatus: !dataPlane });
  let shared = false;
  return {
    ...cluster,
    envoyGateway: {
      ...envoyGateway,
      /** For a cluster that many stacks share, each of which then has `WITHOUT_CONTROLLER` in its spec. */
      async install(): Promise<void> {
        await installEnvoyGateway(site, cluster);
        shared = true;
      },
      isShared: () => shared,
    },
    cloud: playCloud(cluster.kube),
    ...(dataPlane
      ? { dataPlane: await startDataPlane(site, cluster, envoyGateway) }
      : { kubelet: await playKubelet(cluster.kube, proxiesAvailable) }),
    /** Stops the API server. What it stores is kept, and the pods of a data plane go on. */
    stop: () => cluster.apiServer.stop(),
    start: () => cluster.apiServer.start(),
  };
}
