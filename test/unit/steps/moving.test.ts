// Where a route is placed, and how it moves: by a drain, or by failover.
import { answers, scale, startServing } from '../../../testkit/model/index.ts';
import { isReady, placedOn, REQUIRE_SERVING, servedBy, statesOf, verdict } from './fleet.ts';

/** The route on a, with model servers on a and on `others`. */
async function onA(others: string[], route: object = {}, clusters = ['a', 'b']) {
  const served = await servedBy(['a'], { clusters, route: { ...REQUIRE_SERVING, ...route } });
  for (const name of others) startServing(served.on(name), 'vllm');
  await served.wait(100);
  expect(statesOf(served.route)).toEqual({ a: 'Serving' });
  const deleted = () =>
    clusters.flatMap((name) =>
      served
        .on(name)
        .written('delete')
        .map(() => name),
    );
  return { ...served, deleted };
}

describe('a new placement', () => {
  test.each(['a', 'b', 'c'])(
    'goes to %s if only that has servers, though the pool is as new as the route',
    async (name) => {
      const { route } = await servedBy([name], { clusters: ['a', 'b', 'c'] });
      expect(statesOf(route)).toEqual({ [name]: 'Serving' });
    },
  );

  test('waits no longer than 30 s for a cluster on which the pool does not report', async () => {
    const { world, route, wait } = await servedBy([], { clusters: ['a', 'b'], route: { replicas: 0 } });
    world.providers.errors.set('servers-observer-b', 'connection refused');
    await world.settle();
    world.patch(route, { spec: { replicas: 1 } });
    await world.settle();
    expect(verdict(route, 'ReplicasScheduled')).toMatch(/^WaitingForPools: /);
    await wait(30);
    expect(placedOn(route)).toEqual(['a']);
  });
});

describe('a drain', () => {
  test('keeps a serving endpoint until its replacement serves, and the HTTPRoute for drainSeconds more', async () => {
    const { world, on, route, schedule, wait, deleted } = await onA([]);
    const versions = world.record(route);
    schedule('a', 'Draining');
    await wait(3600, 1200);
    expect(statesOf(route)).toEqual({ a: 'Serving', b: 'NoServers' });
    expect(verdict(route, 'ReplicasScheduled')).toContain('stays on a until a replacement serves');

    startServing(on('b'), 'vllm');
    await world.settle();
    expect(route.status.endpoints).toMatchObject([
      { state: 'Draining', ready: false },
      { state: 'Serving', ready: true },
    ]);
    world.now = Date.parse(route.status.endpoints[0].since) + 299_000;
    await world.round();
    expect([answers(on('a'), 'llama'), world.lastPass(route).ttl]).toEqual([true, 1]);
    await world.settle(1);
    expect([statesOf(route), deleted()]).toEqual([{ b: 'Serving' }, ['a']]);
    expect(Object.keys(world.resourcesOf(route)).sort()).toEqual(['route-b', 'usage-config-by-route-b']);
    expect(
      versions.filter((each) => !isReady(each) || !each.status.endpoints.some(({ ready }: any) => ready)),
    ).toEqual([]);
  });

  test('takes the old endpoint back if the new one stops serving', async () => {
    const { on, route, schedule, wait, deleted } = await onA(['b']);
    schedule('a', 'Draining');
    await wait(100);
    expect(statesOf(route)).toEqual({ a: 'Draining', b: 'Serving' });
    scale(on('b'), 'vllm', 0);
    await wait(600);
    expect([statesOf(route), deleted(), isReady(route)]).toEqual([
      { a: 'Serving', b: 'NoServers' },
      [],
      true,
    ]);
  });

  test('that is called off does not move the route back', async () => {
    const { route, schedule, wait } = await onA(['b']);
    schedule('a', 'Draining');
    await wait(100);
    schedule('a', 'Allowed');
    await wait(300);
    expect(statesOf(route)).toEqual({ b: 'Serving' });
  });

  test('starts its wait again if the status is lost', async () => {
    const { world, route, schedule, wait, deleted } = await onA(['b']);
    schedule('a', 'Draining');
    await wait(200);
    world.loseStatus(route);
    await wait(200);
    expect([statesOf(route), deleted()]).toEqual([{ a: 'Draining', b: 'Serving' }, []]);
    await wait(100);
    expect(deleted()).toEqual(['a']);
  });

  test('is not fooled by a restore, after which the replacement is seen first', async () => {
    const { world, route, schedule, wait } = await onA([], { drainSeconds: 0 });
    schedule('a', 'Draining');
    await wait(100);
    world.loseStatus(route, world.resourcesOf(route)['route-a']);
    world.providers.frozen.add('route-a');
    await wait(30);
    world.providers.frozen.clear();
    await wait(100);
    expect(statesOf(route)).toEqual({ a: 'Serving', b: 'NoServers' });
  });

  test('leaves an endpoint that cannot be seen until it can', async () => {
    const { world, on, route, schedule, wait } = await onA(['b'], { drainSeconds: 0 });
    on('a').down = true;
    schedule('a', 'Draining');
    await wait(3600, 1200);
    expect([statesOf(route), world.log.filter((line) => line.startsWith('deleted'))]).toEqual([
      { a: 'Unknown', b: 'Serving' },
      [],
    ]);
    on('a').down = false;
    await wait(60);
    expect(statesOf(route)).toEqual({ b: 'Serving' });
  });

  test('of two clusters keeps as many serving endpoints as there were', async () => {
    const { route, schedule, wait } = await servedBy(['a', 'b'], {
      clusters: ['a', 'b', 'c', 'd'],
      route: { replicas: 2 },
    });
    for (const name of ['a', 'b']) schedule(name, 'Draining');
    await wait(600);
    expect(statesOf(route)).toEqual({ a: 'Serving', b: 'Serving', c: 'NoServers', d: 'NoServers' });
  });

  test.each(['a', 'b'])('by a lower replicas keeps the endpoint that serves, on %s', async (name) => {
    const { world, route, wait } = await servedBy([name], { clusters: ['a', 'b'], route: { replicas: 2 } });
    world.patch(route, { spec: { replicas: 1 } });
    await wait(310);
    expect(statesOf(route)).toEqual({ [name]: 'Serving' });
  });
});

