import {
  clone,
  conditionOf,
  inProcess,
  input,
  modelRoute,
  servingPool,
} from '../../../testkit/model/index.ts';
import { clusterWith, fleetOf, verdict } from './fleet.ts';

const own = { namespace: 'serving-system', name: 'inference-gateway' };

async function pooled(names: string[], ...others: object[]) {
  const { world, clusters } = fleetOf(...names);
  const pool = world.apply(servingPool('vllm'));
  const rest = others.map((each) => world.apply(each));
  await world.settle();
  return { world, clusters, pool, rest };
}

test('composes the namespace and then the pool, even before the cluster has an address', async () => {
  const { world, pool } = await pooled([], clusterWith('a', 'AddressNotAssigned'));
  const resources = world.resourcesOf(pool);
  expect(world.log[0]).toBe('created namespace-a');
  expect(resources['namespace-a'].spec.managementPolicies).not.toContain('Delete');
  expect(resources['pool-a'].spec.forProvider.manifest).toEqual({
    apiVersion: 'inference.networking.k8s.io/v1',
    kind: 'InferencePool',
    metadata: {
      name: 'vllm',
      namespace: 'ml',
      annotations: {
        'servingstack.fn.crossplane.io/owner': 'ServingPool.inference.fn.crossplane.io ml/vllm on a',
      },
    },
    spec: servingPool('vllm').spec,
  });
  expect(resources['usage-stack-by-pool-a'].spec.of.resourceRef).toEqual({
    name: 'a-stack',
    namespace: 'default',
  });
  expect(resources['usage-config-by-pool-a'].spec.of.resourceRef).toEqual({
    name: 'a-config',
    namespace: '',
  });
  expect([pool.status.clusters, conditionOf(pool, 'Ready').status]).toMatchObject([
    [{ name: 'a', ready: true, state: 'NotRouted' }],
    'True',
  ]);
});

test('lists each Gateway that its routes reach, once for each cluster', async () => {
  const { world, pool } = await pooled(
    ['a', 'b'],
    modelRoute('one', 'vllm', { replicas: 2 }),
    modelRoute('two', 'vllm', { replicas: 2, parentRefs: [{ name: 'internal' }, { name: 'refusing' }] }),
  );
  const accept = world.providers.parent;
  world.providers.parent = (parent, object) =>
    parent.name === 'refusing' ? [{ type: 'Accepted', status: 'False' }] : accept(parent, object);
  await world.settle();
  const internal = { namespace: 'ml', name: 'internal' };
  expect(pool.status.parents).toEqual(
    ['a', 'b'].flatMap((cluster) => [
      { cluster, ...internal },
      { cluster, ...own },
    ]),
  );
  expect(pool.status.models).toEqual([
    { name: 'one', route: 'one' },
    { name: 'two', route: 'two' },
  ]);
});

test("another controller's entries are not read as ours", async () => {
  const { world, pool } = await pooled(['a'], modelRoute('one', 'vllm'));
  world.pipelines.ServingPool = [input('Pool', { controllerNames: ['example.org/other'] })];
  await world.settle();
  expect([pool.status.parents, pool.status.models.length]).toEqual([undefined, 1]);
});

test('a model moves with its poolRef, and stays in its own namespace', async () => {
  const { world, pool, rest } = await pooled(
    ['a'],
    servingPool('next'),
    servingPool('vllm', {}, 'other'),
    modelRoute('one', 'vllm'),
  );
  const [next, namesake, route] = rest;
  const models = () => [pool, next, namesake].map(({ status }) => status.models?.length ?? 0);
  expect(models()).toEqual([1, 0, 0]);
  route.spec.poolRef.name = 'next';
  await world.settle();
  expect([models(), pool.status.parents, next.status.parents]).toEqual([
    [0, 1, 0],
    undefined,
    [{ cluster: 'a', ...own }],
  ]);
});

test('parents are capped at 32, with a count of the rest', async () => {
  const parentRefs = Array.from({ length: 19 }, (_, index) => ({ name: `gateway-${index}` }));
  const { pool } = await pooled(['a', 'b'], modelRoute('one', 'vllm', { replicas: 2, parentRefs }));
  expect([pool.status.parents.length, pool.status.moreParents]).toEqual([32, 8]);
});

test('unanswered lookups remove nothing, from the clusters or from the status', async () => {
  const { world, pool } = await pooled(['a'], modelRoute('one', 'vllm'));
  const { clusters, parents, models } = clone(pool.status);
  world.answer = () => undefined;
  await world.settle();
  expect(pool.status).toMatchObject({ clusters, parents, models });
  expect(world.log.filter((line) => line.startsWith('deleted'))).toEqual([]);
});

test('a change or a new generation earns one short requeue, and an empty list is no change', async () => {
  const { world, pool } = await pooled(['a']);
  await world.settle(60);
  const ttlWith = (edit: (xr: any) => unknown) => {
    const request = clone(world.lastPass(pool).request);
    edit(request.observed.composite.resource);
    return Number(inProcess(request, world.now).meta?.ttl?.seconds);
  };
  expect(ttlWith((xr) => Object.assign(xr.status, { parents: [], models: [] }))).toBe(60);
  expect(ttlWith((xr) => xr.metadata.generation++)).toBeLessThan(10);
  expect(ttlWith((xr) => (xr.status.clusters = []))).toBeLessThan(10);
});

test('names the cluster where it fails, or why there is none', async () => {
  const { world, clusters, pool } = await pooled(['a', 'b']);
  // What the provider says on a cluster with only the gateway's stack. e2e/safety/provider-errors.ts has it say that.
  world.providers.errors.set('pool-b', 'no matches for inference.networking.k8s.io/v1, Resource=');
  await world.settle();
  expect(verdict(pool, 'PoolsReady')).toMatch(/^Degraded: .*1 of 2.*b: "no matches for inference/);
  world.providers.errors.clear();
  for (const cluster of Object.values(clusters)) cluster.spec.allowedNamespaces = ['other'];
  await world.settle();
  expect([verdict(pool, 'PoolsReady'), world.resourcesOf(pool)]).toEqual([
    expect.stringMatching(/^NoMatchingClusters: .*allowedNamespaces of a, b/),
    {},
  ]);
});
