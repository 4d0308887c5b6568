// The states of pools and routes, their causes, and what the watching costs.
import { keyOf, PARTS } from '../../../src/fleet/keys.ts';
import { answers, conditionOf, scale, startPicker, type Workload } from '../../../testkit/model/index.ts';
import { clusterWith, isReady, REQUIRE_SERVING, servedBy, statesOf, verdict } from './fleet.ts';

const serviceOn = (cluster: Workload) =>
  cluster.all().find(({ kind, spec }) => kind === 'Service' && spec.clusterIP === 'None');

const refuse =
  (type: string, parentRef: object, observedGeneration = 1) =>
  (cluster: Workload) =>
    cluster.report(cluster.get('InferencePool ml/vllm'), {
      parents: [
        {
          parentRef,
          conditions: [{ type, status: 'False', message: 'no such extension', observedGeneration }],
        },
      ],
    });
const OWN = { name: 'inference-gateway', namespace: 'serving-system' };

test.each<[string, string, (cluster: Workload) => unknown]>([
  ['NoServers', 'no pod with app=vllm is Ready', (cluster) => scale(cluster, 'vllm', 0)],
  ['NoServers', 'no pod with app=vllm is Ready', (cluster) => scale(cluster, 'vllm', 0, { unready: 2 })],
  ['NoPicker', 'no pod of Service vllm-picker is Ready', (cluster) => scale(cluster, 'vllm-picker', 0)],
  // The observer stays Ready here, with a snapshot that still has a Ready pod.
  [
    'NoPicker',
    'there is no Service vllm-picker',
    (cluster) => cluster.delete(cluster.get('Service ml/vllm-picker')),
  ],
  ['NotRouted', 'the InferencePool has Accepted=False, "no such extension"', refuse('Accepted', OWN)],
  ['NotRouted', 'the InferencePool has ResolvedRefs=False, "no such extension"', refuse('ResolvedRefs', OWN)],
  ['Unknown', 'provider-kubernetes cannot reach it', (cluster) => (cluster.down = true)],
])('%s, on the pool and the route: %s', async (state, cause, disturb) => {
  const { world, on, pool, route } = await servedBy(['a'], { route: REQUIRE_SERVING });
  expect([verdict(route, 'Serving'), isReady(route), answers(on('a'), 'llama')]).toEqual([
    'Serving: Serving on 1 of 1 clusters.',
    true,
    true,
  ]);
  disturb(on('a'));
  const before = world.now;
  await world.settle(15);
  for (const xr of [pool, route]) {
    expect(statesOf(xr)).toEqual({ a: state });
    expect(conditionOf(xr, 'Serving')).toMatchObject({
      status: 'False',
      reason: state,
      message: expect.stringContaining(cause),
    });
    expect(JSON.stringify(xr.status)).not.toContain('https://');
  }
  const staysReady = state === 'Unknown';
  expect([route.status.endpoints[0].ready, isReady(route)]).toEqual([staysReady, staysReady]);
  expect(Date.parse(route.status.endpoints[0].since)).toBeGreaterThan(before);
  expect(on('a').written('delete')).toEqual([]);
});

test('by default a route and its pool are Ready with no pods, even if the InferencePool is refused for that', async () => {
  const { world, on, pool, route } = await servedBy([], { clusters: ['a'] });
  expect([statesOf(route), isReady(route), isReady(pool)]).toEqual([{ a: 'NoServers' }, true, true]);
  refuse('ResolvedRefs', OWN)(on('a'));
  await world.settle();
  expect([statesOf(route), isReady(route), isReady(pool)]).toEqual([{ a: 'NotRouted' }, true, true]);
});

test('a refusal of an older InferencePool does not count', async () => {
  const { world, on, route } = await servedBy(['a']);
  refuse('Accepted', OWN, 0)(on('a'));
  await world.settle();
  expect(statesOf(route)).toEqual({ a: 'Serving' });
});

