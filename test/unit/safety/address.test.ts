import { conditionOf, gateways, inferenceCluster } from '../../../testkit/model/index.ts';
import { ADDRESS, settled } from '../steps/support.ts';

test('with no hold, no stored version is Ready or Schedulable without an address', async () => {
  const { world, xr, resources } = await settled(
    inferenceCluster('east', { gateway: { address: { holdSeconds: 0 } } }),
  );
  const recorded = [xr, resources()['serving-stack']].map((each) => world.record(each));
  world.providers.gateway = gateways.unassigned;
  await world.settle();
  expect(xr.status.gateway.address).toBeUndefined();
  const withoutAddress = recorded.flat().filter(({ status }) => !status.gateway?.address);
  expect(withoutAddress.length).toBeGreaterThan(0);
  for (const version of withoutAddress)
    expect(['Ready', 'Schedulable'].map((type) => conditionOf(version, type)?.status)).not.toContain('True');
});

describe('when a ServingStack and its Objects lose their status', () => {
  async function afterTheLoss() {
    const { world, xr, resources } = await settled(inferenceCluster('east'));
    const stack = resources()['serving-stack'];
    world.providers.frozen.add('gateway').add('gateway-observer');
    world.loseStatus(stack, ...Object.values(world.resourcesOf(stack)));
    await world.settle();
    return { world, xr };
  }

  test("the cluster's address is held until it returns", async () => {
    const { world, xr } = await afterTheLoss();
    expect([xr.status.gateway.address, conditionOf(xr, 'Schedulable').reason]).toEqual([
      ADDRESS,
      'AddressHeld',
    ]);
    world.providers.frozen.clear();
    await world.settle(600);
    expect([xr.status.gateway.address, conditionOf(xr, 'Schedulable').reason]).toEqual([
      ADDRESS,
      'Available',
    ]);
  });

  test('and that hold ends', async () => {
    const { world, xr } = await afterTheLoss();
    await world.settle(120);
    expect(xr.status.gateway.address).toBeUndefined();
  });
});
