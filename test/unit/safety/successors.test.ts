// Something new is composed while what it replaces is still being deleted.
import {
  chart,
  composes,
  gatewayObject,
  inferenceCluster,
  input,
  manifest,
  servingPool,
  servingStack,
  World,
} from '../../../testkit/model/index.ts';
import { stack as stackOf } from '../steps/support.ts';
import { besideWest, HTTP_ROUTE, messageOf, reasonOf, selecting, SERVICE, serving } from './support.ts';

const mayWrite = ({ spec }) => spec.managementPolicies.join() !== 'Observe';

describe('a ServingStack that is deleted and created again', () => {
  const withCache = (namespace) => servingStack({ extraComponents: [chart('cache', { namespace })] });

  async function createdAgain({ orphan = false, later = [] } = {}) {
    const world = new World();
    world.pipelines.ServingStack = [input('Stack'), ...later];
    const old = world.apply(withCache('before'));
    await world.settle();
    // As `kubectl delete --cascade=orphan` does.
    if (orphan)
      for (const each of Object.values(world.resourcesOf(old)))
        world.patch(each, { metadata: { ownerReferences: null } });
    world.delete(old);
    world.control(old);
    await world.reconcile(old);
    expect(world.has(old)).toBe(false);
    const stack = world.apply(withCache('after'));
    await world.reconcile(stack);
    return { world, stack };
  }

  test('waits, and says so, so that the old Helm release is uninstalled and not forgotten', async () => {
    const { world, stack } = await createdAgain();
    expect(world.resourcesOf(stack)).toEqual({});
    expect(messageOf(stack, 'ComponentsReady')).toMatch(
      /is Withheld: it waits for ProviderConfig default\/demo-\S+, which has its name/,
    );
    await world.settle();
    await world.settle(1000);
    expect(['before', 'after'].map((name) => !!world.workload.get(`HelmRelease ${name}/cache`))).toEqual([
      false,
      true,
    ]);
    expect(reasonOf(stack, 'ComponentsReady')).toBe('Available');
  });

  test('with a provider config of its own too, until the last of the old Objects has gone', async () => {
    const spec = { secrets: undefined, providerConfigRef: { name: 'workload' } };
    const { world, xr } = await stackOf(spec);
    world.stuck.add('envoy-gateway-claim');
    world.delete(xr);
    await world.settle(1000);
    const again = world.apply(servingStack(spec));
    await world.settle();
    expect(world.resourcesOf(again)).not.toHaveProperty('envoy-gateway');
    world.stuck.clear();
    await world.settle(1000);
    expect(reasonOf(again, 'Ready')).toBe('Available');
  });

  test.each([
    ['usage-provider-config-kubernetes-by-provider-config-helm', {}],
    [
      'usage-provider-config-helm-by-envoy-gateway-claim',
      { secrets: undefined, providerConfigRef: { name: 'workload' } },
    ],
  ])('gives the late Usage %s no new user to wait for', async (key, spec) => {
    const { world, xr, resources } = await stackOf();
    const old = Object.values(resources());
    world.stuck.add(key);
    world.delete(xr);
    await world.settle(1000);
    const again = world.apply(servingStack(spec));
    await world.settle();
    world.stuck.clear();
    await world.settle(1000);
    expect(old.filter(({ metadata }) => world.store.withUid(metadata.uid))).toEqual([]);
    expect(reasonOf(again, 'Ready')).toBe('Available');
  });

  test("goes on waiting once a later step's Object is there", async () => {
    const { world, stack } = await createdAgain({ later: [composes({ edge: gatewayObject() })] });
    await world.reconcile(stack);
    expect(Object.keys(world.resourcesOf(stack))).toEqual(['edge']);
  });

  test('does not wait for resources that have no owner, as nothing deletes those', async () => {
    const { world, stack } = await createdAgain({ orphan: true });
    expect(world.resourcesOf(stack)).not.toEqual({});
  });
});