test("a renamed picker is not judged by the old one's pods", async () => {
  const { world, on, pool } = await servedBy(['a']);
  const versions = world.record(pool);
  startPicker(on('a'), 'next');
  world.patch(pool, { spec: { endpointPickerRef: { name: 'next-picker' } } });
  await world.settle();
  expect(new Set(versions.map((each) => statesOf(each).a))).toEqual(new Set(['Serving']));
  world.patch(pool, { spec: { endpointPickerRef: { name: 'typo' } } });
  await world.settle();
  expect(statesOf(pool)).toEqual({ a: 'NoPicker' });
});

test('a Service that the cluster refuses leaves a pool with a picker Ready, and its state Unknown', async () => {
  const { world, on, pool, route } = await servedBy([], { clusters: [] });
  on('a').refuses = ({ kind }) => (kind === 'Service' ? 'exceeded quota: services' : undefined);
  world.apply(clusterWith('a'));
  await world.settle();
  expect([isReady(pool), isReady(route)]).toEqual([true, true]);
  expect(verdict(route, 'Serving')).toMatch(
    /^Unknown: .*the Service that finds the model servers .*exceeded quota/,
  );
});

test('pods that come and go change no status, and nor does time', async () => {
  const { world, on, pool, route } = await servedBy(['a']);
  const versions = [world.record(pool), world.record(route)];
  for (const count of [3, 1, 7]) {
    scale(on('a'), 'vllm', count, { unready: 2 });
    await world.settle(3600);
  }
  expect(
    world.resourcesOf(pool)['servers-observer-a'].status.atProvider.manifest.subsets[0].addresses,
  ).toHaveLength(7);
  expect(versions).toEqual([[], []]);
});

describe("on the provider's real polls", () => {
  async function polled(pool: object = {}) {
    const served = await servedBy(['a'], { pool });
    served.world.providers.eager = false;
    await served.world.settle(600);
    /** The seconds until the route has this state. */
    async function secondsUntil(state: string) {
      const start = served.world.now;
      while (statesOf(served.route).a !== state && served.world.now < start + 700_000)
        await served.world.settle(1);
      return (Date.parse(served.route.status.endpoints[0].since) - start) / 1000;
    }
    return { ...served, secondsUntil };
  }

  test("the last server's loss and its return wait for no poll, and write nothing to an observer", async () => {
    const { world, on, pool, secondsUntil } = await polled();
    const observer = world.resourcesOf(pool)['servers-observer-a'];
    const { metadata } = observer;
    scale(on('a'), 'vllm', 0);
    expect(await secondsUntil('NoServers')).toBeLessThanOrEqual(5);
    await world.settle(120);
    scale(on('a'), 'vllm', 1);
    expect(await secondsUntil('Serving')).toBeLessThanOrEqual(5);
    expect(observer.metadata).toBe(metadata);
  });

  test.each([30, 45])(
    'with a dead watch, the loss shows within a poll of %d s and a third',
    async (pollSeconds) => {
      const { world, on, secondsUntil } = await polled(pollSeconds === 30 ? {} : { pollSeconds });
      world.providers.watches = false;
      scale(on('a'), 'vllm', 0);
      const seconds = await secondsUntil('NoServers');
      expect([seconds > pollSeconds / 2, seconds <= (pollSeconds * 4) / 3]).toEqual([true, true]);
    },
  );

  test('a picker that appears later waits for no poll, though the provider loses its first snapshot', async () => {
    const endpointPickerRef = { name: 'late-picker', port: { number: 9002 } };
    const { on, route, secondsUntil } = await polled({ endpointPickerRef });
    expect(statesOf(route)).toEqual({ a: 'NoPicker' });
    startPicker(on('a'), 'late');
    expect(await secondsUntil('Serving')).toBeLessThanOrEqual(8);
  });

  test("a Gateway's later refusal of a route waits for no poll", async () => {
    const { world, secondsUntil } = await polled();
    world.providers.parent = () => [{ type: 'Accepted', status: 'False' }];
    expect(await secondsUntil('NotRouted')).toBeLessThanOrEqual(5);
  });

  test('a Service that is deleted by hand comes back', async () => {
    const { world, on, route } = await polled();
    on('a').delete(serviceOn(on('a')));
    await world.settle(60);
    expect([serviceOn(on('a'))?.spec.selector, statesOf(route)]).toEqual([{ app: 'vllm' }, { a: 'Serving' }]);
  });
});

