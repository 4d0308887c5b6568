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
import { serviceFleet } from '../steps/service-fleet.ts';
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

test("the keys of a service's Objects, and the names of what they put on a front door", async () => {
  const { world, service } = await serviceFleet({
    addresses: { a: '10.0.0.1' },
    urls: { a: 'https://a.example.com' },
  });
  const names = Object.entries(world.resourcesOf(service)).flatMap(([key, { spec }]) =>
    spec.forProvider ? [[key, spec.forProvider.manifest.metadata.name]] : [],
  );
  expect(Object.fromEntries(names)).toEqual({
    'door-filter-healthy_door': 'service-chat-healthy-11aa42a3b2326e39',
    'door-filter-host_door': 'service-chat-host-52a47fb8131e051e',
    'door-filter-no-model_door': 'service-chat-no-model-79046afcde76b92d',
    'door-filter-unavailable_door': 'service-chat-unavailable-8523612ef911efdb',
    'door-filter-wrong-key_door': 'service-chat-wrong-key-2776d2da261fd11f',
    'front-door-door': 'chat.door-8da859c8688a48790f689ff9ce8816c91b4af11f.model-service',
    'hop-backend-a-bc5693ac_door': 'service-chat-to-a-bc5693ac-8810c375cb38fda2',
    'hop-service-a-ipv4_door': 'service-chat-at-a-ipv4-38eb9cba0c9ef5f0',
    'hop-slice-a-ipv4_door': 'service-chat-at-a-ipv4-38eb9cba0c9ef5f0',
    'list-route-0_door': 'chat.0-304e96f67a6398737f96c43aac53ac7843dd3d5d8abe79e9993.lists',
    'model-list-all_door': 'service-chat-models-all-5c5d9d4268dae913',
    'model-policy-llama_door': 'chat.llama-16c0067328db4fc6df05e6a904125c54dcc1fd9df87e3ed.model',
    'model-route-llama_door': 'chat.llama-16c0067328db4fc6df05e6a904125c54dcc1fd9df87e3ed.model',
    'namespace-door': 'ml',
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
