// How the Pool and Route steps grow with the fleet, and how much of it fits in one request.
import assert from 'node:assert/strict';
import { status } from '@grpc/grpc-js';
import { LIMITS } from '../../src/util/limits.ts';
import { decodeResponse } from '../../testkit/support/server.ts';
import { checkingOnce, interleave, Series } from '../calls/measure.ts';
import { kilobytes, printMachine, printTable, printTargets } from '../calls/report.ts';
import { ours, start } from '../calls/server.ts';
import { poolOnClusters, poolWithRoutes, routeWithClusters } from '../requests/fleet.ts';

const ROUNDS = 4;
/** For the noise between two measurements. A quadratic step would be at 10. */
const LINEAR = 1.25;

function statusIn(answer: Buffer): any {
  const { desired, conditions, results } = decodeResponse(answer);
  assert.deepEqual(results, []);
  for (const { reason } of conditions) assert.match(reason, /^(Available|InsufficientCapacity|Serving|NoServers)$/);
  return desired?.composite?.resource?.status;
}

const ROUTES = {
  title: 'Pool, by route Objects',
  counts: [1000, 5000, 10_000],
  build: poolWithRoutes,
  check(answer: Buffer, count: number): void {
    const { models, moreModels = 0, parents } = statusIn(answer);
    assert.equal(models.length + moreModels, count);
    assert.equal(parents.length, 1);
  },
};

const CLUSTERS = {
  title: 'Route, by clusters',
  counts: [500, 2500, 5000],
  build: routeWithClusters,
  check: (answer: Buffer) => assert.equal(statusIn(answer).endpoints[0].ready, true),
};

const POOLS = {
  title: 'Pool, by clusters that it is on',
  build: poolOnClusters,
  check(answer: Buffer, count: number): void {
    const { clusters, moreClusters = 0 } = statusIn(answer);
    assert.equal(clusters.length + moreClusters, count);
  },
};

/** Resolves to the time per byte of the largest request, over that of the smallest. */
async function growth({ title, counts, build, check }: typeof ROUTES): Promise<number> {
  const server = await start((address) => [...ours(address), '--max-recv-message-size', '128'], build(1));
  const all = counts.map((count) => {
    const checked = checkingOnce((answer) => check(answer, count));
    return new Series(server, [build(count)], checked, counts.at(-1)! / count);
  });
  await interleave(all, 1, ROUNDS);
  await server.stop();
  const perByte = all.map(({ cpuMsPerCall, requests }) => cpuMsPerCall / requests[0]!.length);
  const rows = all.map(({ cpuMsPerCall, requests }, index) => ({
    count: counts[index]!,
    request: kilobytes(requests[0]!.length),
    'CPU ms a call': cpuMsPerCall.toFixed(0),
    'CPU ms a MB': (perByte[index]! * 1e6).toFixed(1),
  }));
  printTable(title, rows);
  return perByte.at(-1)! / perByte[0]!;
}

/** Works it out from the size of one entry, and has a server with no flags confirm it. */
async function capacity({ title, build, check }: typeof POOLS) {
  const each = build(11).length - build(10).length;
  const most = 10 + Math.floor((LIMITS.requestBytes - build(10).length - 16) / each);
  const server = await start(ours, build(1));
  check(await server.call(build(most)), most);
  await assert.rejects(server.call(build(most + 1)), { code: status.RESOURCE_EXHAUSTED });
  const peak = server.peakMemoryMb().toFixed(0);
  await server.stop();
  return { step: title, 'bytes each': each, 'most that fit': most, 'peak RSS MB': peak };
}

const [byRoutes, byClusters] = [await growth(ROUTES), await growth(CLUSTERS)];
printTable(`In one request of the default ${LIMITS.requestBytes / 2 ** 20} MiB`, [
  await capacity(ROUTES),
  await capacity(CLUSTERS),
  await capacity(POOLS),
]);
printTargets([
  ['Pool: CPU a byte at 10,000 routes, over that at 1,000', byRoutes, LINEAR],
  ['Route: CPU a byte at 5,000 clusters, over that at 500', byClusters, LINEAR],
]);
printMachine();
