// A slip in a pool or a route loses nothing, and a tenant neither sees nor suffers what is the administrator's.
import {
  conditionOf,
  crdOf,
  inferenceCluster,
  input,
  manifest,
  modelRoute,
  secrets,
  secretsOf,
  servingPool,
} from '../../../testkit/model/index.ts';
import {
  HTTP_ROUTE,
  messageOf,
  POOL,
  reasonOf,
  selecting,
  SERVICE,
  serving,
  worldForPools,
} from './support.ts';

describe.each([
  ['pool', 'PoolsReady'],
  ['route', 'ReplicasScheduled'],
])("a %s's clusterSelector", (kind, type) => {
  const selective = () => serving({ [kind]: selecting('h100') });

  test('that is edited to match nothing removes nothing, and says so', async () => {
    const { world, ...xrs } = await selective();
    world.patch(xrs[kind], { spec: selecting('H100') });
    await world.settle(3600);
    expect(world.workload.written('delete')).toEqual([]);
    expect(conditionOf(xrs[kind], type)).toMatchObject({
      status: 'False',
      message: expect.stringContaining('nothing has been removed'),
    });
    expect(xrs.route.status.endpoints).toMatchObject([{ ready: true }]);

    world.patch(xrs.cluster, { spec: { allowedNamespaces: [] } });
    await world.settle();
    expect(world.workload.get(HTTP_ROUTE)).toBeUndefined();
  });

  test('still evicts it from a cluster that is relabelled', async () => {
    const { world, cluster } = await selective();
    world.patch(cluster, { metadata: { labels: { gpu: 'a100' } } });
    await world.settle();
    expect(world.workload.written('delete')).toContain(HTTP_ROUTE);
  });
});

describe('a route that is pointed at another pool', () => {
  async function withSecondPool() {
    const { world, ...xrs } = await serving();
    world.addCluster('west').put(crdOf('InferencePool', 'inference.networking.k8s.io'));
    world.apply(inferenceCluster('west', { secrets: secretsOf('west') }, { gpu: 'a100' }));
    const second = world.apply(servingPool('second', selecting('a100')));
    await world.settle();
    return { world, second, ...xrs };
  }

  test("waits for that pool's status to be current", async () => {
    const { world, second, route } = await withSecondPool();
    world.patch(second, { spec: { clusterSelector: null } });
    world.patch(route, { spec: { poolRef: { name: 'second' } } });
    await world.reconcile(route);
    await world.settle();
    expect(world.workload.written('delete')).toEqual([]);
    expect(route.status.endpoints).toMatchObject([{ cluster: 'east', ready: true }]);
  });

  test('waits for that pool to see a new label', async () => {
    const { world, cluster, route } = await withSecondPool();
    world.patch(cluster, { metadata: { labels: { gpu: 'a100' } } });
    world.patch(route, { spec: { poolRef: { name: 'second' } } });
    await world.reconcile(route);
    await world.settle();
    expect(world.workload.written('delete')).toEqual([]);
  });

  test('stays if that pool is on no cluster', async () => {
    const { world, route } = await serving();
    world.apply(servingPool('typo', selecting('H100')));
    world.patch(route, { spec: { poolRef: { name: 'typo' } } });
    await world.settle();
    expect(world.workload.written('delete')).toEqual([]);
  });
});

test.each([
  ['group', 'core/v1'],
  ['kind', 'my kind'],
])(
  "an endpointPickerRef.%s that the InferencePool's CRD would refuse never reaches the cluster",
  async (field, value) => {
    const { world, pool } = await serving();
    world.patch(pool, { spec: { endpointPickerRef: { [field]: value } } });
    await world.settle();
    expect(messageOf(pool, 'PoolsReady')).toContain(`spec.endpointPickerRef.${field}: must be`);
    expect(world.workload.get(POOL).spec.endpointPickerRef[field]).toBeUndefined();
  },
);

