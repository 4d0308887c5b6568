// Something happens between a provider's look at an object and the ownership check that goes by that look.
import {
  ENVOY_GATEWAY_CRDS,
  helmReleaseOf,
  inferenceCluster,
  input,
  manifest,
  released,
  secretsOf,
  underTest,
} from '../../../testkit/model/index.ts';
import { GATEWAY, leftOver, MARK, messageOf, POOL, reasonOf, serving, worldForPools } from './support.ts';

const TAKEOVER = 'servingstack.fn.crossplane.io/takeover';
const isForTakeover = ({ matchLabels }) => matchLabels?.labels[TAKEOVER] !== undefined;

const stackOf = (world, cluster) => world.resourcesOf(cluster)['serving-stack'];
const objectsOf = (world, cluster) => world.resourcesOf(stackOf(world, cluster) ?? cluster);

/** The XRs that have written to a target on the workload cluster, or for a pool the keys of its Objects. */
const writersOf = (world, target) => [
  ...new Set(
    world.workload.log
      .filter((each) => each.by && each.target === target)
      .map(({ by }) => by.xr.composer?.name ?? by.key),
  ),
];

const besideAnother = (name) => ({
  gateway: { name, className: name },
  components: { 'envoy-gateway': { enabled: false } },
});

describe('an XR that is deleted just after its Object has looked for the Gateway', () => {
  async function untilGatewayIsComposed(world, spec = {}) {
    const cluster = world.apply(inferenceCluster('east', spec));
    for (let round = 0; round < 20 && !objectsOf(world, cluster).gateway; round++) await world.round();
    expect(objectsOf(world, cluster).gateway.spec.managementPolicies).toEqual(['Observe', 'Create']);
    return cluster;
  }

  async function deleteAtOnce(world, cluster) {
    world.pause(stackOf(world, cluster));
    world.delete(cluster);
    world.control(cluster);
    await world.reconcile(cluster);
    world.runControllers();
    world.pause(stackOf(world, cluster), false);
    await world.settle();
    await world.settle(1000);
  }

  test('deletes the Gateway that it has created, and its deletion ends', async () => {
    const world = worldForPools();
    const cluster = await untilGatewayIsComposed(world);
    expect(world.workload.get(GATEWAY)).toBeDefined();
    await deleteAtOnce(world, cluster);
    expect([world.workload.get(GATEWAY), leftOver(world)]).toEqual([undefined, []]);
  });

  test("leaves a Gateway that is another's", async () => {
    const world = worldForPools();
    const theirs = manifest('Gateway', 'inference-gateway', 'serving-system');
    theirs.metadata['annotations'] = { [MARK]: 'Other.example.org default/other on elsewhere' };
    world.workload.put(manifest('Namespace', 'serving-system'), {
      ...theirs,
      apiVersion: 'gateway.networking.k8s.io/v1',
      spec: {},
    });
    await deleteAtOnce(world, await untilGatewayIsComposed(world));
    expect([writersOf(world, GATEWAY), leftOver(world)]).toEqual([[], []]);
  });

  test.each([
    ['deletionPolicy: Orphan', { deletionPolicy: 'Orphan' }, []],
    ['orphan: true', {}, [{ name: 'gateway', orphan: true }]],
  ])('leaves the Gateway under %s', async (_, spec, components) => {
    const world = worldForPools();
    world.pipelines.ServingStack = [input('Stack', { components })];
    await deleteAtOnce(world, await untilGatewayIsComposed(world, spec));
    expect(world.workload.get(GATEWAY).metadata.ownerReferences).toBeUndefined();
  });

  test("never deletes in the foreground a class that it took over, which may own others' proxies", async () => {
    const world = worldForPools();
    world.workload.put({
      ...manifest('GatewayClass', 'envoy'),
      apiVersion: 'gateway.networking.k8s.io/v1',
      spec: {},
    });
    const cluster = await untilGatewayIsComposed(world, { gateway: { className: 'envoy' } });
    expect(objectsOf(world, cluster)['gateway-class'].spec.forProvider.deletionPropagationPolicy).toBe(
      'Background',
    );
  });

  test('once the check is passed, nothing ties the Gateway to its class', async () => {
    const { world, cluster } = await serving();
    expect([
      world.workload.get(GATEWAY).metadata.ownerReferences,
      objectsOf(world, cluster)['gateway-class'].spec.forProvider.deletionPropagationPolicy,
    ]).toEqual([undefined, 'Background']);
  });
});

