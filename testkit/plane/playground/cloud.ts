// Plays the reader's cloud: it makes the clusters and their load balancers, and answers the shell's `cloud` command.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { kinds, ref } from '../kube/objects.ts';
import type { Plane } from '../plane.ts';
import { installEnvoyGateway, type Workload } from '../workload.ts';
import { type Home, MY_IP, OLD_ENVOY_GATEWAY } from './home.ts';

/** Long enough to see a cluster wait for its address. */
const DELAY_SECONDS = 5;
const DAY = 24 * 3600 * 1000;

/** A kubeconfig that can be revoked, by deleting the ClusterRoleBinding of this name. */
async function issueKubeconfig(workload: Workload, name: string): Promise<string> {
  await workload.kube.apply(ref({ apiVersion: 'v1', kind: 'ServiceAccount' }, name, 'kube-system'));
  await workload.kube.apply({
    ...kinds.ClusterRoleBinding,
    metadata: { name },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'cluster-admin' },
    subjects: [{ kind: 'ServiceAccount', name, namespace: 'kube-system' }],
  });
  return readFileSync(await workload.serviceAccountKubeconfig('kube-system', name), 'utf8');
}

export async function startCloud(plane: Plane, home: Home): Promise<void> {
  /** For each cluster, the function that starts or stops it. */
  const switches = new Map<string, (running: boolean) => Promise<string>>();

  async function create(name: string, { hasOwnChart = false } = {}) {
    const workload = await plane.addWorkload(name, { dataPlane: true, namespace: false });
    const { dataPlane } = workload;
    if (hasOwnChart) await installEnvoyGateway(plane.site, workload, OLD_ENVOY_GATEWAY);
    home.write(`${name}.kubeconfig`, await issueKubeconfig(workload, 'admin-1'));
    home.write(`${name}-new.kubeconfig`, await issueKubeconfig(workload, 'admin-2'));

    async function addLoadBalancer(): Promise<void> {
      await workload.cloud.service({}, DAY);
      console.log(`cloud: ${name} wants a load balancer. That takes ${DELAY_SECONDS} s.`);
      await sleep(DELAY_SECONDS * 1000);
      console.log(`cloud: ${name} has ${await dataPlane.addLoadBalancer()}.`);
    }
    addLoadBalancer().catch((error: Error) => console.log(`cloud: ${name}: ${error.message}`));

    let isRunning = true;
    switches.set(name, async (wanted) => {
      if (wanted === isRunning) return `${name} ${wanted ? 'runs' : 'is stopped'} already.`;
      // This finds the load balancer through the API server, so that must be up.
      if (wanted) await workload.start();
      await dataPlane.dropPackets(!wanted);
      if (!wanted) await workload.stop();
      isRunning = wanted;
      return wanted ? `${name} runs again.` : `${name}'s API server and load balancer no longer answer.`;
    });
    return dataPlane;
  }

  const [east] = await Promise.all([create('gpu-east'), create('gpu-west')]);
  await east.addClient(MY_IP);

  async function run(verb: string, name: string): Promise<string> {
    const setRunning = switches.get(name);
    if (setRunning && ['start', 'stop'].includes(verb)) return setRunning(verb === 'start');
    if (verb !== 'create' || !/^[a-z][a-z0-9-]{0,19}$/.test(name))
      throw new Error(
        `Usage: cloud stop|start ${[...switches.keys()].join('|')}, or cloud create NAME, with a short name such as gpu-north.`,
      );
    await create(name, { hasOwnChart: true });
    return `${name} runs, with an Envoy Gateway of its own. Its kubeconfig is ${name}.kubeconfig.`;
  }

  createServer(({ url = '' }, response) => {
    const [, verb = '', name = ''] = url.split('/');
    run(verb, name).then(
      (message) => response.end(`${message}\n`),
      (error: Error) => response.writeHead(400).end(`${error.message}\n`),
    );
  }).listen(home.cloudSocket);
}
