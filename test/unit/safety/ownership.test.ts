import { inferenceCluster, manifest, modelRoute, released, underTest } from '../../../testkit/model/index.ts';
import { ADDRESS } from '../steps/support.ts';
import {
  GATEWAY,
  HTTP_ROUTE,
  leftOver,
  MARK,
  messageOf,
  POOL,
  reasonOf,
  serving,
  worldForPools,
} from './support.ts';

const theirs = {
  [HTTP_ROUTE]: {
    ...manifest('HTTPRoute', 'llama', 'ml'),
    apiVersion: 'gateway.networking.k8s.io/v1',
    spec: { rules: [] },
  },
  [POOL]: {
    ...manifest('InferencePool', 'gpus', 'ml'),
    apiVersion: 'inference.networking.k8s.io/v1',
    spec: { selector: {} },
  },
};
const markOn = (world, target) => world.workload.get(target)?.metadata.annotations?.[MARK];

test('what is put on the cluster bears the names of its XR and its cluster, but a namespace does not', async () => {
  const { world, stack } = await serving();
  expect(
    [GATEWAY, POOL, HTTP_ROUTE, 'Namespace serving-system'].map((target) => markOn(world, target)),
  ).toEqual([
    `ServingStack.inference.fn.crossplane.io default/${stack.metadata.name} on east`,
    'ServingPool.inference.fn.crossplane.io ml/gpus on east',
    'ModelRoute.inference.fn.crossplane.io ml/llama on east',
    undefined,
  ]);
});

describe.each([
  [HTTP_ROUTE, 'route', 'RoutesReady'],
  [POOL, 'pool', 'PoolsReady'],
])("someone else's %s", (target, kind, type) => {
  async function besideTheirs(cluster = {}) {
    const world = worldForPools();
    world.workload.put(theirs[target]);
    const before = world.workload.get(target);
    return { ...(await serving({ cluster }, world)), before };
  }

  test('is a Conflict, and is neither changed nor deleted', async () => {
    const { world, before, ...xrs } = await besideTheirs({ adoptOrphans: true });
    expect(reasonOf(xrs[kind], type)).toBe('Conflict');
    expect(messageOf(xrs[kind], type)).toMatch(/ml\/\w+ is Blocked: it exists already/);
    expect(reasonOf(xrs[kind], 'Ready')).not.toBe('Available');
    world.delete(xrs[kind]);
    await world.settle();
    expect(world.workload.get(target)).toMatchObject({
      spec: before.spec,
      metadata: { uid: before.metadata.uid },
    });
    expect(world.workload.written('change')).not.toContain(target);
    expect(world.has(xrs[kind])).toBe(false);
  });

  test('stops being one once it is deleted', async () => {
    const { world, ...xrs } = await besideTheirs();
    world.workload.delete(theirs[target]);
    await world.settle(60);
    expect(reasonOf(xrs[kind], type)).toBe('Available');
  });
});