describe('of two that would take over one object in the same moment, only one writes to it', () => {
  const CLAIM = 'ConfigMap default/helm-release.envoy-gateway-system.envoy-gateway';

  async function orphaned() {
    const { world, cluster } = await serving({ cluster: { deletionPolicy: 'Orphan' } });
    world.delete(cluster);
    await world.settle();
    world.workload.log.length = 0;
    return world;
  }

  test("an orphaned stack's", async () => {
    const world = await orphaned();
    const clusters = ['west', 'north'].map((name) =>
      world.apply(inferenceCluster(name, { adoptOrphans: true })),
    );
    await world.settle();
    expect([CLAIM, GATEWAY].map((target) => writersOf(world, target))).toEqual([['west'], ['west']]);
    expect(clusters.map((xr) => reasonOf(xr, 'Schedulable'))).toEqual(['Available', 'Conflict']);
    expect(messageOf(clusters[1], 'Schedulable')).toContain('on west');
  });

  test('if both announce it before either sees the other, the later name withdraws', async () => {
    const world = await orphaned();
    const clusters = ['west', 'north'].map((name) =>
      world.apply(inferenceCluster(name, { adoptOrphans: true })),
    );
    // Crossplane's cache is behind.
    world.answer = (found, selector) => (isForTakeover(selector) ? [] : found);
    await world.settle();
    const announced = clusters.map(
      (xr) => objectsOf(world, xr)['envoy-gateway-claim'].metadata.labels[TAKEOVER],
    );
    expect([announced, writersOf(world, CLAIM)]).toEqual([[expect.any(String), announced[0]], []]);
    world.answer = (found) => found;
    await world.settle();
    expect(writersOf(world, CLAIM)).toEqual(['north']);
  });

  test("an orphaned pool's", async () => {
    const world = await orphaned();
    for (const name of ['west', 'north'])
      world.apply(inferenceCluster(name, { adoptOrphans: true, ...besideAnother(name) }));
    await world.settle();
    expect(writersOf(world, POOL)).toEqual(['pool-north']);
  });

  test('one with no mark', async () => {
    const world = worldForPools();
    const settings = manifest('ConfigMap', 'settings', 'default');
    world.workload.put(settings, ...ENVOY_GATEWAY_CRDS);
    const extraComponents = [{ name: 'settings', manifests: [settings] }];
    for (const name of ['west', 'north'])
      world.apply(inferenceCluster(name, { extraComponents, ...besideAnother(name) }));
    await world.settle();
    expect(writersOf(world, 'ConfigMap default/settings')).toEqual(['west']);
  });

  test('also if the second comes later, with a snapshot from before the first wrote', async () => {
    const world = await orphaned();
    const late = world.apply(inferenceCluster('north'));
    await world.settle();
    const claim = objectsOf(world, late)['envoy-gateway-claim'];
    const { status } = claim;
    world.pause(stackOf(world, late));
    world.apply(inferenceCluster('west', { adoptOrphans: true }));
    world.patch(late, { spec: { adoptOrphans: true } });
    await world.settle();

    // A provider looks at a Ready Object only every ten minutes.
    world.providers.eager = false;
    world.store.write(claim, { status });
    world.pause(stackOf(world, late), false);
    await world.settle();
    expect(writersOf(world, CLAIM)).toEqual(['west']);
  });
});

