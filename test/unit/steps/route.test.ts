import { conditionOf, modelRoute, servingPool } from '../../../testkit/model/index.ts';
import { clusterWith, fleetOf, placedOn, verdict } from './fleet.ts';

async function routed(names: string[], spec: object = {}) {
  const { world, clusters } = fleetOf(...names);
  const pool = world.apply(servingPool('vllm'));
  await world.settle();
  const route = world.apply(modelRoute('llama', 'vllm', spec));
  await world.settle();
  const httpRoute = (cluster: string) =>
    world.resourcesOf(route)[`route-${cluster}`].spec.forProvider.manifest;
  return { world, clusters, pool, route, httpRoute };
}

test('composes an HTTPRoute to the pool, protects its config, and lists the endpoint', async () => {
  const { world, route, httpRoute } = await routed(['a'], {
    parentRefs: [{ name: 'internal' }, { name: 'inference-gateway', namespace: 'serving-system' }],
  });
  expect(httpRoute('a')).toMatchObject({
    metadata: { name: 'llama', namespace: 'ml' },
    spec: {
      parentRefs: [
        { name: 'inference-gateway', namespace: 'serving-system' },
        { name: 'internal', namespace: 'ml' },
      ],
      rules: [
        {
          matches: [{ path: { value: '/ml/llama/v1' } }],
          backendRefs: [{ kind: 'InferencePool', name: 'vllm' }],
          timeouts: { request: '0s' },
        },
        { filters: [{ type: 'RequestRedirect' }] },
      ],
    },
  });
  expect(world.resourcesOf(route)['usage-config-by-route-a'].spec).toMatchObject({
    of: { resourceRef: { name: 'a-config', namespace: '' } },
    replayDeletion: false,
  });
  expect(route.status.endpoints).toEqual([
    {
      cluster: 'a',
      url: 'http://a.example.com/ml/llama/v1',
      ready: true,
      state: 'NoServers',
      since: expect.any(String),
    },
  ]);
  expect(conditionOf(route, 'Ready').status).toBe('True');
});

test('says why each cluster was passed over', async () => {
  const { world } = fleetOf();
  world.apply(clusterWith('a', 'AddressNotAssigned'));
  world.apply(clusterWith('b', 'Available', { scheduling: 'Cordoned' }));
  world.apply(clusterWith('c', 'Available', { allowedNamespaces: ['other'] }));
  world.apply(clusterWith('d', 'Available', {}, { spot: 'true' }));
  world.apply(
    servingPool('vllm', {
      clusterSelector: { matchExpressions: [{ key: 'spot', operator: 'DoesNotExist' }] },
    }),
  );
  const route = world.apply(modelRoute('llama', 'vllm'));
  await world.settle();
  expect(verdict(route, 'ReplicasScheduled')).toMatch(
    /^InsufficientCapacity: .*a: no address \(AddressNotAssigned\); b: .*Cordoned.*; c: .*allowedNamespaces; d: pool vllm does not select it/,
  );
  expect(world.resourcesOf(route)).toEqual({});
});

test('routes spread over the fleet, and a new cluster moves none', async () => {
  const { world } = await routed(['a', 'b', 'c']);
  const routes = Array.from({ length: 12 }, (_, index) => world.apply(modelRoute(`model-${index}`, 'vllm')));
  await world.settle();
  const before = routes.flatMap(placedOn);
  expect(new Set(before)).toEqual(new Set(['a', 'b', 'c']));
  world.apply(clusterWith('d'));
  await world.settle();
  expect(routes.flatMap(placedOn)).toEqual(before);
});

test.each<[string, boolean, (cluster: any, world: any) => unknown]>([
  [
    'turns unready',
    true,
    (cluster) => (cluster.status = clusterWith(cluster.metadata.name, 'SyncFailed').status),
  ],
  ['is cordoned', true, (cluster) => (cluster.spec.scheduling = 'Cordoned')],
  ['loses its status', true, (cluster) => delete cluster.status],
  [
    'is missing from a list',
    true,
    (_, world) => (world.answer = (found: any[], { matchLabels }: any) => (matchLabels ? [] : found)),
  ],
  [
    'cannot be looked up',
    true,
    (_, world) => (world.answer = (_: any, { matchLabels }: any) => (matchLabels ? [] : undefined)),
  ],
  ['is deleted', false, (cluster, world) => world.delete(cluster)],
  ['is being deleted', false, (cluster) => (cluster.metadata.deletionTimestamp = '2030-01-01T00:00:00Z')],
  ['no longer matches', false, (cluster) => (cluster.metadata.labels = { retired: 'true' })],
  ['no longer allows the namespace', false, (cluster) => (cluster.spec.allowedNamespaces = [])],
])('a cluster that %s keeps its route: %s', async (_, keeps, change) => {
  const { world, clusters, route } = await routed(['a', 'b'], {
    clusterSelector: { matchExpressions: [{ key: 'retired', operator: 'NotIn', values: ['true'] }] },
  });
  const [first] = placedOn(route);
  change(clusters[first], world);
  await world.settle();
  const expected = keeps ? first : { a: 'b', b: 'a' }[first];
  expect(placedOn(route)).toEqual([expected]);
  expect(Object.keys(world.resourcesOf(route)).sort()).toEqual([
    `route-${expected}`,
    `usage-config-by-route-${expected}`,
  ]);
});

