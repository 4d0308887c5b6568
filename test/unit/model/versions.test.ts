import * as model from '../../../testkit/model/index.ts';

async function fleetUnder(version: typeof model.underTest, transport = version.inProcess) {
  const world = new model.World();
  world.use(version, transport);
  world.providers.gateway = model.gateways.serving('203.0.113.10');
  world.apply(model.extensionCrds);
  world.apply(
    model.inferenceCluster('gpu', { crossplane: { compositionRef: { name: 'inference-cluster-full' } } }),
  );
  world.apply(model.servingPool('vllm'));
  const route = world.apply(model.modelRoute('llama', 'vllm'));
  await world.settle();
  expect(model.conditionOf(route, 'Ready').status).toBe('True');
  return world;
}

test('the release runs, with its own Compositions', async () => {
  const { workload } = await fleetUnder(model.released('v0.1.0'));
  await fleetUnder(model.released('v0.1.0'), model.released('v0.1.0').direct);
  expect(workload.get('HelmRelease envoy-gateway-system/envoy-gateway').spec.version).toBe('v1.8.1');
});

test('the steps do the same with the codec and without it', async () => {
  const { underTest } = model;
  const [coded, direct] = [await fleetUnder(underTest), await fleetUnder(underTest, underTest.direct)];
  const contents = ({ objects, workload }: model.World) =>
    JSON.parse(JSON.stringify([Object.fromEntries(objects), workload.all().length]), (key, value) =>
      key === 'uid' || key === 'resourceVersion' ? undefined : value,
    );
  expect(contents(direct)).toEqual(contents(coded));
});
