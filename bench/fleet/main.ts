// npm run bench:fleet -- [--small 5] [--large 20] [--rest 60]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startPlane } from '../../testkit/plane/index.ts';
import { printMachine, printTable, printTargets } from '../calls/report.ts';
import { answerLoadBalancers, SETTLE_MS } from '../plane/clusters.ts';
import { percentile, progress } from '../plane/samples.ts';
import { emptyFleet, type Fleet, growTo, openBreakers, ROUTES } from './fleet.ts';
import { propagate } from './propagation.ts';
import { atRest } from './rest.ts';

const option = (value: number) => ({ type: 'string', default: String(value) }) as const;
// An XR at rest runs once a minute, so the rest covers a pass of each.
const { values } = parseArgs({ options: { small: option(5), large: option(20), rest: option(60) } });

function count(name: keyof typeof values, above = 0): number {
  if (/^\d+$/.test(values[name]) && Number(values[name]) > above) return Number(values[name]);
  console.error(`--${name} must be a whole number above ${above}, not "${values[name]}".`);
  process.exit(2);
}
const [smallSize, largeSize, restSeconds] = [count('small'), count('large', count('small')), count('rest')];

async function measure(fleet: Fleet, size: number) {
  progress(`${size} clusters: installing`);
  await growTo(fleet, size);
  await sleep(SETTLE_MS);
  progress(`${size} clusters: resting`);
  const rest = await atRest(fleet, restSeconds);
  progress(`${size} clusters: changing addresses`);
  const { toCluster, toRoutes } = await propagate(fleet);
  const p95 = { cluster: percentile(toCluster, 95), routes: percentile(toRoutes, 95) };
  return { size, rest, p95, openBreakers: openBreakers(fleet) };
}
type Result = Awaited<ReturnType<typeof measure>>;

const ROWS: Record<string, (result: Result) => string | number> = {
  Routes: ({ size }) => size * ROUTES.length,
  'XRs with an open breaker': (result) => result.openBreakers,
  'A new address on the InferenceCluster, p95 in seconds': ({ p95 }) => p95.cluster.toFixed(2),
  'The same on its routes': ({ p95 }) => p95.routes.toFixed(2),
  'Control plane requests a minute at rest': ({ rest }) => rest.control.requests.toFixed(0),
  'Writes among them': ({ rest }) => rest.control.writes.toFixed(0),
  "The provider's workload requests a minute at rest": ({ rest }) => rest.workload.requests.toFixed(0),
  'Writes among those': ({ rest }) => rest.workload.writes.toFixed(0),
  'New versions stored at rest': ({ rest }) => rest.versions,
  'Cores at rest: the function': ({ rest }) => rest.cores.function.toFixed(3),
  'Cores at rest: Crossplane': ({ rest }) => rest.cores.core.toFixed(3),
};

progress('With the default sizes, this takes about 10 minutes.');
const plane = await startPlane({ name: 'fleet' });
try {
  const workload = await plane.addWorkload('shared');
  await workload.envoyGateway.install();
  await answerLoadBalancers(workload);
  const fleet = await emptyFleet({ plane, workload });
  const [small, large] = [await measure(fleet, smallSize), await measure(fleet, largeSize)];

  printTable(
    'A fleet whose clusters share one workload API server',
    Object.entries(ROWS).map(([figure, cell]) => ({
      figure,
      [`${small.size} clusters`]: cell(small),
      [`${large.size} clusters`]: cell(large),
    })),
  );
  printTargets([
    ['New versions stored at rest', small.rest.versions + large.rest.versions, 0],
    ['XRs with an open breaker', large.openBreakers, 0],
    [
      "A new address on the routes: the large fleet's p95, over the small one's",
      large.p95.routes / small.p95.routes,
      2,
    ],
  ]);
  printMachine();
  progress('done');
} finally {
  await plane.stop();
}