describe('failover', () => {
  const FAILOVER = { failoverAfterSeconds: 120 };

  test('is off by default', async () => {
    const { on, route, wait } = await onA(['b']);
    on('a').down = true;
    await wait(86_400, 43_200);
    expect(statesOf(route)).toEqual({ a: 'Unknown' });
  });

  test('serves from a second cluster, and leaves nothing once the first is back', async () => {
    const { world, on, route, wait, deleted } = await onA(['b'], FAILOVER);
    on('a').down = true;
    await wait(100);
    expect([statesOf(route), world.lastPass(route).ttl <= 20]).toEqual([{ a: 'Unknown' }, true]);
    await wait(20);
    expect([statesOf(route), isReady(route), answers(on('b'), 'llama')]).toEqual([
      { a: 'Unknown', b: 'Serving' },
      true,
      true,
    ]);
    await wait(3600, 1200);
    expect(world.log.filter((line) => line.startsWith('deleted'))).toEqual([]);

    // Lost status must not send it back either.
    on('a').down = false;
    await wait(60);
    world.loseStatus(route);
    await wait(60);
    expect(statesOf(route)).toEqual({ a: 'Draining', b: 'Serving' });
    await wait(300);
    expect([statesOf(route), deleted()]).toEqual([{ b: 'Serving' }, ['a']]);
    expect(Object.keys(world.resourcesOf(route)).sort()).toEqual(['route-b', 'usage-config-by-route-b']);
    expect(world.store.filter(({ metadata }) => metadata.deletionTimestamp)).toEqual([]);
  });

  test('leaves a cluster that has lost its servers, but only for one that has some', async () => {
    const { on, route, wait } = await onA([], FAILOVER, ['a', 'b', 'c']);
    scale(on('a'), 'vllm', 0);
    await wait(600);
    expect(statesOf(route)).toEqual({ a: 'NoServers' });
    expect(verdict(route, 'Serving')).toContain('No cluster can take over from a');
    startServing(on('c'), 'vllm');
    await wait(10);
    expect(statesOf(route)).toEqual({ a: 'NoServers', c: 'Serving' });
    await wait(40);
    expect(statesOf(route)).toEqual({ a: 'Draining', c: 'Serving' });
  });

  test.each([0, 15])(
    "keeps an endpoint whose servers start with its replacement's, and are seen %d s later",
    async (seconds) => {
      const { world, on, route, wait, deleted } = await onA([], { ...FAILOVER, drainSeconds: 0 });
      scale(on('a'), 'vllm', 0);
      await wait(600);
      world.providers.frozen.add('servers-observer-a');
      for (const name of ['a', 'b']) startServing(on(name), 'vllm');
      while (statesOf(route).b !== 'Serving') await world.round();
      world.now += seconds * 1000;
      await world.round();
      world.providers.frozen.clear();
      await wait(600);
      expect([statesOf(route), deleted()]).toEqual([{ a: 'Serving' }, ['b']]);
    },
  );

  test('goes on to a third cluster if the second is lost too', async () => {
    const { on, route, wait } = await onA(['b', 'c'], FAILOVER, ['a', 'b', 'c']);
    on('a').down = true;
    await wait(200);
    on(placedOn(route)[1]).down = true;
    await wait(200);
    expect(Object.values(statesOf(route)).sort()).toEqual(['Serving', 'Unknown', 'Unknown']);
  });

  test('starts its wait again if the status is lost', async () => {
    const { world, on, route, wait } = await onA(['b'], FAILOVER);
    on('a').down = true;
    await wait(100);
    world.loseStatus(route);
    await wait(100);
    expect(placedOn(route)).toEqual(['a']);
  });

  test('moves nothing when all clusters are cut off, though they are seen to go and to return one by one', async () => {
    const { world, on, route, wait } = await onA(['b'], { failoverAfterSeconds: 1 });
    const versions = world.record(route);
    on('a').down = true;
    await wait(15);
    on('b').down = true;
    await wait(3600, 1200);
    on('b').down = false;
    await wait(60, 20);
    on('a').down = false;
    await wait(600);
    expect([new Set(versions.flatMap(placedOn)), statesOf(route)]).toEqual([
      new Set(['a']),
      { a: 'Serving' },
    ]);
  });

  test('does move if only the other cluster returns', async () => {
    const { on, route, wait } = await onA(['b'], FAILOVER);
    on('a').down = on('b').down = true;
    await wait(600);
    on('b').down = false;
    await wait(100);
    expect(statesOf(route)).toEqual({ a: 'Unknown', b: 'Serving' });
  });

  test('does not take a route that every Gateway refuses round the fleet', async () => {
    const { world, route, wait, deleted } = await onA(['b', 'c', 'd'], FAILOVER, ['a', 'b', 'c', 'd']);
    world.providers.parent = () => [{ type: 'Accepted', status: 'False' }];
    await wait(1500, 130);
    expect([Object.values(statesOf(route)), deleted()]).toEqual([['NotRouted', 'NotRouted'], []]);
  });
});
