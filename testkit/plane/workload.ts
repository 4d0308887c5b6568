import { defineCluster } from './programs/cluster.ts';
import { defineEnvoyGateway } from './programs/envoy-gateway.ts';
import { playCloud } from './stand-ins/cloud.ts';
import { playKubelet } from './stand-ins/kubelet.ts';
import type { Site } from './system/site.ts';
import { moduleFile } from './system/tools.ts';

export type Workload = Awaited<ReturnType<typeof startWorkload>>;

export const INFERENCE_POOL_CRD = moduleFile(
  'inference-extension',
  'config/crd/bases/inference.networking.k8s.io_inferencepools.yaml',
);

export interface Parts {
  /** Whether proxy pods come up unaided. They do unless this is false. */
  proxiesAvailable?: boolean;
  /** False installs only Envoy Gateway's CRDs, and leaves each Gateway's status to the caller. */
  controller?: boolean;
}

/** A workload cluster: an API server, with stand-ins for its nodes and its cloud. */
export async function startWorkload(site: Site, etcd: string, name: string, options: Parts) {
  const { proxiesAvailable = true, controller = true } = options;
  const cluster = defineCluster(site, etcd, name);
  await cluster.apiServer.start();
  await cluster.garbageCollector.start();
  return {
    ...cluster,
    envoyGateway: defineEnvoyGateway(site, cluster, controller),
    cloud: playCloud(cluster.kube),
    kubelet: await playKubelet(cluster.kube, proxiesAvailable),
    /** Makes the cluster unreachable. What it stores is kept. */
    stop: () => cluster.apiServer.stop(),
    start: () => cluster.apiServer.start(),
  };
}
