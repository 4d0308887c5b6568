import { isTrue, kinds, type Plane, record, ref, type Workload } from '../../../testkit/plane/index.ts';
import { PATIENCE } from '../cluster/cluster.ts';
import { untilReason } from '../fleet/expect.ts';
import { remote } from '../fleet/fleet.ts';
import { modelRoute } from '../fleet/manifests.ts';
import { clusterWithPools, deleteWhole, plainPool, poolWithPicker } from './support.ts';

export async function foreignObjectsAreLeftAlone(plane: Plane, workload: Workload): Promise<void> {
  const { kube } = plane;
  const [pool, plain] = [poolWithPicker('foreign'), plainPool('foreign')];
  const route = modelRoute(plain, 'llama');
  await workload.kube.apply(ref(kinds.Namespace, 'foreign'));
  const theirs = [
    await workload.kube.apply({ ...remote(route), spec: { hostnames: ['theirs.example.com'] } }),
    await workload.kube.apply({
      ...remote(pool),
      spec: { ...pool.spec, clusterSelector: undefined, selector: { matchLabels: { app: 'theirs' } } },
    }),
  ];
  const seen = await record([kube, [kinds.ServingPool, kinds.ModelRoute]]);

  // Not even this lets a tenant take what no XR made.
  const cluster = await clusterWithPools('foreign', plane, workload, { adoptOrphans: true });
  for (const xr of [pool, plain, route]) await kube.apply(xr);
  await cluster.serve('192.0.2.3');
  await untilReason(kube, pool, 'PoolsReady', 'Conflict', 'foreign/picked is Blocked: it exists already');
  await untilReason(kube, route, 'RoutesReady', 'Conflict', 'foreign/llama is Blocked: it exists already');
  await kube.waitFor(plain, 'Ready', PATIENCE);
  await Promise.all([pool, route].map((xr) => deleteWhole(plane, xr)));
  seen.stop();

  // The resourceVersion is the same too, so nothing was ever written.
  for (const object of theirs) expect(await workload.kube.get(object)).toEqual(object);
  const inConflict = seen.changes(
    ({ metadata }) => metadata.namespace === 'foreign' && metadata.name !== 'plain',
  );
  expect(inConflict.length).toBeGreaterThan(0);
  expect(inConflict.filter(({ object }) => isTrue(object, 'Ready'))).toEqual([]);
}
