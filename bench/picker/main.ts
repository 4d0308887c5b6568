// What a picker costs one Envoy proxy: as more routes share it, and for other routes as it comes and goes. See docs/routes.md.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SPARE } from '../../test/e2e/fleet/fleet.ts';
import {
  extensionCrds,
  fullCluster,
  modelRoute,
  servingPool,
  switched,
} from '../../test/e2e/fleet/manifests.ts';
import { modelClient } from '../../testkit/plane/data-plane/client.ts';
import {
  endpointPicker,
  eventually,
  kinds,
  modelServers,
  ref,
  startPlane,
  TUTORIAL_MODEL,
} from '../../testkit/plane/index.ts';
import { measureNeighbours } from './neighbours.ts';

const ROUTE_COUNTS = [1, 20];
const STREAMS = 100;
/** An hour's worth. The streams are ended once the last has begun. */
const TOKENS = 36_000;
const PATIENCE = 600_000;

const plane = await startPlane({ name: 'picker' });
const { kube, logDir } = plane;
const pool = servingPool('default', 'gpus');
const routes = Array.from({ length: Math.max(...ROUTE_COUNTS) }, (_, index) =>
  modelRoute(pool, `route-${index}`),
);

/** The picker logs one such line for each call. */
function pickerCalls(): number {
  const log = readdirSync(logDir).find((file) => /gpus-picker-\w+-\w+\.log$/.test(file))!;
  return readFileSync(join(logDir, log), 'utf8').split('Processing new stream').length - 1;
}

/** On new connections, as an open one keeps the filters that it began with. */
async function withClient<T>(use: (client: ReturnType<typeof modelClient>) => Promise<T>): Promise<T> {
  const client = modelClient({ model: TUTORIAL_MODEL });
  return use(client).finally(client.close);
}

async function measure(count: number, picker: boolean) {
  let endpoint: any;
  for (const route of routes.slice(0, count)) {
    const serves = ({ status }: any) => status?.endpoints?.[0].state === 'Serving';
    [endpoint] = (await kube.waitFor(route, serves, PATIENCE)).status.endpoints;
    await eventually(() => withClient((client) => client.chat(endpoint)), PATIENCE);
  }
  const before = pickerCalls();
  await withClient((client) => client.chat(endpoint));
  const callsForOneRequest = pickerCalls() - before;

  // One after another, so that no stream is refused for the calls of one that is about to fail.
  const outcomes = await withClient(async (client) => {
    const streams: Promise<unknown>[] = [];
    while (streams.length < STREAMS) {
      await new Promise((begun) => {
        const stream = client.stream(endpoint, TOKENS, () => {
          begun(true);
          return streams.length < STREAMS;
        });
        streams.push(
          stream
            .then(
              () => 200,
              (error) => error.status,
            )
            .finally(() => begun(false)),
        );
      });
    }
    return Promise.all(streams);
  });
  const having = (status: number) => outcomes.filter((each) => each === status).length;
  return { routes: count, picker, callsForOneRequest, answered: having(200), got500: having(500) };
}

try {
  const workload = await plane.addWorkload('workload', { dataPlane: true });
  await kube.apply(extensionCrds());
  await kube.apply(fullCluster('workload', { gateway: { replicas: 1 }, ...switched(false, SPARE) }));
  const address = await workload.dataPlane.addLoadBalancer();
  await kube.apply(pool);
  await kube.waitFor(pool, 'Ready', PATIENCE);
  for (const manifest of [modelServers(pool), ...endpointPicker(pool)]) await workload.kube.apply(manifest);

  const rows = [];
  for (const count of ROUTE_COUNTS) {
    for (const route of routes.slice(0, count)) await kube.apply(route);
    rows.push(await measure(count, true));
  }
  await kube.patch(pool, { spec: { endpointPickerRef: null } });
  await workload.kube.waitUntilGone(ref(kinds.InferencePool, 'gpus'), PATIENCE);
  rows.push(await measure(routes.length, false));
  console.table(rows);
  console.table(await measureNeighbours(workload, address, '/default/route-0/v1/models'));
} finally {
  await plane.stop();
}
