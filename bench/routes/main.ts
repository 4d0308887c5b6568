// How much of a fleet fits in one request to the Pool and Route steps.
import assert from 'node:assert/strict';
import { status } from '@grpc/grpc-js';
import { LIMITS } from '../../src/util/limits.ts';
import { decodeResponse } from '../../testkit/support/server.ts';
import { printMachine, printTable } from '../calls/report.ts';
import { ours, start } from '../calls/server.ts';
import { poolOnClusters, poolWithRoutes, routeWithClusters } from '../requests/fleet.ts';

function statusIn(answer: Buffer): any {
  const { desired, conditions, results } = decodeResponse(answer);
  assert.deepEqual(results, []);
  for (const { reason } of conditions)
    assert.match(reason, /^(Available|InsufficientCapacity|Serving|NoServers)$/);
  return desired?.composite?.resource?.status;
}

const ROUTES = {
  title: 'Pool, by route Objects',
  build: poolWithRoutes,
  check(answer: Buffer, count: number): void {
    const { models, moreModels = 0, parents } = statusIn(answer);
    assert.equal(models.length + moreModels, count);
    assert.equal(parents.length, 1);
  },
};

const CLUSTERS = {
  title: 'Route, by clusters',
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

printTable(`In one request of the default ${LIMITS.requestBytes / 2 ** 20} MiB`, [
  await capacity(ROUTES),
  await capacity(CLUSTERS),
  await capacity(POOLS),
]);
printMachine();
