// What earlier releases took and this one does not. Nothing is lost, and the step in docs/upgrading.md works.
import { conditionOf, clone, released, servingStack, underTest } from '../../../testkit/model/index.ts';
import { serving, worldForPools } from '../safety/support.ts';
import { ADDRESS, settled } from '../steps/support.ts';

const URL = `http://${ADDRESS}/ml/llama/v1`;

describe.each(['v0.1.0', 'v0.2.0'] as const)('from %s', (release) => {
  test('a query with list.0 is refused with its fix, and the stack keeps its resources and its address', async () => {
    const gateway = (celQuery: string) => ({ gateway: { readiness: { celQuery } } });
    const { world, xr, resources, edit, deleted, isReady } = await settled(
      servingStack(gateway('object.status.addresses.0.value != ""')),
      (each) => each.use(released(release)),
    );
    const keys = Object.keys(resources());
    const versions = world.record(xr);
    world.use(underTest);
    await world.settle(600);
    expect(conditionOf(xr, 'GatewayReady')).toMatchObject({
      reason: 'InvalidInput',
      message: expect.stringMatching(/celQuery.*as in list\[0\]/),
    });
    expect([Object.keys(resources()), deleted()]).toEqual([keys, []]);

    await edit(gateway('object.status.addresses[0].value != ""'));
    expect(isReady()).toBe(true);
    expect(new Set(versions.map(({ status }) => status.gateway.address))).toEqual(new Set([ADDRESS]));
  });

  /** A route that serves on a cluster whose Composition publishes no URL. */
  async function withoutUrl() {
    const world = worldForPools();
    world.use(released(release));
    const input = clone(released(release).inputOf('inference-cluster-gateway'));
    delete input.status.url;
    world.pipelines.InferenceCluster = [input];
    const { cluster, route } = await serving({}, world);
    expect([cluster.status.gateway.url, route.status.endpoints[0].url]).toEqual([undefined, URL]);
    const publishUrl = async () => {
      world.pipelines.InferenceCluster = [released(release).inputOf('inference-cluster-gateway')];
      await world.settle();
    };
    const upgrade = async () => {
      world.use(underTest);
      await world.settle(600);
    };
    return { world, cluster, route, publishUrl, upgrade };
  }

  test('a route keeps its URL if the Composition gets status.url before the upgrade', async () => {
    const { world, route, publishUrl, upgrade } = await withoutUrl();
    const versions = world.record(route);
    await publishUrl();
    await upgrade();
    for (const { status } of [...versions, route])
      expect(status.endpoints).toMatchObject([{ url: URL, ready: true }]);
    expect(world.workload.written('delete')).toEqual([]);
  });

  test('without that step nothing is deleted, and the route says how to get its URL back', async () => {
    const { world, cluster, route, publishUrl, upgrade } = await withoutUrl();
    await upgrade();
    expect([cluster.status.gateway.address, world.workload.written('delete')]).toEqual([ADDRESS, []]);
    expect(conditionOf(route, 'RoutesReady').message).toContain('set status.url');
    await publishUrl();
    expect(route.status.endpoints).toMatchObject([{ url: URL, ready: true }]);
  });
});
