// The playground's inner half: a plane with one workload cluster, on which it runs the commands of docs/tutorial.md.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { kinds, ref, startPlane, TUTORIAL_MODEL } from '../index.ts';
import { blocks } from '../install/guide.ts';
import type { Cluster } from '../programs/cluster.ts';
import { forward } from '../system/forward.js';
import { binary, projectFile } from '../system/tools.ts';

const CLOUD_DELAY_SECONDS = 15;
/** The reader's public address. It exists only in the plane's network namespace. */
const MY_IP = '198.51.100.7';
const STEPS = ['1. Add the cluster', '2. Say what to serve', '3. Run a model server', '4. Send a request'];
const [dir, controlPort, workloadPort, gatewayPort] = process.argv.slice(2);

/** Returns the path of a kubeconfig that works outside the plane's network namespace. */
function expose(cluster: Cluster, outerPort: string): string {
  forward(join(dir, `${cluster.name}.sock`), cluster.port);
  const file = join(dir, `${cluster.name}.yaml`);
  writeFileSync(file, cluster.kubeconfig('harness', `https://127.0.0.1:${outerPort}`), { mode: 0o600 });
  return file;
}

async function runStep(title: string): Promise<void> {
  const [script] = blocks(`tutorial.md#${title}`, 'sh');
  console.log(`\n== ${title}\n\n${script}`);
  const PATH = `${dirname(binary('kubectl'))}:${process.env.PATH}`;
  const env = { PATH, HOME: dir, MY_IP, KUBECONFIG: plane.kubeconfigFile('harness') };
  const [status] = await once(spawn('bash', ['-ec', script], { cwd: dir, env, stdio: 'inherit' }), 'exit');
  if (status !== 0) throw new Error(`The tutorial's step "${title}" failed.`);
}

async function playLateCloud(): Promise<void> {
  await workload.cloud.service({}, 600_000);
  console.log(`cloud: the Gateway wants a load balancer. That takes ${CLOUD_DELAY_SECONDS} s.`);
  await sleep(CLOUD_DELAY_SECONDS * 1000);
  const address = await workload.dataPlane.addLoadBalancer();
  forward(join(dir, 'gateway.sock'), { host: address, port: 80, localAddress: MY_IP });
  console.log(`cloud: the Gateway has ${address}.`);
}

console.log('Starting a control plane and a workload cluster...');
const plane = await startPlane({ name: 'playground' });
const workload = await plane.addWorkload('workload', { dataPlane: true, namespace: false });
writeFileSync(join(dir, 'workload.kubeconfig'), workload.kubeconfig('provider'), { mode: 0o600 });
symlinkSync(projectFile('examples'), join(dir, 'examples'));
writeFileSync(join(dir, '.curlrc'), `interface = ${await workload.dataPlane.addClient(MY_IP)}\n`);

const cloud = playLateCloud();
for (const title of STEPS) await runStep(title);
await cloud;

const [endpoint] = (await plane.kube.get(ref(kinds.ModelRoute, 'qwen'))).status.endpoints;
const request = { model: TUTORIAL_MODEL, messages: [{ role: 'user', content: 'Say hello.' }] };
console.log(`

== Ready

Ctrl-C stops everything. Logs are in ${plane.logDir}. In another terminal, look at either cluster:

  kubectl --kubeconfig ${expose(plane, controlPort)} get inferenceclusters,servingpools,modelroutes -o wide
  kubectl --kubeconfig ${expose(workload, workloadPort)} get gateways,httproutes,pods -A

Or ask the model, through a port that leads to the load balancer:

  curl -sS http://127.0.0.1:${gatewayPort}${new URL(endpoint.url).pathname}/chat/completions -H 'content-type: application/json' -d '${JSON.stringify(request)}'
`);