describe('a second InferenceCluster on one workload cluster', () => {
  async function twice(spec = {}) {
    const { world, ...xrs } = await serving();
    world.workload.log.length = 0;
    const second = world.apply(inferenceCluster('twin', spec));
    await world.settle();
    return { world, second, ...xrs };
  }

  test('is a Conflict that names the first, and deleting it changes nothing', async () => {
    const { world, second, stack } = await twice({
      adoptOrphans: true,
      versions: { envoyGateway: 'v9.0.0' },
    });
    expect([reasonOf(second, 'Schedulable'), second.status.gateway.address]).toEqual(['Conflict', undefined]);
    expect(messageOf(second, 'Schedulable')).toContain(
      `Helm release envoy-gateway-system/envoy-gateway is Blocked: it belongs to ServingStack.inference.fn.crossplane.io default/${stack.metadata.name} on east`,
    );
    world.delete(second);
    await world.settle();
    expect([world.workload.written('change'), world.workload.written('delete')]).toEqual([[], []]);
  });

  test("does not publish the first one's address, even with the chart switched off", async () => {
    const { second } = await twice({
      components: {
        'envoy-gateway': { enabled: false },
        'gateway-proxy': { enabled: false },
        'gateway-class': { enabled: false },
      },
    });
    expect([reasonOf(second, 'Schedulable'), second.status.gateway.address]).toEqual(['Conflict', undefined]);
  });

  test('works beside it under other names, and a pool on both goes on one', async () => {
    const { world, second, cluster, pool } = await twice({
      gateway: { name: 'internal', className: 'internal' },
      components: { 'envoy-gateway': { enabled: false } },
    });
    expect([cluster, second].map((xr) => reasonOf(xr, 'Schedulable'))).toEqual(['Available', 'Available']);
    expect(pool.status.clusters).toMatchObject([
      { name: 'east', ready: true },
      { name: 'twin', ready: false },
    ]);
    world.delete(second);
    await world.settle();
    expect(
      world.workload.written('delete').filter((target) => !/[ /]internal(-traffic-limits)?$/.test(target)),
    ).toEqual([]);
  });
});

describe('deletionPolicy: Orphan', () => {
  async function orphaning() {
    const xrs = await serving();
    xrs.world.patch(xrs.cluster, { spec: { deletionPolicy: 'Orphan' } });
    await xrs.world.settle();
    expect(reasonOf(xrs.cluster, 'DeletionPolicyApplied')).toBe('Orphan');
    return xrs;
  }

  test.each([false, true])('leaves everything, and finishes (the cluster is gone: %s)', async (down) => {
    const { world, cluster } = await orphaning();
    world.workload.down = down;
    world.delete(cluster);
    await world.settle();
    expect([world.workload.written('delete'), leftOver(world).sort()]).toEqual([
      [],
      ['ModelRoute', 'ServingPool'],
    ]);
  });

  test('is not reported as applied while a route has not seen it', async () => {
    const { world, cluster, route } = await serving();
    world.pause(route);
    world.patch(cluster, { spec: { deletionPolicy: 'Orphan' } });
    await world.settle();
    expect([reasonOf(cluster, 'DeletionPolicyApplied'), messageOf(cluster, 'DeletionPolicyApplied')]).toEqual(
      ['ApplyingDeletionPolicy', expect.stringContaining(HTTP_ROUTE)],
    );
  });

  test('does not keep the HTTPRoute of a route that is deleted by itself', async () => {
    const { world, route } = await orphaning();
    world.delete(route);
    await world.settle();
    expect(world.workload.written('delete')).toEqual([HTTP_ROUTE]);
  });

  test('can be taken back', async () => {
    const { world, cluster } = await orphaning();
    world.patch(cluster, { spec: { deletionPolicy: null } });
    await world.settle();
    expect(reasonOf(cluster, 'DeletionPolicyApplied')).toBe('Delete');
    world.delete(cluster);
    await world.settle();
    expect(world.workload.written('delete')).toEqual(expect.arrayContaining([GATEWAY, POOL, HTTP_ROUTE]));
  });

  test('with adoptOrphans, renames a cluster, and upgrades no chart', async () => {
    const { world, cluster, route } = await serving({
      cluster: { deletionPolicy: 'Orphan', versions: { envoyGateway: 'v1.8.1' } },
    });
    const uids = () => [GATEWAY, POOL, HTTP_ROUTE].map((target) => world.workload.get(target).metadata.uid);
    const before = uids();
    world.delete(cluster);
    await world.settle();

    const renamed = world.apply(inferenceCluster('west'));
    await world.settle();
    expect(reasonOf(renamed, 'Schedulable')).toBe('Conflict');
    world.patch(renamed, { spec: { adoptOrphans: true } });
    await world.settle();
    expect([renamed.status.gateway.address, uids(), world.workload.written('delete')]).toEqual([
      ADDRESS,
      before,
      [],
    ]);
    expect(route.status.endpoints).toMatchObject([{ cluster: 'west', ready: true }]);
    expect(world.workload.get('HelmRelease envoy-gateway-system/envoy-gateway').spec.version).toBe('v1.8.1');

    world.patch(renamed, { spec: { adoptOrphans: null } });
    await world.settle();
    expect([reasonOf(renamed, 'Schedulable'), reasonOf(route, 'RoutesReady')]).toEqual([
      'Available',
      'Available',
    ]);
  });

  test("does not let a route adopt another XR's orphan", async () => {
    const world = worldForPools();
    const annotations = { [MARK]: 'Other.example.org ml/llama on gone' };
    world.workload.put({ ...theirs[HTTP_ROUTE], metadata: { name: 'llama', namespace: 'ml', annotations } });
    const { route } = await serving({ cluster: { adoptOrphans: true } }, world);
    expect(reasonOf(route, 'RoutesReady')).toBe('Conflict');
  });
});