describe('a move between two InferenceClusters on one workload cluster', () => {
  async function besideTwin() {
    const xrs = await serving({ pool: { clusterSelector: { matchLabels: { gpu: 'h100' } } } });
    const spec = {
      gateway: { name: 'internal', className: 'internal' },
      components: { 'envoy-gateway': { enabled: false } },
    };
    xrs.world.apply(inferenceCluster('twin', spec, { gpu: 'a100' }));
    await xrs.world.settle();
    return xrs;
  }
  const move = ({ world, pool }) =>
    world.patch(pool, { spec: { clusterSelector: { matchLabels: { gpu: 'a100' } } } });

  /** The old Object deletes its target, and the provider's backoff then delays its last look. */
  async function deleteWithLateLastLook(world, old, key) {
    world.providers.frozen.delete(key);
    world.control(old);
    world.providers.frozen.add(key);
    await world.settle(600);
    world.providers.frozen.delete(key);
    await world.settle(600);
  }

  test.each([
    [SERVICE, 'pool', 'headless-service-east'],
    [HTTP_ROUTE, 'route', 'route-east'],
  ])('does not create %s while the old Object has one more look to take', async (target, kind, key) => {
    const xrs = await besideTwin();
    const { world } = xrs;
    const old = world.resourcesOf(xrs[kind])[key];
    world.providers.frozen.add(key);
    world.workload.down = true;
    move(xrs);
    for (let passes = 0; passes < 3; passes++)
      for (const xr of [xrs.pool, xrs.route]) await world.reconcile(xr);
    await world.settle();

    world.workload.down = false;
    await deleteWithLateLastLook(world, old, key);

    expect(world.workload.written('delete').filter((each) => each === target)).toHaveLength(1);
    expect([world.has(old), !!world.workload.get(target)]).toEqual([false, true]);
  });

  test('waits for the last look of an Object that a deleted pool of the same name has left', async () => {
    const { world, pool } = await besideTwin();
    const key = 'headless-service-east';
    const old = world.resourcesOf(pool)[key];
    world.providers.frozen.add(key);
    world.delete(pool);
    await world.settle();
    world.providers.frozen.delete(key);
    world.control(old);
    world.providers.frozen.add(key);

    world.apply(servingPool('gpus', { clusterSelector: { matchLabels: { gpu: 'a100' } } }));
    await world.settle();
    world.providers.frozen.delete(key);
    await world.settle(1000);
    expect(world.workload.written('delete').filter((each) => each === SERVICE)).toHaveLength(1);
    expect([world.has(old), !!world.workload.get(SERVICE)]).toEqual([false, true]);
  });

  test('waits for an old Object whose target has not gained its mark, as after an upgrade', async () => {
    const xrs = await besideTwin();
    const { world, pool } = xrs;
    const key = 'headless-service-east';
    const old = world.resourcesOf(pool)[key];
    world.providers.frozen.add(key);
    const { apiVersion, kind, metadata, spec } = world.workload.get(SERVICE);
    const unmarked = {
      apiVersion,
      kind,
      metadata: { name: metadata.name, namespace: metadata.namespace },
      spec,
    };
    world.workload.apply(unmarked, `provider-kubernetes/${old.metadata.name}`);
    move(xrs);
    await world.settle();
    expect(reasonOf(pool, 'PoolsReady')).toBe('Conflict');

    await deleteWithLateLastLook(world, old, key);
    expect(world.workload.written('delete').filter((each) => each === SERVICE)).toHaveLength(1);
    expect([world.has(old), reasonOf(pool, 'PoolsReady')]).toEqual([false, 'Available']);
  });

  test('creates nothing if it is called off while the new Object only looks', async () => {
    const xrs = await besideTwin();
    const { world, pool } = xrs;
    const key = 'headless-service-twin';
    world.providers.frozen.add('headless-service-east').add(key);
    move(xrs);
    await world.settle();
    expect(world.resourcesOf(pool)[key].spec.managementPolicies).toEqual(['Observe']);

    world.patch(pool, { spec: { clusterSelector: { matchLabels: { gpu: 'h100' } } } });
    await world.settle();
    world.providers.frozen.clear();
    await world.settle(1000);
    expect(world.workload.log.filter(({ by }) => by?.key === key).map(({ action }) => action)).toEqual([]);
    expect([world.resourcesOf(pool)[key], reasonOf(pool, 'PoolsReady')]).toEqual([undefined, 'Available']);
  });
});

describe('a move to another workload cluster', () => {
  test("does not wait for an old Object that another controller's finalizer holds", async () => {
    const { world, west, pool } = await besideWest();
    world.store.addFinalizer(world.resourcesOf(pool)['headless-service-east'], 'example.org/backup');
    world.patch(pool, { spec: selecting('a100') });
    await world.settle(600);
    expect([!!world.workload.get(SERVICE), !!west.get(SERVICE)]).toEqual([true, true]);
  });

  test('keeps its policies while the cluster refuses to create what a stranger had there before', async () => {
    const { world, west, pool } = await besideWest();
    const { apiVersion, kind, metadata } = world.workload.get(SERVICE);
    west.put({ apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace } });
    world.workload.down = true;
    world.patch(pool, { spec: selecting('a100') });
    await world.settle(600);
    expect(reasonOf(pool, 'PoolsReady')).toBe('Conflict');

    west.delete(west.get(SERVICE));
    west.refuses = (object) => (object.kind === 'Service' ? 'exceeded quota' : undefined);
    world.now += 60_000;
    const policies = [];
    for (let round = 0; round < 10; round++, world.now += 1000) {
      await world.round();
      policies.push(world.resourcesOf(pool)['headless-service-west'].spec.managementPolicies.join());
    }
    expect(new Set(policies.slice(5))).toEqual(new Set(['Observe,Create']));
  });
});

