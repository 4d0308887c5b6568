// A backup is restored in parts, while Crossplane runs.
import {
  conditionOf,
  crdOf,
  inferenceCluster,
  modelRoute,
  released,
  secretsOf,
  servingPool,
  startServing,
  underTest,
  type World,
} from '../../../testkit/model/index.ts';
import { placedOn } from '../steps/fleet.ts';
import { HTTP_ROUTE, messageOf, objectsOf, reasonOf, serving, worldForPools } from './support.ts';

const XRS = ['ModelRoute', 'ServingPool', 'ServingStack', 'InferenceCluster'];
const COMPOSED = ['Object', 'Release', 'Usage', 'ProviderConfig', 'ClusterProviderConfig'];

/** The routes are on east, and placed anew they would all go to west. East's chart is not at the default version. */
async function fleet() {
  const world = worldForPools();
  const west = world.addCluster('west');
  west.put(crdOf('InferencePool', 'inference.networking.k8s.io'));
  for (const workload of [world.workload, west]) startServing(workload, 'gpus');
  const { cluster, pool, route } = await serving(
    { cluster: { versions: { envoyGateway: 'v1.9.0' } } },
    world,
  );
  const routes = [route, world.apply(modelRoute('qwen', 'gpus', { failoverAfterSeconds: 30 }))];
  await world.settle();
  world.patch(cluster, { spec: { scheduling: 'Cordoned', versions: null } });
  const other = world.apply(inferenceCluster('west', { secrets: secretsOf('west') }));
  await world.settle();
  return { world, routes, xrs: [...routes, pool, cluster, other] };
}

const writesOf = (world: World) => [...world.clusters.values()].map(({ log }) => log.length);

/** Brings back each kind a minute after the one before it, and then all the rest. */
async function restoreByKind(world: World, kinds: string[]): Promise<void> {
  const backup = world.loseControlPlane();
  for (const kind of ['Secret', ...kinds]) {
    const objects = [...backup.keys()].filter((each) => each.kind === kind);
    world.restoreSome(backup, objects);
    await world.settle();
    await world.settle(60);
  }
  world.restoreSome(backup, [...backup.keys()]);
  await world.settle();
  await world.settle(600);
}

test.each([
  ['the XRs first', [...XRS, ...COMPOSED]],
  ['the XRs last, and routes before their clusters', [...COMPOSED, ...XRS]],
  ['the Objects last', [...XRS.toReversed(), ...COMPOSED.toReversed()]],
  ['the Releases last', ['Object', 'Usage', 'ProviderConfig', 'ClusterProviderConfig', ...XRS]],
  ['the pool last', [...COMPOSED, 'InferenceCluster', 'ServingStack', 'ModelRoute']],
])('with %s, nothing moves, and all can be deleted afterwards', async (_, kinds) => {
  const { world, routes, xrs } = await fleet();
  const [ids, writes] = [[...world.objects.keys()].sort(), writesOf(world)];
  await restoreByKind(world, kinds);
  expect([[...world.objects.keys()].sort(), writesOf(world)]).toEqual([ids, writes]);
  expect(routes.map(placedOn)).toEqual([['east'], ['east']]);
  expect(xrs.map((xr) => reasonOf(xr, 'Ready'))).toEqual(xrs.map(() => 'Available'));

  for (const xr of xrs) world.delete(xr);
  await world.settle();
  await world.settle(1000);
  expect(world.store.filter(({ metadata }) => !['workload', 'west'].includes(metadata.name))).toEqual([]);
  const live = [...world.clusters.values()].flatMap((each) => each.all().map(({ kind }) => kind));
  expect(live.filter((kind) => ['HTTPRoute', 'Gateway', 'HelmRelease'].includes(kind))).toEqual([]);
});

test('an XR names what it waits for, and goes on without it after half an hour', async () => {
  const { world, route } = await serving();
  const lost = world.resourcesOf(route)['route-east'];
  const backup = world.loseControlPlane();
  const rest = [...backup.keys()].filter((each) => each !== lost);
  world.restoreSome(backup, rest);
  await world.settle();
  await world.settle(1700);
  expect(reasonOf(route, 'RoutesReady')).toBe('Restoring');
  expect(messageOf(route, 'RoutesReady')).toContain(`back too: Object ${lost.metadata.name}.`);

  await world.settle(100);
  expect([reasonOf(route, 'Ready'), placedOn(route)]).toEqual(['Available', ['east']]);
  expect(world.workload.written('delete')).toEqual([]);
});

