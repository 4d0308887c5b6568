// Plays a cluster's life through the real server, over gRPC. Crossplane and the providers are a model.
import {
  conditionOf,
  extensionCrds,
  gateways,
  inferenceCluster,
  modelRoute,
  servingPool,
  World,
} from '../testkit/model/index.ts';
import { startServer } from '../testkit/support/server.ts';

const server = await startServer();
const world = new World((request) => server.call(request));
world.apply(extensionCrds);
const cluster = world.apply(
  inferenceCluster('gpu-east', { crossplane: { compositionRef: { name: 'inference-cluster-full' } } }),
);
world.apply(servingPool('vllm'));
const route = world.apply(modelRoute('llama', 'vllm'));

function show(xr: any, types: string[], fields: Record<string, unknown>): void {
  const shown = types.map((type) => conditionOf(xr, type));
  const unmet = shown.find(({ status, message }) => status === 'False' && message);
  console.log(`  ${xr.kind} ${xr.metadata.name}`);
  for (const { type, status, reason = '' } of shown)
    console.log(`    ${type.padEnd(19)}${status.padEnd(7)}${reason}`.trimEnd());
  for (const [name, value] of Object.entries({ ...fields, why: unmet?.message })) {
    if (value !== undefined) console.log(`    ${name.padEnd(19)}${value}`);
  }
}

async function stage(title: string, gateway: object): Promise<void> {
  world.providers.gateway = gateway;
  // The server reads the real clock, so the model keeps to it.
  await world.settle(0, () => (world.now = Date.now() - 1000));
  const [endpoint] = route.status.endpoints ?? [];
  console.log(`\n${title}`);
  show(cluster, ['Ready', 'Schedulable'], { address: cluster.status.gateway?.address ?? '<none>' });
  show(route, ['ReplicasScheduled'], {
    endpoint: endpoint ? `${endpoint.url} (${endpoint.ready ? 'ready' : 'not ready'})` : '<none>',
  });
}

try {
  console.log(
    `The function serves on ${server.address}. Crossplane and the providers are played by a small model.`,
  );
  world.now = Date.now();
  world.providers.unready.add('envoy-gateway');
  await stage('1. Created. The stack is installing, and a model waits for a cluster.', gateways.pending);
  world.providers.unready.clear();
  await stage('2. Waiting. The Gateway is up, and the load balancer has not answered.', gateways.unassigned);
  await stage('3. The load balancer answers, and the model is placed.', gateways.serving('203.0.113.10'));
  await stage('4. The address blinks. It is held, and the cluster takes nothing new.', gateways.unassigned);
  await stage('5. The load balancer is replaced.', gateways.serving('203.0.113.20'));
} finally {
  await server.stop();
}
