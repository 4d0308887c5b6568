// What the watching of model servers costs, and how soon a change shows. The last release runs beside us.
import { setTimeout as sleep } from 'node:timers/promises';
import { LAST_RELEASE } from '../../testkit/model/release-build.ts';
import { INFERENCE_POOL_CRD, kinds, type KubeObject, ref, startPlane } from '../../testkit/plane/index.ts';
import { printMachine, printTable, printTargets } from '../calls/report.ts';
import { addCluster, answerLoadBalancers, PATIENCE, SETTLE_MS, type Shared } from '../plane/clusters.ts';
import { installRelease, released } from '../plane/release.ts';
import { percentile, progress, spread } from '../plane/samples.ts';
import { poolOn, routeOf, setPod, tenantOf } from '../plane/tenants.ts';
import { timeStates } from './changes.ts';
import { BLIND, costOfWatching, installBlindPools } from './cost.ts';

const POOLS = ['a', 'b', 'c', 'd'];
const PICKER = { name: 'picker', port: { number: 9002 } };
/** The losses spread over the release's poll. */
const SPAN_SECONDS = 15;

/** A cluster whose pools each have a Ready model server, and share a Ready picker. */
async function addPools(shared: Shared, cluster: string, composition?: string): Promise<KubeObject[]> {
  const [{ plane, workload }, namespace] = [shared, tenantOf(cluster)];
  await plane.kube.waitFor(await addCluster(shared, cluster), 'Schedulable', PATIENCE);
  await plane.kube.apply(ref(kinds.Namespace, namespace));
  const pools = POOLS.map((name) => poolOn(cluster, name, composition, { endpointPickerRef: PICKER }));
  for (const pool of pools) await plane.kube.apply(pool);
  for (const app of [...POOLS, PICKER.name]) await setPod(workload, namespace, app, true);
  await workload.kube.apply({
    ...ref(kinds.Service, PICKER.name, namespace),
    spec: { selector: { app: PICKER.name }, ports: [{ port: PICKER.port.number }] },
  });
  for (const pool of pools)
    await plane.kube.waitFor(pool, cluster === BLIND ? 'PoolsReady' : 'Serving', PATIENCE);
  return pools;
}

/** The gateway-only stack cannot route to a picker, and a change to the servers shows in the same way without one. */
async function addRoutes(
  { plane: { kube } }: Shared,
  pools: KubeObject[],
  composition?: string,
): Promise<void> {
  const routes = pools.map((pool) => routeOf(pool, pool.metadata.name, composition));
  for (const pool of pools) await kube.patch(pool, { spec: { endpointPickerRef: null } });
  for (const route of routes) await kube.apply(route);
  for (const route of routes) await kube.waitFor(route, 'Serving', PATIENCE);
}

progress('This takes about 7 minutes.');
const plane = await startPlane({ name: 'serving' });
try {
  const [workload] = await Promise.all([
    plane.addWorkload('shared'),
    installRelease(plane),
    installBlindPools(plane),
  ]);
  const shared = { plane, workload };
  await workload.installCrds(INFERENCE_POOL_CRD);
  await workload.envoyGateway.install();
  await answerLoadBalancers(workload);

  progress('installing');
  const [ours, theirs] = await Promise.all([
    addPools(shared, 'ours'),
    addPools(shared, 'release', released('serving-pool')),
    addPools(shared, BLIND, BLIND),
  ]);
  await sleep(SETTLE_MS);
  progress('resting');
  const cost = await costOfWatching(shared, POOLS.length);
  const [ourCost, theirCost] = [await cost.added('ours'), await cost.added('release')];

  progress('stopping and starting model servers');
  await Promise.all([addRoutes(shared, ours), addRoutes(shared, theirs, released('model-route'))]);
  const [ourTimes, theirTimes] = await Promise.all(
    [ours, theirs].map((pools) => timeStates(shared, pools, SPAN_SECONDS)),
  );

  printTable('Seconds until a route shows it', [
    { change: 'The last server goes', variant: LAST_RELEASE, ...spread(theirTimes.losses) },
    { change: 'The last server goes', variant: 'This function', ...spread(ourTimes.losses) },
    { change: 'A server is back', variant: LAST_RELEASE, ...spread(theirTimes.returns) },
    { change: 'A server is back', variant: 'This function', ...spread(ourTimes.returns) },
  ]);
  printTable('Requests a minute that the watching adds, for a pool with a picker on one cluster', [
    { variant: LAST_RELEASE, requests: theirCost.toFixed(1) },
    { variant: 'This function', requests: ourCost.toFixed(1) },
  ]);
  printTargets([
    ["The last server's loss: p95 in seconds", percentile(ourTimes.losses, 95), 2],
    ['Requests a minute that the watching adds', ourCost, 30],
    ['New versions stored at rest', cost.versions, 0],
  ]);
  printMachine();
  progress('done');
} finally {
  await plane.stop();
}