test('what a restored XR no longer wants is deleted, and not forgotten', async () => {
  const { world, cluster, route } = await serving();
  world.patch(cluster, { spec: { allowedNamespaces: ['other'] } });
  world.restore();
  await world.settle();
  expect([world.workload.get(HTTP_ROUTE), world.resourcesOf(route)]).toEqual([undefined, {}]);
  expect(
    world.store.filter(({ kind, metadata }) => kind === 'Object' && metadata.namespace === 'ml'),
  ).toEqual([]);
});

test('what it no longer wants is deleted also if its wait runs out', async () => {
  const { world, cluster, route } = await serving();
  const backup = world.loseControlPlane();
  world.restoreSome(
    backup,
    [...backup.keys()].filter((each) => each !== cluster),
  );
  await world.settle();
  expect(reasonOf(route, 'RoutesReady')).toBe('Restoring');
  await world.settle(1900);
  await world.settle(60);
  expect(world.workload.get(HTTP_ROUTE)).toBeUndefined();
});

test('of two routes for one model, the one that was older stays so, whichever is restored first', async () => {
  const { world, route } = await serving();
  const twin = world.apply(modelRoute('twin', 'gpus', { modelName: 'llama' }));
  await world.settle(60);
  const backup = world.loseControlPlane();
  world.restoreSome(backup, [twin]);
  await world.settle(60);
  world.restoreSome(backup, [...backup.keys()]);
  await world.settle();
  await world.settle(60);
  const reasons = [route, twin].map((each) => reasonOf(each, 'ReplicasScheduled'));
  expect([reasons, placedOn(twin)]).toEqual([['Scheduled', 'DuplicateModel'], []]);
});

test('a component that was switched off just before the backup is removed, and not forgotten', async () => {
  const { world, cluster, stack } = await serving();
  world.patch(cluster, { spec: { components: { 'gateway-proxy': { enabled: false } } } });
  await world.reconcile(cluster);
  const object = world.resourcesOf(stack)['gateway-proxy'];
  for (let passes = 0; passes < 10 && world.has(object); passes++) {
    // The backup is taken at each stage of the removal in turn.
    const restored = world.fork();
    restored.restore();
    await restored.settle();
    const ownerless = restored.store.filter(
      ({ metadata }) => metadata.name.startsWith('east-') && !metadata.ownerReferences,
    );
    expect([restored.has(object), ownerless]).toEqual([false, []]);
    await world.round();
  }
  expect(world.has(object)).toBe(false);
});

test('a new XR whose first resources could not be created does not wait for them', async () => {
  const { world } = await serving();
  const pool = world.apply(servingPool('more'));
  await world.reconcile(pool);
  const composed = Object.values(world.resourcesOf(pool));
  expect(composed).not.toEqual([]);
  for (const each of composed) world.store.remove(each);
  world.loseStatus(pool);
  await world.settle();
  expect(conditionOf(pool, 'Ready').status).toBe('True');
});

describe("the Gateway's observer", () => {
  const observersIn = (world: World) =>
    world.store
      .filter(({ metadata }) => metadata.name.includes('gateway-observer'))
      .map(({ metadata: { name, uid } }) => ({ name, uid }));

  test("has a name that does not depend on the XR's UID", async () => {
    const { world, cluster } = await serving();
    expect(objectsOf(world, cluster)['gateway-observer'].metadata.name).toBe(
      'east-serving-stack-fc1fc-gateway-observer-09ff1817',
    );
  });

  test('keeps the name that Crossplane gave it under the release, through an upgrade and a restore', async () => {
    const world = worldForPools();
    world.use(released());
    await serving({}, world);
    const before = observersIn(world);
    world.use(underTest);
    await world.settle(60);
    expect([before.length, observersIn(world)]).toEqual([1, before]);

    await restoreByKind(world, XRS);
    expect(observersIn(world).map(({ name }) => name)).toEqual([before[0].name]);
  });
});

test("a route keeps its health check while the provider has not seen its pool's Service again", async () => {
  const { world } = await fleet();
  const writes = writesOf(world);
  world.providers.frozen.add('headless-service-east');
  await restoreByKind(world, [...COMPOSED, ...XRS]);
  expect(writesOf(world)).toEqual(writes);
});
