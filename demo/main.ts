// Plays a model's life on two clusters, behind one URL and a key, through the real server, over gRPC. Crossplane, the
// providers and Envoy are a model.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  apiKey,
  conditionOf,
  gateways,
  inferenceCluster,
  keyIn,
  modelRoute,
  modelService,
  scale,
  secretsOf,
  send,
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

const [edge, east, west] = ['edge', 'gpu-east', 'gpu-west'].map((name) => world.addCluster(name));
const addresses: Record<string, string> = { edge: '10.0.0.10', 'gpu-west': '10.2.0.10' };
world.providers.gateway = ({ metadata }: any) => {
  const [, address] = Object.entries(addresses).find(([name]) => metadata.name.startsWith(name)) ?? [];
  return address ? gateways.serving(address) : gateways.unassigned;
};

const join = (name: string, spec: object = {}) =>
  world.apply(inferenceCluster(name, { secrets: secretsOf(name), ...spec }));
join('edge', { gateway: { frontDoor: true }, scheduling: 'Cordoned' });
const clusters = [join('gpu-east')];
world.apply(servingPool('vllm', { endpointPickerRef: undefined, pollSeconds: 1 }));
const route = world.apply(
  modelRoute('llama', 'vllm', {
    access: 'Key',
    readiness: { require: 'Serving' },
    failoverAfterSeconds: 120,
  }),
);
world.apply(modelService('chat'));
const webApp = world.apply(apiKey('web-app', { serviceRef: { name: 'chat' } }));

/** What the application reads from its Secret, once. */
let app: { url: string; key: string } | undefined;

/** The addresses that the front door sends the application's requests to, or else its answer. */
function request(key: string): string {
  const path = `${new URL(app!.url).pathname}/chat/completions`;
  const { status, shares } = send(edge, path, { key, model: 'llama' });
  if (!shares) return String(status);
  const addressOf = (backend: string) => edge.get(`Backend ml/${backend}`).spec.endpoints[0].ip.address;
  return Object.keys(shares).map(addressOf).join(' and ');
}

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
  if (app) row('A request', `${app.url} -> ${request(app.key)}`);
}

function expectThat(what: string, found: string, promised: string): void {
  if (found !== promised) throw new Error(`${what} should be ${promised}, and is ${found}.`);
}

/** What a stage's title promises, so that the demo cannot tell a story that did not happen. */
interface Promised {
  states: string[];
  goesTo?: string;
}

async function stage(title: string, { states, goesTo }: Promised, change: () => unknown): Promise<void> {
  await change();
  await world.settle();
  if (goesTo) app ??= { url: keyIn(world, webApp, 'OPENAI_BASE_URL'), key: keyIn(world, webApp) };
  console.log(`\n${title}`);
  show();
  const endpoints = route.status.endpoints ?? [];
  expectThat("The endpoints' state", endpoints.map(({ state }: any) => state).join(), states.join());
  if (goesTo) expectThat("A request's destination", request(app!.key), goesTo);
}

/** The server reads the real clock, so the demo shortens a wait of minutes, and then sits it out. */
async function endWait(field: string): Promise<void> {
  world.patch(route, { spec: { [field]: 2 } });
  await sleep(2000);
}

try {
  console.log(
    `The function serves on ${server.address}. Crossplane, the providers and Envoy are played by a small model.`,
  );
  console.log('The cluster edge is a front door, and takes no models.');
  await stage(
    '1. gpu-east is installed, and its load balancer has not answered. The model waits.',
    { states: [] },
    () => {},
  );
  await stage(
    '2. The load balancer answers. The model is routed, but not Ready, as it has no server.',
    { states: ['NoServers'] },
    () => (addresses['gpu-east'] = '10.1.0.10'),
  );
  await stage(
    "3. A model server starts. An application reads its URL and its key from an ApiKey's Secret, and never again.",
    { states: ['Serving'], goesTo: '10.1.0.10' },
    () => scale(east, 'vllm', 1),
  );
  await stage(
    '4. The load balancer is replaced, and the front door follows.',
    { states: ['Serving'], goesTo: '10.1.0.20' },
    () => (addresses['gpu-east'] = '10.1.0.20'),
  );
  await stage(
    '5. A second cluster joins, with a server of its own. The model stays where it is.',
    { states: ['Serving'], goesTo: '10.1.0.20' },
    () => {
      clusters.push(join('gpu-west'));
      scale(west, 'vllm', 1);
    },
  );
  await stage(
    '6. The control plane loses sight of the first cluster, which may still answer.',
    { states: ['Unknown'], goesTo: '10.1.0.20' },
    () => (east.down = true),
  );
  await stage(
    "7. After failoverAfterSeconds, the second cluster serves too. The front door's health checks judge the first.",
    { states: ['Unknown', 'Serving'], goesTo: '10.1.0.20 and 10.2.0.10' },
    () => endWait('failoverAfterSeconds'),
  );
  await stage(
    '8. The first cluster is back. Its endpoint finishes what runs, and gets no new requests.',
    { states: ['Draining', 'Serving'], goesTo: '10.2.0.10' },
    async () => {
      // A new endpoint replaces an old one that is back only once it has served for a poll and a third.
      await sleep(2000);
      east.down = false;
    },
  );
  await stage(
    '9. After drainSeconds it is removed. The model does not move back.',
    { states: ['Serving'], goesTo: '10.2.0.10' },
    () => endWait('drainSeconds'),
  );
  await stage(
    '10. The ApiKey is deleted, which revokes the key.',
    { states: ['Serving'], goesTo: '401' },
    () => world.delete(webApp),
  );
} finally {
  await server.stop();
}
