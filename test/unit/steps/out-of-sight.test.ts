// Whether an endpoint stays ready while the control plane cannot see its cluster.
import { conditionOf, scale } from '../../../testkit/model/index.ts';
import { isReady, readyOn, REQUIRE_SERVING, servedBy, statesOf } from './fleet.ts';
import { wholeFleet } from './whole-fleet.ts';

const onAll = (...names: string[]) =>
  servedBy(names, { route: { ...REQUIRE_SERVING, replicas: names.length } });

test.each(['Routed', 'Serving'])(
  'the only endpoint of a route that requires %s is ready in every version, while Serving turns False',
  async (require) => {
    const { world, workload, route, wait } = await wholeFleet({}, { readiness: { require } });
    const [{ url }] = route.status.endpoints;
    const versions = world.record(route);
    workload.down = true;
    await wait(3600, 1200);
    expect(conditionOf(route, 'Serving')).toMatchObject({ status: 'False', reason: 'Unknown' });
    workload.down = false;
    await wait(60);
    expect(statesOf(route)).toEqual({ east: 'Serving' });
    for (const version of versions)
      expect([version.status.endpoints, isReady(version)]).toMatchObject([[{ url, ready: true }], true]);
  },
);

test('an endpoint keeps its URL while its InferenceCluster has no status', async () => {
  const { world, clusters, route } = await onAll('a');
  const [{ url }] = route.status.endpoints;
  world.loseStatus(clusters.a);
  await world.settle();
  expect(route.status.endpoints).toMatchObject([{ state: 'Unknown', url, ready: true }]);
});

test('an endpoint that was not ready does not become so', async () => {
  const { on, route, wait } = await servedBy([], { clusters: ['a'], route: REQUIRE_SERVING });
  on('a').down = true;
  await wait(100);
  expect([statesOf(route), readyOn(route)]).toEqual([{ a: 'Unknown' }, []]);
});

test('an endpoint that its Gateway refuses is not ready, though its pods cannot be seen', async () => {
  const { world, route, wait } = await onAll('a');
  world.providers.errors.set('servers-observer-a', 'forbidden');
  await wait(100);
  expect([statesOf(route), readyOn(route)]).toEqual([{ a: 'Unknown' }, ['a']]);
  world.providers.parent = () => [{ type: 'Accepted', status: 'False' }];
  await wait(100);
  expect(readyOn(route)).toEqual([]);
});

test('clients go to an endpoint that serves for as long as there is one', async () => {
  const { on, route, wait } = await onAll('a', 'b');
  on('a').down = true;
  await wait(600);
  expect(readyOn(route)).toEqual(['b']);
  scale(on('b'), 'vllm', 0);
  await wait(100);
  expect(readyOn(route)).toEqual(['a']);
});

test('when the whole fleet goes out of sight, cluster by cluster, all endpoints are ready', async () => {
  const { on, route, wait } = await onAll('a', 'b', 'c');
  for (const name of ['a', 'b', 'c']) {
    on(name).down = true;
    await wait(10);
  }
  expect([readyOn(route), isReady(route)]).toEqual([['a', 'b', 'c'], true]);
});

test('an endpoint that was lost long before the others does not get clients back', async () => {
  const { on, route, wait } = await onAll('a', 'b');
  on('a').down = true;
  await wait(600);
  on('b').down = true;
  await wait(100);
  expect(readyOn(route)).toEqual(['b']);
});
