// Pools with no picker, and changes to a live pool's picker and ports.
import {
  answers,
  gateways,
  inferenceCluster,
  modelRoute,
  scale,
  servingPool,
  startPicker,
  World,
} from '../../../testkit/model/index.ts';
import { isReady, REQUIRE_SERVING, servedBy, statesOf, verdict } from './fleet.ts';

const NO_PICKER = { endpointPickerRef: undefined };
const PICKER = { endpointPickerRef: servingPool('vllm').spec.endpointPickerRef };

/** Fails the test as soon as a write to the cluster loses requests, or the route says that it does not serve. */
async function underTraffic(pool: object) {
  const served = await servedBy(['a'], { pool, route: REQUIRE_SERVING });
  const [cluster, { world, route }] = [served.on('a'), served];
  const lost: string[] = [];
  cluster.watchers.add(({ action, target }) => answers(cluster, 'llama') || lost.push(`${action} ${target}`));
  const versions = world.record(route);
  return {
    ...served,
    cluster,
    backends: () =>
      cluster.get('HTTPRoute ml/llama').spec.rules[0].backendRefs.map(({ kind, port }: any) => port ?? kind),
    async edit(spec: object) {
      world.patch(served.pool, { spec });
      await world.settle();
    },
    expectNoLoss() {
      expect(lost).toEqual([]);
      expect(versions.filter((each) => statesOf(each).a !== 'Serving' || !isReady(each))).toEqual([]);
    },
  };
}

test('a pool with no picker serves on the default Composition, through its Service', async () => {
  const world = new World();
  world.providers.gateway = gateways.serving('203.0.113.10');
  world.apply(inferenceCluster('east'));
  const targetPorts = [{ number: 8000 }, { number: 8001 }];
  const pool = world.apply(
    servingPool('vllm', { ...NO_PICKER, targetPorts, appProtocol: 'kubernetes.io/h2c' }),
  );
  const route = world.apply(modelRoute('llama', 'vllm', REQUIRE_SERVING));
  await world.settle();
  expect([statesOf(route), isReady(pool), isReady(route)]).toEqual([{ east: 'NoServers' }, true, false]);

  scale(world.workload, 'vllm', 1);
  await world.settle();
  expect([isReady(route), answers(world.workload, 'llama')]).toEqual([true, true]);
  expect(route.status.endpoints).toMatchObject([{ address: '203.0.113.10', state: 'Serving' }]);
  expect(pool.status.parents).toHaveLength(1);
  const { name } = pool.status.clusters[0].service;
  expect(world.workload.get('HTTPRoute ml/llama').spec.rules[0].backendRefs).toEqual(
    [8000, 8001].map((port) => ({ kind: 'Service', name, port })),
  );
  expect(world.workload.get(`Service ml/${name}`).spec).toMatchObject({
    clusterIP: 'None',
    ports: [8000, 8001].map((port) => ({ port, targetPort: port, appProtocol: 'kubernetes.io/h2c' })),
  });

  // This cluster has no InferencePool CRD, so a picker fails. The route goes on as it is.
  startPicker(world.workload, 'vllm');
  world.patch(pool, { spec: PICKER });
  await world.settle();
  expect([isReady(pool), isReady(route), answers(world.workload, 'llama')]).toEqual([false, true, true]);
  expect(verdict(pool, 'Serving')).toContain('no matches for kind');
  world.patch(pool, { spec: { endpointPickerRef: null } });
  await world.settle();
  expect(isReady(pool)).toBe(true);
});

test('a picker that is added gets requests only once it is Ready', async () => {
  const { world, cluster, pool, backends, edit, expectNoLoss } = await underTraffic(NO_PICKER);
  scale(cluster, 'vllm-picker', 0);
  await edit(PICKER);
  world.loseStatus(pool);
  await world.settle(600);
  expect([backends(), verdict(pool, 'Serving')]).toEqual([
    [8000],
    expect.stringContaining('bypass the picker'),
  ]);
  startPicker(cluster, 'vllm');
  await world.settle();
  expect(backends()).toEqual(['InferencePool']);
  expectNoLoss();
});