test.each<[string, (xrs: any) => void]>([
  [
    'a typo in its components',
    ({ world, cluster }) => world.patch(cluster, { spec: { components: { promethues: {} } } }),
  ],
  ['a typo in its own spec', ({ world, cluster }) => world.patch(cluster, { spec: { namespace: 'other' } })],
  ['a paused ServingStack', ({ world, stack }) => world.pause(stack)],
])('with %s, a cluster takes no new route, and keeps Ready and its endpoints', async (_, disturb) => {
  const xrs = await serving();
  const { endpoints } = xrs.route.status;
  disturb(xrs);
  await xrs.world.settle();
  expect(['Schedulable', 'Ready'].map((type) => conditionOf(xrs.cluster, type).status)).toEqual([
    'False',
    'True',
  ]);
  expect(xrs.route.status.endpoints).toEqual(endpoints);
  expect(endpoints).toMatchObject([{ ready: true }]);
});

test.each([
  ['Pool', servingPool('own')],
  ['Route', modelRoute('own', 'gpus')],
])("%s ignores a user's own secrets and providerConfigRef", async (kind, { metadata, spec }) => {
  const { world } = await serving();
  world.pipelines.Theirs = [input(kind)];
  const xr = world.apply({
    apiVersion: 'example.org/v1',
    kind: 'Theirs',
    metadata,
    spec: { ...spec, secrets, providerConfigRef: { name: 'x' } },
  });
  await world.settle();
  expect([world.lastPass(xr).fatal, conditionOf(xr, 'Ready')?.status]).toEqual([undefined, 'True']);
});

test("only the administrator's XRs name the API server of a cluster that is down", async () => {
  const { world, cluster, pool, route } = await serving();
  world.workload.down = true;
  await world.settle(60);
  expect(messageOf(cluster, 'Schedulable')).toContain('workload.example.com');
  expect([reasonOf(pool, 'PoolsReady'), reasonOf(route, 'RoutesReady')]).toEqual([
    'WaitingForPools',
    'Available',
  ]);
  expect(JSON.stringify([pool.status, route.status])).not.toContain('workload.example.com');
});

test("a tenant does see why the cluster refuses the tenant's own manifest", async () => {
  const { world } = await serving();
  world.workload.refuses = ({ metadata }) =>
    metadata.name === 'bad' ? 'port 8000 is not allowed' : undefined;
  const pool = world.apply(servingPool('bad'));
  await world.settle();
  expect(messageOf(pool, 'PoolsReady')).toContain('port 8000 is not allowed');
});

describe("a pool's Service", () => {
  const NO_PICKER = { endpointPickerRef: undefined };

  test("that is someone else's is a Conflict, and is neither changed nor deleted", async () => {
    const before = worldForPools();
    before.workload.put({
      ...manifest('Service', SERVICE.split('/')[1], 'ml'),
      spec: { selector: { app: 'theirs' } },
    });
    const theirs = before.workload.get(SERVICE);
    const { world, pool, route } = await serving({ pool: NO_PICKER }, before);
    expect([reasonOf(pool, 'PoolsReady'), route.status.endpoints]).toEqual(['Conflict', undefined]);
    expect(messageOf(pool, 'Serving')).toContain(`${SERVICE} is Blocked: it exists already`);
    world.delete(pool);
    await world.settle();
    expect(world.workload.get(SERVICE)).toEqual(theirs);
  });

  test.each(['Delete', 'Orphan'])('follows the deletionPolicy %s of its cluster', async (deletionPolicy) => {
    const { world, cluster, pool } = await serving({ cluster: { deletionPolicy }, pool: NO_PICKER });
    world.workload.down = deletionPolicy === 'Orphan';
    world.delete(cluster);
    await world.settle();
    await world.settle(1000);
    expect([world.workload.get(SERVICE) !== undefined, world.resourcesOf(pool)]).toEqual([
      deletionPolicy === 'Orphan',
      {},
    ]);
  });

  test('stays if clusterSelector is edited to match nothing', async () => {
    const { world, pool } = await serving({ pool: NO_PICKER });
    world.patch(pool, { spec: selecting('H100') });
    await world.settle(3600);
    expect(world.workload.written('delete')).toEqual([]);
  });
});
