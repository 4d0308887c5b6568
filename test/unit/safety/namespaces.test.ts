// A tenant's namespace is deleted with its pools and routes in it.
import { conditionOf } from '../../../testkit/model/index.ts';
import { HTTP_ROUTE, leftOver, POOL, SERVICE, serving } from './support.ts';

const KINDS = ['ProviderConfigUsage', 'Object', 'Usage', 'ModelRoute', 'ServingPool'];
const ORDERS = KINDS.flatMap((first) =>
  KINDS.flatMap((second) => (first === second ? [] : [[first, second]])),
);

test.each(ORDERS)(
  'its objects leave the workload cluster if each %s goes first, and then each %s',
  async (...kinds) => {
    const { world, cluster } = await serving();
    world.deleteNamespace('ml', kinds);
    await world.settle();
    expect(world.workload.written('delete').sort()).toEqual([HTTP_ROUTE, POOL, SERVICE]);
    expect(world.store.isTerminating('ml')).toBe(false);

    world.delete(cluster);
    await world.settle();
    await world.settle(1000);
    expect(leftOver(world)).toEqual([]);
  },
);

test('they also leave if the XRs are deleted in the foreground just then, as Argo CD does', async () => {
  const { world, pool, route } = await serving();
  world.deleteNamespace('ml', ['Usage']);
  for (const xr of [pool, route]) world.delete(xr, { propagation: 'Foreground' });
  await world.settle();
  expect(world.workload.written('delete').sort()).toEqual([HTTP_ROUTE, POOL, SERVICE]);
  expect(world.store.isTerminating('ml')).toBe(false);
});

test('the deletion waits for a workload cluster that does not answer, and then ends', async () => {
  const { world } = await serving();
  world.workload.down = true;
  world.deleteNamespace('ml');
  await world.settle();
  expect(world.store.isTerminating('ml')).toBe(true);

  world.workload.down = false;
  await world.settle(60);
  expect([world.workload.get(HTTP_ROUTE), world.store.isTerminating('ml')]).toEqual([undefined, false]);
});

test('without the admission policy it hangs, as on a real control plane', async () => {
  const { world, route } = await serving();
  const object = world.resourcesOf(route)['route-east'];
  world.hasNamespacePolicy = false;
  world.deleteNamespace('ml');
  await world.settle();
  await world.settle(1000);
  expect(conditionOf(object, 'Synced').message).toContain('cannot apply ProviderConfigUsage');
  expect([world.has(object), world.workload.written('delete')]).toEqual([true, []]);
});