test('a picker that is removed keeps its InferencePool until every route has left it, and then leaves nothing', async () => {
  const { world, cluster, pool, backends, edit, expectNoLoss } = await underTraffic(PICKER);
  const slow = world.apply(modelRoute('slow', 'vllm'));
  await world.settle();
  world.pause(slow);
  await edit({ endpointPickerRef: null });
  expect([backends(), answers(cluster, 'slow')]).toEqual([[8000], true]);

  // The Gateway's proxies use the old backend until it has answered for the edit.
  const accept = world.providers.parent;
  world.providers.parent = (parent, object) =>
    accept(parent, object)!.map((each) =>
      object.metadata.name.startsWith('slow') ? { ...each, observedGeneration: 1 } : each,
    );
  world.pause(slow, false);
  await world.settle();
  expect(cluster.written('delete')).toEqual([]);

  world.providers.parent = accept;
  await world.settle();
  expect(cluster.written('delete')).toEqual(['InferencePool ml/vllm']);
  expect(Object.keys(world.resourcesOf(pool)).sort()).toEqual([
    'headless-service-a',
    'namespace-a',
    'servers-observer-a',
    'usage-config-by-headless-service-a',
  ]);
  expectNoLoss();
});

test('a route whose Object has lost its status may still use the InferencePool', async () => {
  const { world, route, edit, cluster } = await underTraffic(PICKER);
  world.providers.frozen.add('route-a');
  world.loseStatus(world.resourcesOf(route)['route-a']);
  await edit({ endpointPickerRef: null });
  expect(answers(cluster, 'llama')).toBe(true);
});

test('a port that is replaced stays on the Service until the routes have left it', async () => {
  const { world, cluster, pool, backends, edit, expectNoLoss } = await underTraffic(NO_PICKER);
  // With the Service's Object slow, the route would otherwise be first.
  world.providers.frozen.add('headless-service-a');
  await edit({ targetPorts: [{ number: 8001 }] });
  world.providers.frozen.clear();
  await world.settle();
  const { spec } = cluster.get(`Service ml/${pool.status.clusters[0].service.name}`);
  expect([backends(), spec.ports]).toMatchObject([[8001], [{ port: 8001 }]]);
  expectNoLoss();
});

test('a route moves between a pool with a picker and one without', async () => {
  const { world, route, backends, expectNoLoss } = await underTraffic(PICKER);
  world.apply(servingPool('plain', { ...NO_PICKER, selector: { matchLabels: { app: 'vllm' } } }));
  await world.settle();
  for (const [name, expected] of [
    ['plain', 8000],
    ['vllm', 'InferencePool'],
  ]) {
    world.patch(route, { spec: { poolRef: { name } } });
    await world.settle();
    expect(backends()).toEqual([expected]);
  }
  expectNoLoss();
});

test.each(['9.starts-with-a-digit', 'x'.repeat(63)])(
  'the Service of pool %s has a name that Kubernetes takes',
  async (name) => {
    const { world } = await servedBy(['a']);
    const pool = world.apply(servingPool(name, { ...NO_PICKER }));
    await world.settle();
    expect(pool.status.clusters[0].service.name).toMatch(/^[a-z][-a-z0-9]{0,61}[a-z0-9]$/);
  },
);

test.each(['n'.repeat(64), `${'p'.repeat(254)}/n`])(
  'a label key that a Service would refuse is refused first',
  async (key) => {
    const { on, pool } = await servedBy(['a'], { pool: { selector: { matchLabels: { [key]: 'x' } } } });
    expect(verdict(pool, 'PoolsReady')).toMatch(/^InvalidInput: spec.selector.matchLabels.*at most 63/);
    expect(on('a').written('create')).toEqual([]);
  },
);

test('the InferencePool stays for an HTTPRoute that has just been created, and may not be edited yet', async () => {
  const { world, pool, on } = await servedBy(['a']);
  const route = world.apply(modelRoute('qwen', 'vllm'));
  await world.reconcile(route);
  world.control(world.resourcesOf(route)['route-a']);
  world.patch(pool, { spec: { endpointPickerRef: null } });
  // All runs but the new Object's provider, so that Object does not pass the ownership check.
  for (let rounds = 0; rounds < 8; rounds++)
    for (const each of [...world.objects.values()]) {
      await world.reconcile(each);
      if (each !== world.resourcesOf(route)['route-a']) world.control(each);
    }
  const backendOf = (name) => on('a').get(`HTTPRoute ml/${name}`).spec.rules[0].backendRefs[0].kind;
  expect([backendOf('llama'), backendOf('qwen')]).toEqual(['Service', 'InferencePool']);
  expect(on('a').get('InferencePool ml/vllm')).toBeDefined();
  await world.settle();
  expect(on('a').get('InferencePool ml/vllm')).toBeUndefined();
});
