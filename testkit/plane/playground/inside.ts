// The playground's inner half: a plane with one workload cluster, and a cloud that answers late.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { INFERENCE_POOL_CRD, kinds, type KubeObject, startPlane } from '../index.ts';
import type { Cluster } from '../programs/cluster.ts';
import { OWNED_BY_A_GATEWAY, ownerOf } from '../stand-ins/gateway.ts';
import { forward } from '../system/forward.js';

const CLOUD_DELAY_SECONDS = 15;
const [dir, controlPort, workloadPort] = process.argv.slice(2);

/** Returns the path of a kubeconfig that works outside the plane's network namespace. */
function expose(cluster: Cluster, outerPort: string): string {
  forward(join(dir, `${cluster.name}.sock`), cluster.port);
  const file = join(dir, `${cluster.name}.kubeconfig`);
  writeFileSync(file, cluster.kubeconfig('harness', `https://127.0.0.1:${outerPort}`), { mode: 0o600 });
  return file;
}

console.log('Starting a control plane and a workload cluster...');
const plane = await startPlane({ name: 'playground' });
const workload = await plane.addWorkload('workload');
await workload.installCrds(INFERENCE_POOL_CRD);

let assigned = 0;
async function assignAddress(service: KubeObject): Promise<void> {
  const gateway = ownerOf(service.metadata.labels);
  const address = `192.0.2.${(assigned++ % 254) + 1}`;
  console.log(`cloud: Gateway ${gateway.name} wants a load balancer. That takes ${CLOUD_DELAY_SECONDS} s.`);
  await sleep(CLOUD_DELAY_SECONDS * 1000);
  await workload.cloud.setAddress(address, gateway);
  console.log(`cloud: Gateway ${gateway.name} has ${address}.`);
}

await workload.kube.watch(
  kinds.Service,
  (service, type) => {
    if (type !== 'ADDED' || service.spec.type !== 'LoadBalancer') return;
    assignAddress(service).catch((error: Error) => console.log(`cloud: ${error.message}`));
  },
  { labels: OWNED_BY_A_GATEWAY },
);

console.log(`
Ready. In another terminal:

  export KUBECONFIG=${expose(plane, controlPort)}
  kubectl apply -f examples/inference-cluster/xr.yaml
  kubectl get inferenceclusters --watch

The workload cluster, whose kubeconfig is also in the Secret default/workload:

  kubectl --kubeconfig ${expose(workload, workloadPort)} get gateways -A

Logs are in ${plane.logDir}. Ctrl-C stops everything.
`);
