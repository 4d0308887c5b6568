// A Helm release was installed before there were claims, and a second stack wants it before it has one.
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
import { besideAnother, CLAIM, messageOf, objectsOf, reasonOf, worldForPools, writersOf } from './support.ts';

describe('while a chart from the release has yet to make its claim', () => {
  const RELEASE = 'HelmRelease envoy-gateway-system/envoy-gateway';
  const WEST = { versions: { envoyGateway: 'v9.0.0' }, gateway: { name: 'west', className: 'west' } };

  async function beforeTheClaim() {
    const world = worldForPools();
    world.use(released('v0.1.0'));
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
    world.use(released('v0.1.0'));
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
