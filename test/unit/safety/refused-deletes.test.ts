// Crossplane remembers a delete that a Usage refused, and can replay it when the Usage goes.
import { chart, released, underTest } from '../../../testkit/model/index.ts';
import { stack as stackOf } from '../steps/support.ts';
import { GATEWAY, leftOver, POOL, SERVICE, serving, worldForPools } from './support.ts';

test.each([true, false])(
  "a refused delete of a stack (dry run: %s) does not fire when a tenant's pool goes",
  async (dryRun) => {
    const { world, stack, pool, route } = await serving();
    expect(world.delete(stack, { dryRun })).toBeDefined();
    world.delete(route);
    world.delete(pool);
    await world.settle();
    expect(world.workload.written('delete').sort()).toEqual(['HTTPRoute ml/llama', POOL, SERVICE]);
  },
);

test('nor when the pool only leaves the cluster', async () => {
  const { world, cluster, stack } = await serving();
  world.delete(stack, { dryRun: true });
  world.patch(cluster, { spec: { allowedNamespaces: [] } });
  await world.settle();
  expect(world.workload.get(POOL)).toBeUndefined();
  expect(world.workload.written('delete')).not.toContain(GATEWAY);
});

test('nor one that was refused before the upgrade', async () => {
  const before = worldForPools();
  before.use(released('v0.1.0'));
  const { world, stack, pool } = await serving({}, before);
  world.delete(stack, { dryRun: true });
  world.use(underTest);
  await world.settle();
  world.delete(pool);
  await world.settle();
  expect(world.workload.written('delete').sort()).toEqual([POOL, SERVICE]);
});

test('a refused delete of a Release does not fire when the chart that used it is switched off', async () => {
  const components = [chart('base'), chart('app', { dependsOn: ['base'] })];
  const { world, resources, edit } = await stackOf({}, { components });
  expect(world.delete(resources().base, { dryRun: true })).toBeDefined();
  await edit({ components: { app: { enabled: false } } });
  expect(world.workload.get('HelmRelease app/app')).toBeUndefined();
  expect(world.workload.written('delete')).not.toContain('HelmRelease base/base');
});

test("a refused delete of the user's own provider config does not fire when the cluster goes", async () => {
  const { world, cluster } = await serving({
    cluster: { secrets: undefined, providerConfigRef: { name: 'workload' } },
  });
  const config = {
    apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
    kind: 'ClusterProviderConfig',
    metadata: { name: 'workload' },
  };
  expect(world.delete(config, { dryRun: true })).toBeDefined();
  world.delete(cluster);
  await world.settle(600);
  expect(world.workload.get(GATEWAY)).toBeUndefined();
  expect(world.has(config)).toBe(true);
});

test('a deleted cluster still comes down whole, with its pools first', async () => {
  const { world, cluster } = await serving();
  world.delete(cluster);
  await world.settle();
  const deleted = world.workload.written('delete');
  expect(deleted.indexOf(POOL)).toBeGreaterThan(-1);
  expect(deleted.indexOf(POOL)).toBeLessThan(deleted.indexOf(GATEWAY));
  expect(leftOver(world).sort()).toEqual(['ModelRoute', 'ServingPool']);
});
