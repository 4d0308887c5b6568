// An XR takes over an object that is an orphan, or has no mark, while another XR may want it too.
import { ENVOY_GATEWAY_CRDS, inferenceCluster, input, manifest } from '../../../testkit/model/index.ts';
import {
  besideAnother,
  CLAIM,
  GATEWAY,
  HTTP_ROUTE,
  LOCK,
  MARK,
  messageOf,
  objectsOf,
  POOL,
  reasonOf,
  serving,
  stackOf,
  worldForPools,
  writersOf,
} from './support.ts';

const isForLock = ({ matchLabels }) => matchLabels?.labels[LOCK] !== undefined;

describe('of two that would take over one object in the same moment, only one writes to it', () => {
  async function orphaned() {
    const { world, cluster } = await serving({ cluster: { deletionPolicy: 'Orphan' } });
    world.delete(cluster);
    await world.settle();
    world.workload.log.length = 0;
    return world;
  }

  test("an orphaned stack's", async () => {
    const world = await orphaned();
    const clusters = ['west', 'north'].map((name) =>
      world.apply(inferenceCluster(name, { adoptOrphans: true })),
    );
    await world.settle();
    expect([CLAIM, GATEWAY].map((target) => writersOf(world, target))).toEqual([['west'], ['west']]);
    expect(clusters.map((xr) => reasonOf(xr, 'Schedulable'))).toEqual(['Available', 'Conflict']);
    expect(messageOf(clusters[1], 'Schedulable')).toContain('on west');
  });

  test('if both take the lock before either sees the other, the later name withdraws', async () => {
    const world = await orphaned();
    const clusters = ['west', 'north'].map((name) =>
      world.apply(inferenceCluster(name, { adoptOrphans: true })),
    );
    // Crossplane's cache is behind.
    world.answer = (found, selector) => (isForLock(selector) ? [] : found);
    await world.settle();
    const locks = clusters.map((xr) => objectsOf(world, xr)['envoy-gateway'].metadata.labels[LOCK]);
    expect([locks, writersOf(world, CLAIM)]).toEqual([[expect.any(String), locks[0]], []]);
    world.answer = (found) => found;
    world.pause(stackOf(world, clusters[0]));
    await world.settle();
    expect(messageOf(clusters[1], 'ComponentsReady')).toMatch(
      /is Bidding: it waits for Release default\/west-\S+, which has yet to give up its lock/,
    );
    world.pause(stackOf(world, clusters[0]), false);
    await world.settle();
    expect(writersOf(world, CLAIM)).toEqual(['north']);
  });

  test("an orphaned pool's", async () => {
    const world = await orphaned();
    for (const name of ['west', 'north'])
      world.apply(inferenceCluster(name, { adoptOrphans: true, ...besideAnother(name) }));
    await world.settle();
    expect(writersOf(world, POOL)).toEqual(['pool-north']);
  });

  test('one with no mark', async () => {
    const world = worldForPools();
    const settings = manifest('ConfigMap', 'settings', 'default');
    world.workload.put(settings, ...ENVOY_GATEWAY_CRDS);
    const extraComponents = [{ name: 'settings', manifests: [settings] }];
    for (const name of ['west', 'north'])
      world.apply(inferenceCluster(name, { extraComponents, adoptOrphans: true, ...besideAnother(name) }));
    await world.settle();
    expect(writersOf(world, 'ConfigMap default/settings')).toEqual(['west']);
  });

  test('also if the second comes later, with a snapshot from before the first wrote', async () => {
    const world = await orphaned();
    const late = world.apply(inferenceCluster('north'));
    await world.settle();
    const claim = objectsOf(world, late)['envoy-gateway-claim'];
    const { status } = claim;
    world.pause(stackOf(world, late));
    world.apply(inferenceCluster('west', { adoptOrphans: true }));
    world.patch(late, { spec: { adoptOrphans: true } });
    await world.settle();

    // A provider looks at a Ready Object only every ten minutes.
    world.providers.eager = false;
    world.store.write(claim, { status });
    world.pause(stackOf(world, late), false);
    await world.settle();
    expect(writersOf(world, CLAIM)).toEqual(['west']);
  });
});

