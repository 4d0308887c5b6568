import { keyOf } from '../../../src/fleet/keys.ts';
import { ANNOTATION } from '../../../src/function/names.ts';
import { scale, type World } from '../../../testkit/model/index.ts';
import { placedOn, servedBy, statesOf, verdict } from './fleet.ts';

const SERVICE = keyOf('service', 'a').text;

/** Which of the lookups that span the fleet the route made in its last pass. */
const wideLookups = (world: World, route: any): string[] =>
  Object.values(world.lastPass(route).asked[0]!)
    .filter(({ kind, matchName }) => kind === 'ServingPool' || (kind === 'InferenceCluster' && !matchName))
    .map(({ kind }) => kind)
    .sort();

test('a route looks no further than it must', async () => {
  const { world, on, route, wait } = await servedBy(['a'], {
    clusters: ['a', 'b'],
    route: { failoverAfterSeconds: 60 },
  });
  expect(wideLookups(world, route)).toEqual([]);

  scale(on('a'), 'vllm', 0);
  await world.settle();
  expect(wideLookups(world, route)).toEqual(['ServingPool']);
  await wait(61);
  expect(wideLookups(world, route)).toEqual(['InferenceCluster', 'ServingPool']);

  scale(on('a'), 'vllm', 1);
  await wait(200);
  expect([statesOf(route), wideLookups(world, route)]).toEqual([{ a: 'Serving' }, []]);
});

test("a route sees its servers go even if it reads the pool before the pool's status is stored", async () => {
  const { world, on, pool, route } = await servedBy(['a']);
  const { status } = pool;
  scale(on('a'), 'vllm', 0);
  world.runControllers();
  await world.reconcile(pool);
  pool.status = status;
  await world.reconcile(route);
  expect(statesOf(route)).toEqual({ a: 'NoServers' });
});

test.each<[string, (world: World, object: any) => void]>([
  ['is being deleted', (world, object) => world.delete(object)],
  ['has no owner', (world, object) => world.patch(object, { metadata: { ownerReferences: null } })],
  ...['{', 'null', '{"state": "Serving"}'].map((text): [string, (world: World, object: any) => void] => [
    `has ${text} for a copy`,
    (world, object) => world.patch(object, { metadata: { annotations: { [ANNOTATION.poolEntry]: text } } }),
  ]),
])("a route reads the pool itself if the pool's Object %s", async (_, change) => {
  const { world, pool, route } = await servedBy(['a']);
  change(world, world.resourcesOf(pool)[SERVICE]);
  await world.reconcile(route);
  expect([statesOf(route), wideLookups(world, route)]).toEqual([{ a: 'Serving' }, ['ServingPool']]);
});

test('a route learns at once that its pool leaves a cluster, though the provider is slow', async () => {
  const { world, clusters, pool, route } = await servedBy(['a'], { clusters: ['a', 'b'] });
  world.providers.frozen.add(SERVICE);
  world.patch(clusters.b, { metadata: { labels: { gpu: 'new' } } });
  world.patch(pool, { spec: { clusterSelector: { matchLabels: { gpu: 'new' } } } });
  await world.settle();
  expect(placedOn(route)).toEqual(['b']);
});

test('a route that has to move does so in its first pass after Crossplane has restarted', async () => {
  const { world, route, schedule } = await servedBy(['a', 'b']);
  schedule(placedOn(route)[0]!, 'Draining');
  world.store.notesOf(route).asked = undefined;
  await world.reconcile(route);
  expect(placedOn(route)).toEqual(['a', 'b']);
  expect(verdict(route, 'ReplicasScheduled')).toMatch(/^Scheduled/);
});
