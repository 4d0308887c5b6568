// What the watching costs: the requests of pools, less those of the same pools with nothing that watches.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { kinds, type Plane, readManifests, record } from '../../testkit/plane/index.ts';
import { requestRates, type Shared } from '../plane/clusters.ts';
import { tenantOf } from '../plane/tenants.ts';

export const BLIND = 'blind';

/** A multiple of every poll that a pool has. */
const REST_MS = 120_000;

export async function installBlindPools(plane: Plane): Promise<void> {
  const [composition] = readManifests('package/configuration/compositions/serving-pool.yaml');
  composition.spec.pipeline[0].functionRef.name = BLIND;
  await plane.startFunction(BLIND, 'bench/serving/step.ts');
  await plane.applyConfiguration([{ ...composition, metadata: { name: BLIND } }]);
}

/** Each cluster has as many pools. `added` gives the requests a minute that one of them makes beyond a blind one. */
export async function costOfWatching(shared: Shared, poolsOnEach: number) {
  const stored = await record([shared.plane.kube, [kinds.ServingPool, kinds.Object, kinds.Usage]]);
  const [since, before] = [Date.now(), stored.changes().length];
  await sleep(REST_MS);
  const window = { since, until: Date.now() };
  stored.stop();

  const total = async (cluster: string) =>
    (await requestRates(shared, window, cluster, tenantOf(cluster))).total;
  const blind = await total(BLIND);
  return {
    versions: stored.changes().length - before,
    async added(cluster: string): Promise<number> {
      const watching = await total(cluster);
      assert.ok(watching > 1.5 * blind, 'The baseline costs nearly as much, so it watches too.');
      return (watching - blind) / poolsOnEach;
    },
  };
}
