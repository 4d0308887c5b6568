// What an earlier release or Modelplane has installed stays the XR's own, played on the model.
import {
  composes,
  extensionCrds,
  gateways,
  kubeconfigSecret,
  released,
  underTest,
  World,
} from '../../../testkit/model/index.ts';
import { readManifests } from '../../../testkit/plane/configuration.ts';
import { GATEWAY, LOCK, MARK, reasonOf, serving, worldForPools } from '../safety/support.ts';
import { ADDRESS } from '../steps/support.ts';

async function expectUndisturbed(world: World, xrs: any[], upgrade: () => void): Promise<void> {
  expect(world.workload.all().filter(({ kind }) => kind === 'HelmRelease')).toHaveLength(8);
  world.workload.log.length = 0;
  const versions = xrs.map((xr) => world.record(xr));
  upgrade();
  await world.settle();
  await world.settle(1000);

  const reasons = versions.flat().flatMap(({ status }) => status.conditions.map(({ reason }) => reason));
  expect(reasons).not.toContain('Conflict');
  expect(xrs.map((xr) => reasonOf(xr, 'Ready'))).toEqual(xrs.map(() => 'Available'));
  expect(world.workload.written('delete')).toEqual([]);
  expect(world.workload.log.filter(({ target }) => target.startsWith('HelmRelease'))).toEqual([]);
  const deleting = world.store.filter(({ spec }) => spec?.managementPolicies?.includes('*'));
  expect(deleting.length).toBeGreaterThan(8);
  expect(deleting.filter(({ metadata }) => !metadata.labels[LOCK])).toEqual([]);
}

test.each(['v0.1.0', 'v0.2.0'] as const)(
  'an upgrade from %s deletes nothing, upgrades no chart and gives no Conflict',
  async (version) => {
    const world = worldForPools();
    world.use(released(version));
    world.apply(extensionCrds);
    const full = { crossplane: { compositionRef: { name: 'inference-cluster-full' } } };
    const { cluster, stack, pool, route } = await serving({ cluster: full }, world);
    await expectUndisturbed(world, [cluster, stack, pool, route], () => world.use(underTest));
    expect(world.workload.get(GATEWAY).metadata.annotations[MARK]).toMatch(/ on east$/);
  },
);

test('so does the switch from Modelplane', async () => {
  const example = (file: string): any[] => readManifests(`examples/modelplane-stack/${file}.yaml`);
  const { input } = example('composition')[0].spec.pipeline.at(-1);
  async function installed(step) {
    const world = new World();
    world.providers.gateway = gateways.serving(ADDRESS);
    world.pipelines.ServingStack = [step];
    for (const each of [
      ...example('required'),
      kubeconfigSecret('workload', 'workload', 'modelplane-system'),
    ])
      world.apply(each);
    const xr = world.apply({ ...example('xr')[0], status: undefined });
    await world.settle();
    return { world, xr };
  }

  // The example has Modelplane's keys and names. Its specs are cut down, so they come from a stack of our own.
  const ours = await installed(input);
  const theirs = example('observed')
    .filter(({ kind }) => kind !== 'Usage')
    .map(({ apiVersion, kind, metadata }) => {
      const key = metadata.annotations['crossplane.io/composition-resource-name'];
      const { spec } = structuredClone(ours.world.resourcesOf(ours.xr)[key]);
      delete spec.forProvider?.manifest?.metadata.annotations?.[MARK];
      if (spec.providerConfigRef) spec.providerConfigRef.name = 'east-cluster';
      return [key, { apiVersion, kind, metadata, spec }];
    });
  const { world, xr } = await installed(composes(Object.fromEntries(theirs)));
  await expectUndisturbed(world, [xr], () => (world.pipelines.ServingStack = [input]));
});
