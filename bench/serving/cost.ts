// What the watching costs: the requests of pools as shipped, less those of the same pools with nothing that watches.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  endpointPicker,
  kinds,
  modelServers,
  readManifests,
  record,
  ref,
} from '../../testkit/plane/index.ts';
import { PATIENCE, POOLS, type World, XRS } from './world.ts';

/** A multiple of every poll that a pool has. */
const REST_MINUTES = 2;

async function atRest({ plane, east, west, openBreakers, closeBreakers }: World) {
  await closeBreakers();
  const stored = await record([plane.kube, [...XRS, kinds.Object, kinds.Usage]]);
  const [since, before] = [Date.now(), stored.changes().length];
  await sleep(REST_MINUTES * 60_000);
  const window = { since, until: Date.now(), user: /^(core|provider)$/ };
  stored.stop();
  assert.equal(await openBreakers(), 0, 'A circuit breaker opened at rest.');
  const requests = await Promise.all([plane, east, west].map((cluster) => cluster.requests(window)));
  return { perMinute: requests.flat().length / REST_MINUTES, versions: stored.changes().length - before };
}

/** Leaves every pool Serving on both clusters. */
export async function costOfWatching(world: World) {
  const { plane, kube, east, west } = world;
  const [shipped] = readManifests('package/configuration/compositions/serving-pool.yaml');
  const blind = structuredClone(shipped);
  await plane.startFunction('blind', 'bench/serving/step.ts');
  blind.spec.pipeline[0].functionRef.name = 'blind';
  await plane.applyConfiguration([blind]);
  for (const pool of POOLS) await kube.apply(pool);
  for (const cluster of [east, west]) {
    for (const { metadata } of POOLS)
      await cluster.kube.waitFor(ref(kinds.InferencePool, metadata.name, 'default'), () => true, PATIENCE);
    for (const manifest of [...POOLS.map((pool) => modelServers(pool)), ...endpointPicker(POOLS[0])])
      await cluster.kube.apply(manifest);
  }
  const without = await atRest(world);

  await plane.applyConfiguration([shipped]);
  await world.untilPoolsServe();
  const watching = await atRest(world);
  assert.ok(
    watching.perMinute > 1.5 * without.perMinute,
    'The baseline costs nearly as much, so it watches too.',
  );
  return {
    requests: (watching.perMinute - without.perMinute) / (POOLS.length * 2),
    versions: watching.versions,
  };
}
