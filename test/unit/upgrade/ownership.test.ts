// What an earlier release or Modelplane has installed stays the XR's own, played on the model.
import {
  chart,
  composes,
  extensionCrds,
  gateways,
  inferenceCluster,
  input,
  kubeconfigSecret,
  manifest,
  released,
  secretsOf,
  underTest,
  World,
} from '../../../testkit/model/index.ts';
import { readManifests } from '../../../testkit/plane/configuration.ts';
import {
  besideAnother,
  GATEWAY,
  LOCK,
  MARK,
  messageOf,
  objectsOf,
  reasonOf,
  serving,
  stackOf,
  worldForPools,
  writersOf,
} from '../safety/support.ts';
import { ADDRESS } from '../steps/support.ts';

/** `changed` are the Helm releases that may get new values. */
async function expectUndisturbed(
  world: World,
  xrs: any[],
  upgrade: () => void,
  changed: string[] = [],
): Promise<void> {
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
  const written = world.workload.log.map(({ target }) => target);
  expect(written.filter((target) => target.startsWith('HelmRelease'))).toEqual(changed);
  const deleting = world.store.filter(({ spec }) => spec?.managementPolicies?.includes('*'));
  expect(deleting.length).toBeGreaterThan(8);
  expect(deleting.filter(({ metadata }) => !metadata.labels[LOCK])).toEqual([]);
}

test.each(['v0.1.0', 'v0.2.0'] as const)(
  'an upgrade from %s deletes nothing, changes no chart but for a certificate, and gives no Conflict',
  async (version) => {
    const world = worldForPools();
    world.use(released(version));
    world.apply(extensionCrds);
    const full = { crossplane: { compositionRef: { name: 'inference-cluster-full' } } };
    const { cluster, stack, pool, route } = await serving({ cluster: full }, world);
    const aiGateway = 'HelmRelease envoy-ai-gateway-system/ai-gateway';
    await expectUndisturbed(world, [cluster, stack, pool, route], () => world.use(underTest), [aiGateway]);
    expect(world.workload.get(aiGateway).spec.version).toBe('v0.7.0');
    expect(world.workload.get(GATEWAY).metadata.annotations[MARK]).toMatch(/ on east$/);
  },
);

test('the switch from Modelplane disturbs nothing', async () => {
  const example = (file: string): any[] => readManifests(`examples/modelplane-stack/${file}.yaml`);
  const { input: stackInput } = example('composition')[0].spec.pipeline.at(-1);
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
  const ours = await installed(stackInput);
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
  await expectUndisturbed(world, [xr], () => (world.pipelines.ServingStack = [stackInput]));
});

test('adoptOrphans takes nothing from a stack of v0.1.0 that was upgraded during an outage', async () => {
  const world = worldForPools();
  const settings = manifest('ConfigMap', 'settings', 'default');
  const components = [chart('cache'), { name: 'settings', manifests: [settings] }];
  world.pipelines.ServingStack = [input('Stack', { components })];
  world.use(released('v0.1.0'));
  const east = world.apply(inferenceCluster('east'));
  await world.settle();
  world.workload.down = true;
  world.use(underTest);
  await world.settle();

  // The cluster is back, and the providers are still backing off from the old stack's resources.
  const backingOff = Object.values(objectsOf(world, east)).filter(({ spec }) => spec.forProvider);
  world.pause(stackOf(world, east));
  for (const each of backingOff) world.pause(each);
  world.workload.down = false;
  world.workload.log.length = 0;
  const north = world.apply(inferenceCluster('north', { adoptOrphans: true }));
  await world.settle();
  expect(world.workload.log.filter(({ target }) => !target.startsWith('Namespace'))).toEqual([]);
  expect(messageOf(north, 'ComponentsReady')).toMatch(/waits for \w+ default\/east-\S+, which may own it/);

  for (const each of [stackOf(world, east), ...backingOff]) world.pause(each, false);
  await world.settle(600);
  expect([east, north].map((xr) => reasonOf(xr, 'Schedulable'))).toEqual(['Available', 'Conflict']);
  expect(writersOf(world, 'ConfigMap default/settings')).toEqual(['east']);
});

describe('an Object that is dropped in the outage in which it was upgraded', () => {
  const SETTINGS = 'ConfigMap default/settings';
  const extraComponents = [{ name: 'settings', manifests: [manifest('ConfigMap', 'settings', 'default')] }];

  async function dropped() {
    const world = worldForPools();
    world.use(released());
    const east = world.apply(inferenceCluster('east', { extraComponents }));
    await world.settle();
    const old = objectsOf(world, east).settings;
    world.workload.down = true;
    world.use(underTest);
    await world.settle();
    world.patch(east, { spec: { extraComponents: null } });
    await world.settle();
    expect(old.metadata.deletionTimestamp).toBeDefined();
    return { world, old };
  }

  test('does not delete what its successor makes', async () => {
    const { world, old } = await dropped();
    world.workload.down = false;
    // It deletes its target, and the provider's backoff then delays its last look.
    world.control(old);
    world.store.addFinalizer(old, 'example.org/delay');
    world.apply(inferenceCluster('north', { extraComponents, ...besideAnother('north') }));
    await world.settle();
    await world.settle(600);
    world.store.removeFinalizer(old, 'example.org/delay');
    await world.settle(600);
    expect(world.workload.written('delete')).toEqual([SETTINGS]);
    expect(world.workload.get(SETTINGS).metadata.annotations[MARK]).toMatch(/ on north$/);
  });

  test('holds up another cluster for no more than two minutes', async () => {
    const { world } = await dropped();
    const west = world.addCluster('west');
    world.apply(inferenceCluster('west', { extraComponents, secrets: secretsOf('west') }));
    await world.settle();
    await world.settle(120);
    expect(west.get(SETTINGS)).toBeDefined();
  });
});
