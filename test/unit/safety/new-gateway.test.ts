// A Gateway is no longer wanted, at some point between its Object's first look and the ownership check.
import { input, manifest, servingStack } from '../../../testkit/model/index.ts';
import {
  GATEWAY,
  leftOver,
  MARK,
  reasonOf,
  reconcileWhileSyncing,
  worldForPools,
  writersOf,
} from './support.ts';

describe('a stack that is deleted before its Gateway has passed the check', () => {
  const theirs = {
    apiVersion: 'gateway.networking.k8s.io/v1',
    kind: 'Gateway',
    metadata: {
      name: 'inference-gateway',
      namespace: 'serving-system',
      annotations: { [MARK]: 'Other.example.org default/other on elsewhere' },
    },
    spec: {},
  };
  const policiesOf = (world, stack) => world.resourcesOf(stack).gateway?.spec.managementPolicies;

  /** Stops as soon as the Gateway's Object has been given this policy, before the provider has seen that. */
  async function untilGatewayMay(policy, world = worldForPools(), spec = {}) {
    const stack = world.apply(servingStack(spec));
    for (let round = 0; round < 20 && !policiesOf(world, stack)?.includes(policy); round++) {
      world.runControllers();
      await world.reconcile(stack);
    }
    expect(policiesOf(world, stack)).toContain(policy);
    return { world, stack };
  }

  async function deleteWhole(world, stack) {
    world.delete(stack);
    await world.settle();
    await world.settle(1000);
    expect(leftOver(world)).toEqual([]);
  }

  test('deletes the Gateway that it has just created, and its deletion ends', async () => {
    const { world, stack } = await untilGatewayMay('Create');
    world.runControllers();
    await deleteWhole(world, stack);
    expect(['create', 'delete'].map((action) => world.workload.written(action).includes(GATEWAY))).toEqual([
      true,
      true,
    ]);
  });

  test("leaves another's Gateway that was there before", async () => {
    const before = worldForPools();
    before.workload.put(manifest('Namespace', 'serving-system'), theirs);
    const { world, stack } = await untilGatewayMay('Observe', before);
    world.runControllers();
    await deleteWhole(world, stack);
    expect(writersOf(world, GATEWAY)).toEqual([]);
  });

  test("leaves another's Gateway that came after its look, once it has seen it", async () => {
    const { world, stack } = await untilGatewayMay('Create');
    world.workload.put(theirs);
    await world.settle();
    expect(reasonOf(stack, 'ComponentsReady')).toBe('Conflict');
    await deleteWhole(world, stack);
    expect(writersOf(world, GATEWAY)).toEqual([]);
  });

  test("leaves another's Gateway that came while the cluster was out of reach", async () => {
    const { world, stack } = await untilGatewayMay('Create');
    world.workload.down = true;
    await world.settle();
    world.workload.put(theirs);
    world.delete(stack);
    await world.settle();
    world.workload.down = false;
    await deleteWhole(world, stack);
    expect(writersOf(world, GATEWAY)).toEqual([]);
  });

  test('looks again if its provider config has changed', async () => {
    const { world, stack } = await untilGatewayMay('Create');
    const gateway = world.resourcesOf(stack).gateway;
    world.patch(gateway, { spec: { providerConfigRef: { kind: 'ClusterProviderConfig', name: 'gone' } } });
    await world.reconcile(stack);
    expect(policiesOf(world, stack)).toEqual(['Observe']);
  });

  test.each([
    ['deletionPolicy: Orphan', { deletionPolicy: 'Orphan' }, []],
    ['orphan: true', {}, [{ name: 'gateway', orphan: true }]],
  ])('leaves the Gateway under %s', async (_, spec, components) => {
    const before = worldForPools();
    before.pipelines.ServingStack = [input('Stack', { components })];
    const { world, stack } = await untilGatewayMay('Create', before, spec);
    world.runControllers();
    world.delete(stack);
    await world.settle();
    expect(world.workload.get(GATEWAY)).toBeDefined();
  });

  test('reports no failure for having found no Gateway', async () => {
    const world = worldForPools();
    const stack = world.apply(servingStack());
    const reasons = new Set();
    await world.settle(0, () => reasons.add(reasonOf(stack, 'GatewayReady')));
    expect([...reasons]).toEqual(['WaitingForDependencies', 'WaitingForController', 'Available']);
  });
});

describe('a second Gateway that is removed just after its Object created it and lost Create', () => {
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

    world.workload.down = true;
    world.control(object);
    world.workload.down = false;
    await reconcileWhileSyncing(world, stack, object);
    expect([object.spec.managementPolicies, !!world.workload.get(SECOND)]).toEqual([['Observe'], true]);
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

  test('is not made again if it has gone', async () => {
    const { world, object, remove } = await created();
    world.workload.delete(world.workload.get(SECOND));
    world.workload.log.length = 0;
    await remove();
    expect([world.has(object), writersOf(world, SECOND)]).toEqual([false, []]);
  });

  test('is not waited for under deletionPolicy: Orphan, as the cluster may be gone', async () => {
    const { world, object, remove } = await created();
    world.workload.down = true;
    await remove({ deletionPolicy: 'Orphan' });
    expect(world.has(object)).toBe(false);
  });
});
