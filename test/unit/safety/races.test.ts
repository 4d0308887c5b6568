// Something happens between a provider's look at an object and the ownership check that goes by that look.
import {
  ENVOY_GATEWAY_CRDS,
  helmReleaseOf,
  inferenceCluster,
  input,
  manifest,
  released,
  secretsOf,
  servingStack,
  underTest,
} from '../../../testkit/model/index.ts';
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

const CLAIM = 'ConfigMap default/helm-release.envoy-gateway-system.envoy-gateway';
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

describe('of two that would take over one object in the same moment, only one writes to it', () => {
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
    world.pause(stackOf(world, clusters[0]));
    await world.settle();
    expect(messageOf(clusters[1], 'ComponentsReady')).toContain('on west, which has yet to withdraw');
    world.pause(stackOf(world, clusters[0]), false);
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

test('adoptOrphans can be removed as soon as the cluster, its pool and its route are Ready', async () => {
  const { world, cluster, pool, route } = await serving({ cluster: { deletionPolicy: 'Orphan' } });
  world.delete(cluster);
  await world.settle();
  const west = world.apply(inferenceCluster('west', { adoptOrphans: true }));
  const isDone = () =>
    reasonOf(west, 'Schedulable') === 'Available' &&
    [pool, route].every((xr) => reasonOf(xr, 'Ready') === 'Available');
  for (let round = 0; round < 50 && !isDone(); round++) {
    world.runControllers();
    for (const each of [...world.objects.values()]) await world.reconcile(each);
  }
  expect(
    [GATEWAY, POOL, HTTP_ROUTE].map(
      (target) => world.workload.get(target).metadata.annotations[MARK].split(' on ')[1],
    ),
  ).toEqual(['west', 'west', 'west']);
});

test('a Gateway is adopted by an Object that may not update it, and so cannot mark it', async () => {
  const patches = { gateway: { spec: { managementPolicies: ['Observe', 'Create', 'Delete'] } } };
  const { world, cluster } = await serving({ cluster: { deletionPolicy: 'Orphan' } });
  world.delete(cluster);
  await world.settle();
  world.pipelines.ServingStack = [input('Stack', { defaults: { patches } })];
  const west = world.apply(inferenceCluster('west', { adoptOrphans: true }));
  await world.settle();
  expect(reasonOf(west, 'Schedulable')).toBe('Available');
});

test('two stacks share an object that neither may write to', async () => {
  const world = worldForPools();
  const settings = manifest('ConfigMap', 'settings', 'default');
  world.workload.put(settings, ...ENVOY_GATEWAY_CRDS);
  const components = [{ name: 'settings', manifests: [settings], celQuery: 'has(object.metadata)' }];
  const patches = { settings: { spec: { managementPolicies: ['Observe', 'Create'] } } };
  world.pipelines.ServingStack = [input('Stack', { components, defaults: { patches } })];
  const clusters = ['west', 'north'].map((name) => world.apply(inferenceCluster(name, besideAnother(name))));
  await world.settle();
  expect(clusters.map((xr) => reasonOf(xr, 'ComponentsReady'))).toEqual(['Available', 'Available']);
});

test('a takeover that the cluster refuses holds up no other', async () => {
  const world = worldForPools();
  const [large, small] = ['large', 'small'].map((name) => manifest('ConfigMap', name, 'default'));
  const data = { text: 'x'.repeat(200_000) };
  world.workload.put({ ...large, data }, small);
  world.workload.refuses = ({ metadata }) => (metadata.name === 'large' ? 'it is immutable' : undefined);
  const extraComponents = [
    { name: 'a', required: false, manifests: [{ ...large, data }] },
    { name: 'z', manifests: [small] },
  ];
  const cluster = world.apply(inferenceCluster('east', { extraComponents }));
  await world.settle();
  expect([reasonOf(cluster, 'ComponentsReady'), writersOf(world, 'ConfigMap default/small')]).toEqual([
    'Degraded',
    ['east'],
  ]);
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

  test('a second stack that switches the chart off again has claimed nothing', async () => {
    const { world } = await beforeTheClaim();
    const west = world.apply(inferenceCluster('west', { ...WEST, deletionPolicy: 'Orphan' }));
    await world.settle();
    world.patch(west, { spec: besideAnother('west') });
    await world.settle();
    expect([reasonOf(west, 'ComponentsReady'), writersOf(world, CLAIM)]).toEqual(['Available', []]);
  });

  test("a second stack reports Helm's own error, if it cannot look", async () => {
    const { world } = await beforeTheClaim();
    const west = world.apply(inferenceCluster('west', WEST));
    world.providers.errors.set('envoy-gateway', 'observe failed: secrets is forbidden');
    await world.settle();
    expect(messageOf(west, 'ComponentsReady')).toContain('secrets is forbidden');
  });

  test('the claim does not wait for what the chart depends on', async () => {
    const world = worldForPools();
    const components = [
      { name: 'base', manifests: [manifest('ConfigMap', 'base', 'default')] },
      { name: 'envoy-gateway', dependsOn: ['base'] },
    ];
    world.pipelines.ServingStack = [input('Stack', { components })];
    world.use(released());
    world.apply(inferenceCluster('east'));
    await world.settle();
    world.providers.unready.add('base');
    await world.settle();
    world.use(underTest);
    await world.settle();
    expect(writersOf(world, CLAIM)).toEqual(['east']);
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