test('at rest the watching adds at most 30 requests a minute, even with no pods', async () => {
  const { world, pool } = await servedBy([], { clusters: ['a'] });
  await world.settle(60);
  const added = Object.entries(world.resourcesOf(pool)).filter(([key]) => /service|observer/.test(key));
  // A poll is 2 GETs and a status update, and a pass of the XR is one apply for each resource.
  const polls = added.map(
    ([, { metadata }]) => 60 / parseInt(metadata.annotations['crossplane.io/poll-interval']) || 0,
  );
  const requests = 3 * polls.reduce((a, b) => a + b) + (added.length * 60) / world.lastPass(pool).ttl;
  expect(requests).toBe(19);
});

test('with an open breaker, a pool and its route each run every three seconds', async () => {
  const { world, pool, route } = await servedBy(['a']);
  const open = { type: 'Responsive', status: 'False', lastTransitionTime: new Date(world.now).toISOString() };
  for (const xr of [pool, route]) xr.status.conditions.push(open);
  await world.settle();
  expect([pool, route].map((xr) => world.lastPass(xr).ttl)).toEqual([3, 3]);
});

test.each([{ timeout: '90s' }, { parentRefs: [{ name: 'internal' }] }])(
  'an endpoint goes on serving while the Gateways answer for %j, but not for ever',
  async (spec) => {
    const { world, route, wait } = await servedBy(['a'], { route: REQUIRE_SERVING });
    const [{ endpoints }, accept] = [route.status, world.providers.parent];
    const versions = world.record(route);
    world.providers.parent = (...args) =>
      accept(...args)!.map((each) => ({ ...each, observedGeneration: 1 }));
    world.patch(route, { spec });
    await wait(10);
    for (const version of versions)
      expect([version.status.endpoints, isReady(version)]).toEqual([endpoints, true]);
    expect(world.lastPass(route).ttl).toBeLessThanOrEqual(10);
    await wait(10);
    expect(verdict(route, 'Serving')).toMatch(/^NotRouted: .*has not answered/);
  },
);

test("a Gateway's refusal counts at once, and Serving's message, which kubectl shows, has it", async () => {
  const { world, route } = await servedBy(['a']);
  world.providers.parent = () => [{ type: 'Accepted', status: 'False', message: 'no listener allows it' }];
  await world.settle();
  expect(verdict(route, 'Serving')).toMatch(/^NotRouted: .*Accepted=False, "no listener allows it"/);
});

test("Serving's message also says why a route or a pool is on no cluster", async () => {
  const { pool, route } = await servedBy(['a'], {
    pool: { clusterSelector: { matchLabels: { gpu: 'none' } } },
  });
  expect(verdict(pool, 'Serving')).toMatch(/^NotRouted: No InferenceCluster matches/);
  expect(verdict(route, 'Serving')).toMatch(/^NotRouted: .*a: pool vllm does not select it/);
});

// v0.2.0 stored an empty URL, which a route may still see right after an upgrade.
test.each([null, ''])('a cluster whose URL is %j gives its routes none, and keeps them', async (url) => {
  const { world, clusters, route } = await servedBy(['a']);
  world.patch(clusters.a, { status: { gateway: { address: '203.0.113.7', url } } });
  await world.settle(600);
  const [endpoint] = route.status.endpoints;
  expect(endpoint).toMatchObject({ cluster: 'a', address: '203.0.113.7', ready: false, state: 'NotRouted' });
  expect(endpoint.url).toBeUndefined();
  expect(verdict(route, 'RoutesReady')).toMatch(/no URL.*set status\.url/);
});

test('no key can be taken for that of another cluster', () => {
  const prefixes = PARTS.map((part) => keyOf(part, '').text);
  const clashes = prefixes.filter(
    (a) => prefixes.some((b) => a !== b && a.startsWith(b)) || a.startsWith('usage-'),
  );
  expect(clashes).toEqual([]);
});
