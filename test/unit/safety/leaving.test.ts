// An Object creates its target just as the function withdraws Create, and is then no longer wanted.
import { readFileSync } from 'node:fs';
import { conditionOf, GATEWAY_API_CRDS, servingStack } from '../../../testkit/model/index.ts';
import { besideWest, selecting, SERVICE, worldForPools, writersOf } from './support.ts';

/** After an outage, the function withdraws Create while the provider syncs the Object with the policies that it had. */
async function createAsCreateIsWithdrawn(world, xr, object, workload) {
  workload.down = true;
  world.control(object);
  workload.down = false;
  const { transport } = world;
  world.transport = (request, now) => {
    world.transport = transport;
    world.control(object);
    return transport(request, now);
  };
  await world.reconcile(xr);
  expect(object.spec.managementPolicies).toEqual(['Observe']);
}

describe("a stack's second Gateway that is removed", () => {
  const SECOND = 'Gateway edge/second';
  const second = {
    apiVersion: 'gateway.networking.k8s.io/v1',
    kind: 'Gateway',
    metadata: { name: 'second', namespace: 'edge' },
    spec: {},
  };

  async function created() {
    const world = worldForPools();
    const stack = world.apply(servingStack());
    await world.settle();
    world.patch(stack, { spec: { extraComponents: [{ name: 'second', manifests: [second] }] } });
    await world.reconcile(stack);
    const object = world.resourcesOf(stack).second;
    world.control(object);
    await world.reconcile(stack);
    await createAsCreateIsWithdrawn(world, stack, object, world.workload);
    expect(world.workload.get(SECOND)).toBeDefined();
    const remove = (spec = {}) => {
      world.patch(stack, { spec: { extraComponents: null, ...spec } });
      return world.settle();
    };
    return { world, object, remove };
  }

  test('is deleted', async () => {
    const { world, object, remove } = await created();
    await remove();
    expect([world.has(object), !!world.workload.get(SECOND)]).toEqual([false, false]);
  });

  test.each([
    ['and its Object has yet to look', { wasSeen: false, isMissed: false }],
    ['before its Object saw it', { wasSeen: false, isMissed: true }],
    ['after its Object saw it', { wasSeen: true, isMissed: true }],
  ])('is not made again if it went %s', async (_, { wasSeen, isMissed }) => {
    const { world, object, remove } = await created();
    if (wasSeen) world.control(object);
    world.workload.delete(world.workload.get(SECOND));
    if (isMissed) world.control(object);
    world.workload.log.length = 0;
    await remove();
    expect([world.has(object), writersOf(world, SECOND)]).toEqual([false, []]);
  });

  test('is waited for while its CRD is gone, until that is installed again', async () => {
    const { world, object, remove } = await created();
    world.workload.delete(world.workload.get(SECOND));
    for (const crd of GATEWAY_API_CRDS) world.workload.delete(world.workload.read(crd));
    await remove();
    expect(conditionOf(object, 'Synced').message).toContain('no matches for kind');
    expect(world.has(object)).toBe(true);

    world.workload.put(...GATEWAY_API_CRDS);
    await world.settle(1000);
    expect(world.has(object)).toBe(false);
  });

  test('is not waited for under deletionPolicy: Orphan, as the cluster may be gone', async () => {
    const { world, object, remove } = await created();
    world.workload.down = true;
    await remove({ deletionPolicy: 'Orphan' });
    expect(world.has(object)).toBe(false);
  });
});

describe("a pool's Service on a cluster, when the move there is called off", () => {
  const KEY = 'headless-service-west';

  async function created({ afterStranger = false } = {}) {
    const { world, west, pool, cluster } = await besideWest();
    const { apiVersion, kind, metadata } = world.workload.get(SERVICE);
    const strangers = { apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace } };
    // The old Object cannot finish its deletion, so the new one looks before it creates.
    world.workload.down = true;
    world.providers.frozen.add(KEY);
    world.patch(pool, { spec: selecting('a100') });
    await world.settle();
    world.providers.frozen.clear();
    const object = world.resourcesOf(pool)[KEY];
    if (afterStranger) {
      west.put(strangers);
      world.control(object);
      await world.reconcile(pool);
      west.delete(west.get(SERVICE));
    }
    world.control(object);
    await world.reconcile(pool);
    await createAsCreateIsWithdrawn(world, pool, object, west);
    expect(west.get(SERVICE)).toBeDefined();

    /** Both clusters answer in the end. */
    async function callOff() {
      west.log.length = 0;
      world.patch(pool, { spec: selecting('h100') });
      await world.settle();
      west.down = world.workload.down = false;
      await world.settle(1000);
      const actions = west.log.filter(({ by }) => by?.key === KEY).map(({ action }) => action);
      return { hasGone: !world.has(object), actions };
    }
    return { world, west, pool, cluster, object, strangers, callOff };
  }

  describe.each([
    ['answers', false],
    ['is out of reach', true],
  ])('while that cluster %s,', (_, down) => {
    test.each([
      ['has no snapshot', false],
      ["still has the snapshot of a stranger's Service", true],
    ])('is deleted if its Object %s', async (_, afterStranger) => {
      const { west, callOff } = await created({ afterStranger });
      west.down = down;
      expect(await callOff()).toEqual({ hasGone: true, actions: ['delete'] });
    });

    test('is not made again if it went after its Object saw it', async () => {
      const { world, west, object, callOff } = await created();
      world.control(object);
      west.delete(west.get(SERVICE));
      west.down = down;
      world.control(object);
      expect(await callOff()).toEqual({ hasGone: true, actions: [] });
    });
  });

  test("leaves a stranger's in its place alone, and goes although the cluster refuses the dry run", async () => {
    const { west, strangers, callOff } = await created();
    west.delete(west.get(SERVICE));
    west.put(strangers);
    west.refuses = ({ kind }) => (kind === 'Service' ? 'spec.clusterIP may not change' : undefined);
    expect(await callOff()).toEqual({ hasGone: true, actions: [] });
  });

  test('is no longer waited for after the patch of abandon-cluster.sh', async () => {
    const { world, west, pool, cluster, object } = await created();
    west.down = true;
    world.patch(pool, { spec: selecting('h100') });
    world.delete(cluster);
    await world.settle(1000);
    expect(world.has(object)).toBe(true);

    const script = readFileSync('examples/operations/abandon-cluster.sh', 'utf8');
    world.patch(object, JSON.parse(/'([^']*"managementPolicies"[^']*)'/.exec(script)[1]));
    await world.settle(1000);
    expect(world.has(object)).toBe(false);
  });
});
