// A route whose poolRef changes.
import { answers, scale, servingPool, startServing } from '../../../testkit/model/index.ts';
import { isReady, readyOn, REQUIRE_SERVING, servedBy, statesOf, verdict } from './fleet.ts';

const NO_PICKER = { endpointPickerRef: undefined };

/** The route is on a, with the pool vllm. `lost` gains each moment at which a client of its endpoints would lose a request. */
async function underTraffic(poolSpec: object = {}, clusters = ['a']) {
  const served = await servedBy(['a'], { clusters, pool: poolSpec, route: REQUIRE_SERVING });
  const { world, on, route } = served;
  const lost: string[] = [];
  function ask(after: string) {
    const ready = readyOn(route);
    if (ready.length === 0 || !ready.every((name) => answers(on(name), 'llama'))) lost.push(after);
  }
  for (const name of clusters)
    on(name).watchers.add(({ by, action, target }) => by && ask(`${action} ${target}`));
  world.store.watchers.add((written) => written.kind === 'ModelRoute' && ask('a new status'));
  return {
    ...served,
    lost,
    pointAt: (name: string) => world.patch(route, { spec: { poolRef: { name } } }),
    backend: () => on('a').get('HTTPRoute ml/llama').spec.rules[0].backendRefs[0],
  };
}

test.each([
  ['with a picker', {}],
  ['with none', NO_PICKER],
])('requests stay with the old pool until the new one serves, %s', async (_, spec) => {
  const { world, on, pool, route, lost, pointAt, backend, wait } = await underTraffic(spec);
  const next = world.apply(servingPool('next', spec));
  pointAt('next');
  await wait(3600, 1200);
  expect([backend().name, isReady(route)]).toEqual([expect.stringContaining('vllm'), true]);
  expect(verdict(route, 'RoutesReady')).toMatch(/^ChangingPool: /);
  expect(verdict(route, 'Serving')).toMatch(/requests go to pool vllm until pool next serves there/);
  expect([pool.status.models, next.status.models]).toMatchObject([
    [{ route: 'llama' }],
    [{ route: 'llama' }],
  ]);

  startServing(on('a'), 'next');
  await wait(100);
  expect([backend().name, pool.status.models]).toEqual([expect.stringContaining('next'), undefined]);
  expect(verdict(route, 'RoutesReady')).toMatch(/^Available: /);
  expect(lost).toEqual([]);
});

test('requests go to the new pool once the old one has no servers either', async () => {
  const { world, on, route, pointAt, backend, wait } = await underTraffic();
  world.apply(servingPool('next'));
  pointAt('next');
  await wait(100);
  scale(on('a'), 'vllm', 0);
  await wait(100);
  expect([backend().name, verdict(route, 'Serving')]).toEqual(['next', expect.stringContaining('app=next')]);
});

test.each<[string, (served: Awaited<ReturnType<typeof underTraffic>>) => unknown]>([
  ['loses its status', ({ world, pool }) => (world.pause(pool), world.loseStatus(pool))],
  [
    'cannot see its pods',
    ({ world, pool }) => {
      world.pause(pool);
      world.patch(pool, { status: { clusters: [{ name: 'a', ready: true, state: 'Unknown' }] } });
    },
  ],
])('requests stay with an old pool that %s', async (_, disturb) => {
  const served = await underTraffic();
  served.world.apply(servingPool('next'));
  served.pointAt('next');
  await served.wait(100);
  disturb(served);
  await served.wait(100);
  expect([served.backend().name, served.lost]).toEqual(['vllm', []]);
});

test.each([
  ['loses its picker', {}, { endpointPickerRef: null }, { kind: 'Service' }],
  ['changes its port', NO_PICKER, { targetPorts: [{ number: 8001 }] }, { port: 8001 }],
])('a route that names a missing pool follows its old pool when that %s', async (_, spec, edit, expected) => {
  const { world, pool, route, lost, pointAt, backend, wait } = await underTraffic(spec);
  pointAt('typo');
  await wait(100);
  world.patch(pool, { spec: edit });
  await wait(100);
  expect([backend(), lost]).toMatchObject([expected, []]);
  expect([verdict(route, 'ReplicasScheduled'), isReady(route)]).toEqual([
    expect.stringMatching(/^PoolNotFound: /),
    false,
  ]);
});

test('the old pool keeps its InferencePool until the Gateway has accepted the move', async () => {
  const { world, on, pool, pointAt, wait } = await underTraffic();
  startServing(on('a'), 'next');
  world.apply(servingPool('next'));
  await wait(100);
  const accept = world.providers.parent;
  world.providers.parent = (...args) => accept(...args)!.map((each) => ({ ...each, observedGeneration: 1 }));
  pointAt('next');
  world.patch(pool, { spec: { endpointPickerRef: null } });
  await wait(100);
  expect(on('a').written('delete')).toEqual([]);
  world.providers.parent = accept;
  await wait(100);
  expect(on('a').written('delete')).toEqual(['InferencePool ml/vllm']);
});

test('a route drains from a cluster that its new pool does not select', async () => {
  const { world, clusters, on, route, lost, pointAt, wait } = await underTraffic({}, ['a', 'b']);
  world.patch(clusters.b, { metadata: { labels: { gpu: 'h100' } } });
  world.apply(servingPool('next', { clusterSelector: { matchLabels: { gpu: 'h100' } } }));
  pointAt('next');
  await wait(3600, 1200);
  expect(statesOf(route)).toEqual({ a: 'Serving', b: 'NoServers' });
  startServing(on('b'), 'next');
  await wait(100);
  expect(statesOf(route)).toEqual({ a: 'Draining', b: 'Serving' });
  await wait(300);
  expect([statesOf(route), lost]).toEqual([{ b: 'Serving' }, []]);
});

test('under the default readiness too, an endpoint whose new pool still loads is not ready while the old one serves', async () => {
  const { world, clusters, on, route, wait } = await servedBy(['a'], { clusters: ['a', 'b'] });
  world.patch(clusters.b, { metadata: { labels: { gpu: 'new' } } });
  world.apply(servingPool('next', { clusterSelector: { matchLabels: { gpu: 'new' } } }));
  world.patch(route, { spec: { poolRef: { name: 'next' } } });
  await wait(200);
  expect([statesOf(route), readyOn(route), isReady(route)]).toEqual([
    { a: 'Serving', b: 'NoServers' },
    ['a'],
    true,
  ]);
  startServing(on('b'), 'next');
  await wait(100);
  expect(readyOn(route)).toEqual(['b']);
});
