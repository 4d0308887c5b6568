// Plays a model's life on two clusters through the real server, over gRPC. Crossplane and the providers are a model.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  conditionOf,
  gateways,
  inferenceCluster,
  modelRoute,
  scale,
  secretsOf,
  servingPool,
  World,
} from '../testkit/model/index.ts';
import { startServer } from '../testkit/support/server.ts';

const server = await startServer();
// The server reads the real clock, so the model's follows it. A route tells its newest endpoint by the time that the
// model stamps on the Object.
const world: World = new World((request) => {
  world.now = Date.now();
  return server.call(request);
});
world.now = Date.now();

const [east, west] = ['gpu-east', 'gpu-west'].map((name) => world.addCluster(name));
let eastGateway: object = gateways.unassigned;
world.providers.gateway = ({ metadata }: any) =>
  metadata.name.startsWith('gpu-east') ? eastGateway : gateways.serving('203.0.113.30');

const join = (name: string) => world.apply(inferenceCluster(name, { secrets: secretsOf(name) }));
const clusters = [join('gpu-east')];
world.apply(servingPool('vllm', { endpointPickerRef: undefined, pollSeconds: 1 }));
const route = world.apply(
  modelRoute('llama', 'vllm', {
    readiness: { require: 'Serving' },
    failoverAfterSeconds: 120,
  }),
);

const row = (...cells: string[]) =>
  console.log(`   ${cells.map((cell) => cell.padEnd(17)).join(' ')}`.trimEnd());

function show(): void {
  for (const cluster of clusters) {
    const { status, reason } = conditionOf(cluster, 'Schedulable');
    row(
      'InferenceCluster',
      cluster.metadata.name,
      `Schedulable=${status}`,
      reason.padEnd(19),
      cluster.status.gateway?.address ?? '',
    );
  }
  const serving = conditionOf(route, 'Serving');
  row('ModelRoute', 'llama', `Ready=${conditionOf(route, 'Ready').status}`, serving.reason);
  for (const { cluster, ready, state, url } of route.status.endpoints ?? [])
    row('  endpoint', cluster, `ready=${ready}`, state.padEnd(19), url);
  if (serving.status !== 'True') row('  why', serving.message);
}

/** `states` is what the title promises of the endpoints, so that the demo cannot tell a story that did not happen. */
async function stage(title: string, states: string[], change: () => unknown): Promise<void> {
  await change();
  await world.settle();
  console.log(`\n${title}`);
  show();
  const found = (route.status.endpoints ?? []).map(({ state }: any) => state).join();
  if (found !== states.join()) throw new Error(`The endpoints should be ${states.join()}, and are ${found}.`);
}

/** The server reads the real clock, so the demo shortens a wait of minutes, and then sits it out. */
async function endWait(field: string): Promise<void> {
  world.patch(route, { spec: { [field]: 2 } });
  await sleep(2000);
}

try {
  console.log(
    `The function serves on ${server.address}. Crossplane and the providers are played by a small model.`,
  );
  await stage(
    '1. The stack is installed, and the load balancer has not answered. The model waits.',
    [],
    () => {},
  );
  await stage(
    '2. The load balancer answers. The model is routed, but not Ready, as it has no server.',
    ['NoServers'],
    () => {
      eastGateway = gateways.serving('203.0.113.10');
    },
  );
  await stage('3. A model server starts.', ['Serving'], () => scale(east, 'vllm', 1));
  await stage('4. The load balancer is replaced, and the URL follows.', ['Serving'], () => {
    eastGateway = gateways.serving('203.0.113.20');
  });
  await stage(
    '5. A second cluster joins, with a server of its own. The model stays where it is.',
    ['Serving'],
    () => {
      clusters.push(join('gpu-west'));
      scale(west, 'vllm', 1);
    },
  );
  await stage('6. The first cluster is cut off.', ['Unknown'], () => (east.down = true));
  await stage('7. After failoverAfterSeconds, the second one takes over.', ['Unknown', 'Serving'], () =>
    endWait('failoverAfterSeconds'),
  );
  await stage(
    '8. The first cluster is back. Its endpoint finishes what runs.',
    ['Draining', 'Serving'],
    () => (east.down = false),
  );
  await stage('9. After drainSeconds it is removed. The model does not move back.', ['Serving'], () =>
    endWait('drainSeconds'),
  );
} finally {
  await server.stop();
}
