// A stack is deleted between its first look for a Gateway and the ownership check.
import { input, manifest, servingStack } from '../../../testkit/model/index.ts';
import { GATEWAY, leftOver, MARK, reasonOf, worldForPools, writersOf } from './support.ts';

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
