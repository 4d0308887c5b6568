// Two things that each take a minute, side by side: west's kubeconfig is bad, and a route on east changes its pool.
import { setTimeout as sleep } from 'node:timers/promises';
import { parse, stringify } from 'yaml';
import { condition, kinds, modelServers, ref } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until, untilReason } from '../fleet/expect.ts';
import { remote } from '../fleet/fleet.ts';
import { servingPool } from '../fleet/manifests.ts';
import { losesNothing } from './follow.ts';
import { deploy, startPods, tenant, TENANTS, type World } from './world.ts';

const MINUTE = 60_000;

export function slowChanges(world: () => World): void {
  async function withBadKubeconfig(): Promise<void> {
    const { plane, kube, west, untilStates, expectServing } = world();
    const kubeconfig = parse(west.kubeconfig('provider'));
    kubeconfig.users[0].user = { token: 'expired' };
    const data = { kubeconfig: Buffer.from(stringify(kubeconfig)).toString('base64') };
    await kube.patch(ref(kinds.Secret, 'west', 'default'), { data });
    for (const { route } of TENANTS) {
      // Crossplane stores the endpoints one write before the condition.
      await untilStates(route, { west: 'Unknown' }, 'west (Unknown)');
      expect(condition(await kube.get(route), 'Serving')?.status).toBe('False');
    }
    await sleep(MINUTE);
    await untilReason(kube, west.xr, 'GatewayReady', 'SyncFailed');
    await plane.writeKubeconfig(west);
    for (const { route } of TENANTS) await expectServing(route, 'west');
  }

  async function toSlowPool({ pool, route }: ReturnType<typeof tenant>): Promise<void> {
    const { kube, east, create, expectServing } = world();
    const next = servingPool(pool.metadata.namespace!, 'next', {
      pollSeconds: 3,
      endpointPickerRef: undefined,
    });
    await create(next);
    await kube.patch(route, { spec: { poolRef: { name: 'next' } } });
    await untilReason(kube, next, 'Serving', 'NoServers');
    await sleep(MINUTE);
    await untilReason(kube, route, 'RoutesReady', 'ChangingPool', 'on east');

    await deploy(east, modelServers(next));
    await untilReason(kube, route, 'RoutesReady', 'Available');
    await until(kube, pool, ({ status }) => expect(status.models).toBeUndefined());
    const { spec } = await east.kube.get(remote(route));
    expect(spec.rules[0].backendRefs[0].name).toMatch(/^pool-next-/);
    await expectServing(route, 'east');
  }

  test(
    'loses no request while a kubeconfig is bad for a minute, or while its route moves to a pool whose servers start a minute later',
    async () => {
      const { kube, east, create, expectServing } = world();
      await kube.patch(east.xr, { spec: { scheduling: 'Allowed' } });
      await kube.waitFor(east.xr, 'Schedulable', PATIENCE);
      const mover = tenant('mover', 'east', false);

      async function changePool(): Promise<void> {
        await create(mover.pool, mover.route);
        await startPods(east, mover);
        await expectServing(mover.route, 'east');
        await losesNothing(world(), [mover.route], ['east'], () => toSlowPool(mover));
      }
      const routes = TENANTS.map(({ route }) => route);
      await Promise.all([losesNothing(world(), routes, ['west'], withBadKubeconfig), changePool()]);
    },
    TEST_TIMEOUT,
  );
}