test('an InferenceCluster that takes its old ServingStack back cannot move it to another provider config', async () => {
  const { world, cluster, route, stack } = await serving();
  const configs = () =>
    [stack, world.resourcesOf(route)['route-east']].map(({ spec }) => spec.providerConfigRef);
  const before = configs();
  world.delete(cluster);
  await world.reconcile(cluster);
  expect(world.has(cluster)).toBe(false);

  const again = world.apply(
    inferenceCluster('east', { secrets: undefined, providerConfigRef: { name: 'typo' } }),
  );
  await world.reconcile(again);
  await world.reconcile(route);
  expect(messageOf(again, 'Schedulable')).toMatch(
    /providerConfigRef: .* delete this XR, and create it again once ServingStack default\/east-\S+ has gone/,
  );
  expect(configs()).toEqual(before);
});

test.each(['one', 'other'])(
  'a manifest that is put back into component %s waits for its old Object to end',
  async (name) => {
    const [a, b] = ['a', 'b'].map((each) => manifest('ConfigMap', each, 'x'));
    const { world, use, condition } = await stackOf({}, { components: [{ name: 'one', manifests: [a, b] }] });
    world.workload.down = true;
    await use({ components: [{ name: 'one', manifests: [a] }] });
    const components = {
      one: [{ name, manifests: [a, b] }],
      other: [
        { name: 'one', manifests: [a] },
        { name, manifests: [b] },
      ],
    };
    await use({ components: components[name] });
    const holders = () =>
      world.store.filter(({ spec }) => spec?.forProvider?.manifest?.metadata.name === 'b');
    expect(
      holders()
        .filter(mayWrite)
        .map(({ metadata }) => !!metadata.deletionTimestamp),
    ).toEqual([true]);
    expect(condition('ComponentsReady').status).toBe('False');

    world.workload.down = false;
    await world.settle();
    expect([holders().length, condition('ComponentsReady').reason]).toEqual([1, 'Available']);
    expect(world.workload.get('ConfigMap x/b')).toBeDefined();
  },
);

test('a chart that is put back under another key waits for its old Release to end', async () => {
  const { world, use } = await stackOf({}, { components: [chart('cache')] });
  world.workload.down = true;
  await use({});
  await use({
    components: [{ ...chart('cache'), name: 'renamed', releaseName: 'cache', namespace: 'cache' }],
  });
  const releases = () => world.store.filter(({ spec }) => spec?.forProvider?.chart?.name === 'cache');
  expect(
    releases()
      .filter(mayWrite)
      .map(({ metadata }) => !!metadata.deletionTimestamp),
  ).toEqual([true]);
  world.workload.down = false;
  await world.settle();
  expect([releases().length, !!world.workload.get('HelmRelease cache/cache')]).toEqual([1, true]);
});

test('a component that is put back with another manifest is not applied over its old Object', async () => {
  const holding = (name) => ({
    components: [{ name: 'one', manifests: [manifest('ConfigMap', name, 'x')] }],
  });
  const { world, use, condition } = await stackOf({}, holding('a'));
  world.workload.down = true;
  await use({});
  await use(holding('b'));
  expect(condition('ComponentsReady').message).toMatch(
    /x\/b is Withheld: it waits for Object default\/demo-one-\w+, which has its name and is being deleted: ".*connection refused/,
  );
  world.workload.down = false;
  await world.settle();
  expect(['a', 'b'].map((name) => !!world.workload.get(`ConfigMap x/${name}`))).toEqual([false, true]);
});

test('a route that returns to a cluster lets its old Object finish deleting', async () => {
  const { world, route } = await serving();
  const old = world.resourcesOf(route)['route-east'];
  world.providers.frozen.add('route-east');
  for (const replicas of [0, 1]) {
    world.patch(route, { spec: { replicas, drainSeconds: 0 } });
    await world.settle();
  }
  expect([!!old.metadata.deletionTimestamp, old.spec.managementPolicies]).toEqual([true, ['*']]);
  world.providers.frozen.clear();
  await world.settle();
  expect([reasonOf(route, 'RoutesReady'), !!world.workload.get(HTTP_ROUTE)]).toEqual(['Available', true]);
});
