// These names, keys and labels are stored on live clusters. If one changes, Crossplane deletes what had the old one.
import {
  crdOf,
  gateways,
  inferenceCluster,
  manifest,
  modelRoute,
  servingPool,
  World,
} from '../../../testkit/model/index.ts';
import { keyedFleet } from '../steps/keyed-fleet.ts';
import { ADDRESS, stack } from '../steps/support.ts';

const namesOf = (resources: Record<string, any>) =>
  Object.fromEntries(Object.entries(resources).map(([key, { metadata }]) => [key, metadata.name]));

test('the names and labels of a cluster, a pool and a route', async () => {
  const world = new World();
  world.workload.put(crdOf('InferencePool', 'inference.networking.k8s.io'));
  world.providers.gateway = gateways.serving(ADDRESS);
  const xrs = [inferenceCluster('gpu-east'), servingPool('gpus'), modelRoute('llama', 'gpus')];
  const [cluster, pool, route] = xrs.map((xr) => world.apply(xr));
  await world.settle();

  expect(namesOf(world.resourcesOf(cluster))).toEqual({
    'serving-stack': 'gpu-east-serving-stack-c479e4da',
    'cluster-provider-config-kubernetes': 'gpu-east-cluster-provider-config-kubernetes-523e68dd',
  });
  expect(namesOf(world.resourcesOf(world.resourcesOf(cluster)['serving-stack']))).toMatchObject({
    'provider-config-kubernetes': 'gpu-east-serving-stack-c-provider-config-kubernetes-1974afb1',
    'provider-config-helm': 'gpu-east-serving-stack-c-provider-config-helm-6154aaa8',
    'envoy-gateway': 'gpu-east-serving-stack-c-envoy-gateway-fe89d446',
    gateway: 'gpu-east-serving-stack-c-gateway-80efa48d',
    'usage-gateway-class-by-gateway': 'gpu-east-serving-stack-c-usage-gateway-class-by-gatewa-533b83b9',
  });
  expect(namesOf(world.resourcesOf(pool))).toMatchObject({
    'namespace-gpu-east': 'gpus-namespace-gpu-east-91441807',
    'pool-gpu-east': 'gpus-pool-gpu-east-20671615',
    'usage-config-by-pool-gpu-east': 'gpus-usage-config-by-pool-gpu-east-44c55c59',
    'usage-stack-by-pool-gpu-east': 'gpus-usage-stack-by-pool-gpu-east-e7fa2319',
  });
  expect(world.resourcesOf(route)['route-gpu-east'].metadata).toMatchObject({
    name: 'llama-route-gpu-east-a35a213e',
    labels: {
      'servingstack.fn.crossplane.io/pool': 'b1f6e19e8e815793e8d2d3afd047a0d5',
      'servingstack.fn.crossplane.io/model': '1b025e5db17cd716c23fadbb23ab4103',
    },
  });
});

test("the names of a keyed route's filters and of an ApiKey's Secret", async () => {
  const { world, route, web } = await keyedFleet(['a'], { route: { paths: ['/v1', '/rerank'] } });
  const { 'wrong-key-a': wrongKey, 'strip-root-a': stripRoot } = world.resourcesOf(route);
  expect([wrongKey, stripRoot].map(({ spec }) => spec.forProvider.manifest.metadata.name)).toEqual([
    'route-llama-wrong-key-07c3ae35',
    'route-llama-strip-root-0dc69415',
  ]);
  expect(world.resourcesOf(web)['key-secret'].metadata).toMatchObject({
    name: 'web',
    annotations: { 'servingstack.fn.crossplane.io/api-key': 'ml/web' },
  });
});

test('the hashes in a key that is taken, and in a name or a label that is too long', async () => {
  const long = `a.${'b'.repeat(70)}`;
  const manifests = [
    manifest('ConfigMap', 'same', 'x'),
    manifest('Secret', 'same', 'x'),
    manifest('Secret', long, 'x'),
  ];
  const { resources } = await stack({}, { components: [{ name: 'app', manifests }], keyLabels: ['key'] });
  expect(namesOf(resources())).toMatchObject({
    'app-same': 'demo-app-same-9c61c257',
    'app-same-10ef83da': 'demo-app-same-10ef83da-d6138caf',
    [`app-${long}`]: `demo-app-a-${'b'.repeat(43)}-8ff9ef08`,
  });
  expect(resources()[`app-${long}`].metadata.labels.key).toBe(`app-a-${'b'.repeat(48)}-22dae7ec`);
});
