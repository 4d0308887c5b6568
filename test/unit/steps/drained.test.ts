// A drain that has nowhere to go, forceDrain, and the cluster's condition Drained.
import { conditionOf, modelRoute, scale } from '../../../testkit/model/index.ts';
import { isReady, readyOn, REQUIRE_SERVING, servedBy, statesOf, verdict } from './fleet.ts';
import { wholeFleet } from './whole-fleet.ts';

const FORCE = { spec: { scheduling: 'Draining', forceDrain: true } };

const onBoth = () => servedBy(['a', 'b'], { route: { ...REQUIRE_SERVING, replicas: 2 } });

test('a route with nowhere to go stays, and stays Ready', async () => {
  const { route, schedule, wait } = await onBoth();
  schedule('a', 'Draining');
  await wait(3600, 1200);
  expect([readyOn(route), isReady(route)]).toEqual([['a', 'b'], true]);
  expect(verdict(route, 'ReplicasScheduled')).toMatch(/^InsufficientCapacity: .*stays on a until/);
});

describe('forceDrain', () => {
  test('drains an endpoint with nowhere to go, for the full drainSeconds', async () => {
    const { world, clusters, route, wait } = await onBoth();
    world.patch(clusters.a, FORCE);
    await wait(200);
    expect(statesOf(route)).toEqual({ a: 'Draining', b: 'Serving' });
    await wait(200);
    expect([statesOf(route), isReady(route)]).toEqual([{ b: 'Serving' }, false]);
  });

  test('does nothing on a cluster that is not Draining', async () => {
    const { world, clusters, route, wait } = await onBoth();
    world.patch(clusters.a, { spec: { forceDrain: true } });
    await wait(600);
    expect(readyOn(route)).toEqual(['a', 'b']);
  });

  test('gives the endpoint back if the other one stops serving', async () => {
    const { world, clusters, on, route, wait } = await onBoth();
    world.patch(clusters.a, FORCE);
    await wait(100);
    scale(on('b'), 'vllm', 0);
    await wait(600);
    expect(statesOf(route)).toEqual({ a: 'Serving', b: 'NoServers' });
  });

  test('on every cluster leaves one endpoint that serves', async () => {
    const { world, clusters, route, wait } = await onBoth();
    for (const name of ['a', 'b']) world.patch(clusters[name], FORCE);
    await wait(600);
    expect(Object.values(statesOf(route))).toEqual(['Serving']);
  });

  test.each([
    ['a', 'b'],
    ['b', 'a'],
  ])('on %s counts on an endpoint that the drain of %s holds', async (forced, other) => {
    const { world, clusters, route, schedule, wait } = await onBoth();
    world.patch(clusters[forced], FORCE);
    schedule(other, 'Draining');
    await wait(600);
    expect(statesOf(route)).toEqual({ [other]: 'Serving' });
  });
});

test('Drained names the routes that are left, and is True once their HTTPRoutes have gone', async () => {
  const { world, cluster, workload, route, join, wait } = await wholeFleet({}, { replicas: 2 });
  const pinned = world.apply(
    modelRoute('qwen', 'vllm', { clusterSelector: { matchLabels: { site: 'east' } } }),
  );
  world.patch(cluster, { metadata: { labels: { site: 'east' } } });
  join('west', '203.0.113.20');
  await wait(60);
  expect(conditionOf(cluster, 'Drained')).toBeUndefined();

  world.patch(cluster, { spec: { scheduling: 'Draining' } });
  await wait(600, 300);
  expect(verdict(cluster, 'Drained')).toMatch(/^RoutesRemain: .*ml\/llama, ml\/qwen\..*forceDrain/);

  world.patch(cluster, FORCE);
  await wait(600, 300);
  expect([statesOf(route), statesOf(pinned)]).toEqual([{ west: 'Serving' }, { east: 'Serving' }]);
  expect(verdict(cluster, 'Drained')).toMatch(/^RoutesRemain: [^/]*ml\/qwen\./);
  expect(world.resourcesOf(cluster)['serving-stack'].spec).not.toHaveProperty('forceDrain');

  world.stuck.add('route-east');
  world.delete(pinned);
  await wait(60);
  expect(conditionOf(cluster, 'Drained').status).toBe('False');
  world.stuck.clear();
  await wait(60);
  expect([conditionOf(cluster, 'Drained').status, workload.get('HTTPRoute ml/qwen')]).toEqual([
    'True',
    undefined,
  ]);

  // Crossplane never removes a condition, and the next `kubectl wait` must not find this one still True.
  world.patch(cluster, { spec: { scheduling: 'Allowed' } });
  await wait(0);
  expect(conditionOf(cluster, 'Drained')).toMatchObject({ status: 'False', reason: 'NotDraining' });
});