test('nothing is adopted from a cluster whose teardown is still under way', async () => {
  const { world, cluster } = await serving();
  world.stuck.add('gateway');
  world.delete(cluster);
  const successor = world.apply(inferenceCluster('west', { adoptOrphans: true }));
  await world.settle();
  expect(reasonOf(successor, 'Schedulable')).toBe('Conflict');
});

test('an orphan that was deleted and made again by another is not adopted on an old snapshot', async () => {
  const { world, cluster } = await serving();
  const twin = world.apply(inferenceCluster('twin', { adoptOrphans: true }));
  await world.settle();
  const [twinStack] = world.store.filter(
    ({ kind, metadata }) => kind === 'ServingStack' && metadata.name.startsWith('twin'),
  );
  const snapshots = Object.values(world.resourcesOf(twinStack)).map((each) => [each, each.status]);
  world.pause(twinStack);
  world.delete(cluster);
  await world.settle();
  world.apply(inferenceCluster('north'));
  await world.settle();

  // A provider looks at a Ready Object only every ten minutes.
  for (const [resource, status] of snapshots) world.store.write(resource, { status });
  world.workload.log.length = 0;
  world.pause(twinStack, false);
  await world.settle();
  expect(world.workload.written('change')).toEqual([]);
  expect([reasonOf(twin, 'Schedulable'), messageOf(twin, 'Schedulable')]).toEqual([
    'Conflict',
    expect.stringContaining('on north'),
  ]);
});

test('a route that moves before its ownership is checked leaves nothing behind', async () => {
  const { world } = await serving();
  const route = world.apply(modelRoute('brief', 'gpus'));
  await world.reconcile(route);
  world.runControllers();
  expect(world.workload.get('HTTPRoute ml/brief')).toBeDefined();
  world.patch(route, { spec: { replicas: 0, drainSeconds: 0 } });
  await world.settle();
  expect(world.workload.get('HTTPRoute ml/brief')).toBeUndefined();
});

test.each([
  ['an upgrade from the release', (world) => world.use(underTest), released('v0.1.0')],
  ['a restore from a backup', (world) => world.restore(), underTest],
])('after %s all is marked, and nothing is ever a Conflict', async (_, disturb, start) => {
  const before = worldForPools();
  before.use(start);
  const { world, cluster, pool, route } = await serving({}, before);
  disturb(world);
  const seen = new Set();
  await world.settle(0, () =>
    [cluster, pool, route].forEach((xr) => xr.status?.conditions.forEach(({ reason }) => seen.add(reason))),
  );
  expect([...seen]).toContain('Available');
  expect([...seen]).not.toContain('Conflict');
  for (const target of [GATEWAY, POOL, HTTP_ROUTE]) expect(markOn(world, target)).toMatch(/ on east$/);
  expect(world.workload.written('delete')).toEqual([]);
});