test('a draining cluster gives up a route only once its replacement is ready', async () => {
  const { world, clusters, route } = await routed(['a', 'b']);
  const [first] = placedOn(route);
  const second = first === 'a' ? 'b' : 'a';
  const served = () => expect(route.status.endpoints.some(({ ready }: any) => ready)).toBe(true);
  clusters[first].spec.scheduling = 'Draining';
  world.providers.unready.add(`route-${second}`);
  await world.settle(0, served);
  expect(placedOn(route)).toEqual(['a', 'b']);
  world.providers.unready.clear();
  world.stuck.add(`route-${first}`);
  await world.settle(0, served);
  await world.settle(300, served);
  expect(placedOn(route)).toEqual([second]);
  // The Object needs its config until its finalizer has run.
  expect(world.resourcesOf(route)).toHaveProperty([`usage-config-by-route-${first}`]);
});

test('fewer replicas give up the unready cluster first', async () => {
  for (const unready of ['a', 'b']) {
    const { world, route } = await routed(['a', 'b'], { replicas: 2 });
    world.providers.unready.add(`route-${unready}`);
    await world.settle();
    Object.assign(route.spec, { replicas: 1, drainSeconds: 0 });
    await world.settle(60);
    expect(route.status.endpoints).toMatchObject([{ ready: true }]);
  }
});

test.each<[string, any[] | undefined]>([
  ['has not answered', undefined],
  [
    'has not answered',
    ['Accepted', 'ResolvedRefs'].map((type) => ({ type, status: 'True', observedGeneration: 0 })),
  ],
  [
    'Accepted=False, "no listener allows it"',
    [{ type: 'Accepted', status: 'False', message: 'no listener allows it' }],
  ],
])('an endpoint is not ready while one parent %s', async (words, conditions) => {
  const { world, route } = await routed(['a'], { parentRefs: [{ name: 'internal', sectionName: 'http' }] });
  const accept = world.providers.parent;
  world.providers.parent = (parent, object) =>
    parent.name === 'internal' ? conditions : accept(parent, object);
  await world.settle();
  await world.settle(20);
  expect(verdict(route, 'RoutesReady')).toContain(words);
  expect([
    route.status.endpoints[0].ready,
    conditionOf(world.resourcesOf(route)['route-a'], 'Ready').status,
  ]).toEqual([false, 'False']);
});

test('an unknown pool is named, and requests go on to the old one', async () => {
  const { world, route, httpRoute } = await routed(['a']);
  route.spec.poolRef.name = 'vlm';
  await world.settle();
  expect(verdict(route, 'ReplicasScheduled')).toMatch(/^PoolNotFound: .*vlm/);
  expect(httpRoute('a').spec.rules[0].backendRefs[0].name).toBe('vllm');
});

test('of two routes for one model the older wins, and a loser that is placed keeps its resources', async () => {
  const { world, route } = await routed(['a']);
  const unplaced = world.apply(modelRoute('copy', 'vllm', { modelName: 'llama' }));
  const placed = world.apply(modelRoute('another', 'vllm'));
  await world.settle(10);
  placed.spec.modelName = 'llama';
  await world.settle();
  expect(
    [route, unplaced, placed].map((xr) => [conditionOf(xr, 'ReplicasScheduled').reason, placedOn(xr)]),
  ).toEqual([
    ['Scheduled', ['a']],
    ['DuplicateModel', []],
    ['DuplicateModel', ['a']],
  ]);
});

test('a selector that matches nothing says so', async () => {
  const { route } = await routed(['a'], { clusterSelector: { matchLabels: { gpu: 'h100' } } });
  expect(verdict(route, 'ReplicasScheduled')).toMatch(
    /^InsufficientCapacity: .*No InferenceCluster matches clusterSelector/,
  );
});