test('a large stack takes over all that it asks for, a few objects at a time', async () => {
  const world = worldForPools();
  const manifests = Array.from({ length: 12 }, (_, index) => ({
    ...manifest('ConfigMap', `part-${index}`, 'default'),
    data: { text: 'x'.repeat(50_000) },
  }));
  world.workload.put(...manifests);
  const answered = new Set();
  let most = 0;
  world.answer = (found, selector) => {
    if (isForTakeover(selector)) answered.add(selector.matchLabels.labels[TAKEOVER]);
    return found;
  };
  const cluster = world.apply(inferenceCluster('east', { extraComponents: [{ name: 'parts', manifests }] }));
  await world.settle(0, () => {
    most = Math.max(most, answered.size);
    answered.clear();
  });
  expect(reasonOf(cluster, 'ComponentsReady')).toBe('Available');
  expect(
    world.workload.all().filter(({ data, metadata }) => data?.text && metadata.annotations),
  ).toHaveLength(12);
  expect(most).toBeGreaterThan(0);
  expect(most).toBeLessThan(manifests.length);
});

describe('while a chart from the release has yet to make its claim', () => {
  const RELEASE = 'HelmRelease envoy-gateway-system/envoy-gateway';
  const WEST = { versions: { envoyGateway: 'v9.0.0' }, gateway: { name: 'west', className: 'west' } };

  async function beforeTheClaim() {
    const world = worldForPools();
    world.use(released());
    const east = world.apply(inferenceCluster('east'));
    await world.settle();
    world.providers.frozen.add('envoy-gateway-claim');
    world.use(underTest);
    await world.settle();
    // From here on the provider passes over only this claim, and not others with the same key.
    world.pause(objectsOf(world, east)['envoy-gateway-claim']);
    world.providers.frozen.clear();
    world.workload.log.length = 0;
    return { world, east };
  }

  test('a second stack on its cluster waits and says why, and then finds a Conflict', async () => {
    const { world, east } = await beforeTheClaim();
    const west = world.apply(inferenceCluster('west', WEST));
    await world.settle();
    const claim = objectsOf(world, east)['envoy-gateway-claim'];
    expect(writersOf(world, RELEASE)).toEqual([]);
    expect(messageOf(west, 'ComponentsReady')).toContain(
      `default/${claim.metadata.name} has yet to claim it`,
    );

    world.pause(claim, false);
    await world.settle();
    expect([east, west].map((xr) => reasonOf(xr, 'ComponentsReady'))).toEqual(['Available', 'Conflict']);
    expect(writersOf(world, RELEASE)).toEqual([]);
  });

  test('a stack on another cluster installs the same chart, and reports no error on the way', async () => {
    const { world } = await beforeTheClaim();
    const other = world.addCluster('other');
    const west = world.apply(inferenceCluster('west', { ...WEST, secrets: secretsOf('other') }));
    const reasons = new Set();
    await world.settle(0, () => reasons.add(reasonOf(west, 'ComponentsReady')));
    expect(other.get(RELEASE).spec.version).toBe('v9.0.0');
    expect([...reasons]).toEqual(['WaitingForComponents', 'Available']);
  });

  test('a stack on another cluster takes over the Helm release there once the claim is made', async () => {
    const { world, east } = await beforeTheClaim();
    const other = world.addCluster('other');
    other.put(
      manifest('Namespace', 'envoy-gateway-system'),
      ...ENVOY_GATEWAY_CRDS,
      helmReleaseOf('envoy-gateway', 'envoy-gateway-system', { version: 'v1.5.0' }),
    );
    world.apply(inferenceCluster('west', { ...WEST, secrets: secretsOf('other') }));
    await world.settle();
    expect(other.get(RELEASE).spec.version).toBe('v1.5.0');
    world.pause(objectsOf(world, east)['envoy-gateway-claim'], false);
    await world.settle();
    expect(other.get(RELEASE).spec.version).toBe('v9.0.0');
  });
});