test('adoptOrphans can be removed as soon as the cluster, its pool and its route are Ready', async () => {
  const { world, cluster, pool, route } = await serving({ cluster: { deletionPolicy: 'Orphan' } });
  world.delete(cluster);
  await world.settle();
  const west = world.apply(inferenceCluster('west', { adoptOrphans: true }));
  const isDone = () =>
    reasonOf(west, 'Schedulable') === 'Available' &&
    [pool, route].every((xr) => reasonOf(xr, 'Ready') === 'Available');
  for (let round = 0; round < 50 && !isDone(); round++) {
    world.runControllers();
    for (const each of [...world.objects.values()]) await world.reconcile(each);
  }
  expect(
    [GATEWAY, POOL, HTTP_ROUTE].map(
      (target) => world.workload.get(target).metadata.annotations[MARK].split(' on ')[1],
    ),
  ).toEqual(['west', 'west', 'west']);
});

test('a Gateway is adopted by an Object that may not update it, and so cannot mark it', async () => {
  const patches = { gateway: { spec: { managementPolicies: ['Observe', 'Create', 'Delete'] } } };
  const { world, cluster } = await serving({ cluster: { deletionPolicy: 'Orphan' } });
  world.delete(cluster);
  await world.settle();
  world.pipelines.ServingStack = [input('Stack', { defaults: { patches } })];
  const west = world.apply(inferenceCluster('west', { adoptOrphans: true }));
  await world.settle();
  expect(reasonOf(west, 'Schedulable')).toBe('Available');
});

test('two stacks share an object that neither may write to', async () => {
  const world = worldForPools();
  const settings = manifest('ConfigMap', 'settings', 'default');
  world.workload.put(settings, ...ENVOY_GATEWAY_CRDS);
  const components = [{ name: 'settings', manifests: [settings], celQuery: 'has(object.metadata)' }];
  const patches = { settings: { spec: { managementPolicies: ['Observe', 'Create'] } } };
  world.pipelines.ServingStack = [input('Stack', { components, defaults: { patches } })];
  const clusters = ['west', 'north'].map((name) => world.apply(inferenceCluster(name, besideAnother(name))));
  await world.settle();
  expect(clusters.map((xr) => reasonOf(xr, 'ComponentsReady'))).toEqual(['Available', 'Available']);
});

test('a takeover that the cluster refuses holds up no other', async () => {
  const world = worldForPools();
  const [large, small] = ['large', 'small'].map((name) => manifest('ConfigMap', name, 'default'));
  const data = { text: 'x'.repeat(200_000) };
  world.workload.put({ ...large, data }, small);
  world.workload.refuses = ({ metadata }) => (metadata.name === 'large' ? 'it is immutable' : undefined);
  const extraComponents = [
    { name: 'a', required: false, manifests: [{ ...large, data }] },
    { name: 'z', manifests: [small] },
  ];
  const cluster = world.apply(inferenceCluster('east', { extraComponents, adoptOrphans: true }));
  await world.settle();
  expect([reasonOf(cluster, 'ComponentsReady'), writersOf(world, 'ConfigMap default/small')]).toEqual([
    'Degraded',
    ['east'],
  ]);
});

test('a large stack takes over all that it asks for, a few objects at a time', async () => {
  const world = worldForPools();
  const manifests = Array.from({ length: 12 }, (_, index) => ({
    ...manifest('ConfigMap', `part-${index}`, 'default'),
    data: { text: 'x'.repeat(50_000) },
  }));
  world.workload.put(...manifests);
  const answered = new Set();
  let most = 0;
  world.answer = (found, selector) => {
    if (isForLock(selector) && found[0]?.spec.forProvider.manifest?.data?.text)
      answered.add(selector.matchLabels.labels[LOCK]);
    return found;
  };
  const cluster = world.apply(
    inferenceCluster('east', { extraComponents: [{ name: 'parts', manifests }], adoptOrphans: true }),
  );
  await world.settle(0, () => {
    most = Math.max(most, answered.size);
    answered.clear();
  });
  expect(reasonOf(cluster, 'ComponentsReady')).toBe('Available');
  expect(
    world.workload.all().filter(({ data, metadata }) => data?.text && metadata.annotations),
  ).toHaveLength(12);
  expect(most).toBeGreaterThan(0);
  expect(most).toBeLessThan(manifests.length);
});
