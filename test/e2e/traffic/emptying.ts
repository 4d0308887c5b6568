// A cluster that is still in sight loses its routes: first by a fault, and then because its administrator wants that.
import { condition, isTrue, kinds } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until, untilReason } from '../fleet/expect.ts';
import { remote } from '../fleet/fleet.ts';
import { losesNothing } from './follow.ts';
import { PICKED, routeOn, TENANTS, type World } from './world.ts';

const ROUTES = TENANTS.map(({ route }) => route);

export function emptying(world: () => World): void {
  test(
    'shows that its proxies are scaled to zero, and its routes fail over',
    async () => {
      const { kube, east, newClient, untilStates, expectServing } = world();
      // This route may use no other cluster.
      const resident = routeOn(PICKED.pool, 'resident', 'east');
      await expectServing(resident, 'east');
      // The full stack requires Programmed. Under the default, Address, the Gateway stays ready with no proxy.
      const gateway = { replicas: 0, readiness: { require: 'Address' } };
      await kube.patch(east.xr, { spec: { gateway } });

      await untilReason(kube, east.xr, 'ProxyReady', 'NoProxy', 'Envoy replicas unavailable');
      const [endpoint] = await untilStates(resident, { east: 'NotRouted' }, 'has no proxy pod');
      await expect(newClient().chat(endpoint)).rejects.toThrow('Connection error');
      // The route with a picker comes first, as its arrival can fail a request to the other.
      for (const route of ROUTES) await expectServing(route, 'west');

      await kube.patch(east.xr, { spec: { gateway: { replicas: null } } });
      await expectServing(resident, 'east');
    },
    TEST_TIMEOUT,
  );

  test(
    'is Drained, for kubectl wait, once forceDrain has given up the endpoints that have nowhere to go',
    async () => {
      const { plane, kube, east, untilStates, expectServing } = world();
      // Even a forced drain keeps the last endpoint of a route, so the routes that are tied to one cluster must go.
      for (const route of await kube.list(kinds.ModelRoute))
        if (route.spec.clusterSelector) await kube.delete(route);
      for (const route of ROUTES) await kube.patch(route, { spec: { replicas: 2, drainSeconds: 25 } });
      for (const route of ROUTES) await expectServing(route, 'east', { west: 'Serving' });

      await losesNothing(world(), ROUTES, ['east', 'west'], async () => {
        await kube.patch(east.xr, { spec: { scheduling: 'Draining' } });
        await untilReason(kube, east.xr, 'Drained', 'RoutesRemain', ': picked/chat, plain/chat.');
        for (const route of ROUTES)
          await until(kube, route, (object) => {
            expect(condition(object, 'ReplicasScheduled')?.message).toContain('stays on east');
            expect(isTrue(object, 'Ready')).toBe(true);
          });

        await kube.patch(east.xr, { spec: { forceDrain: true } });
        await plane.kubectl(
          'wait',
          'inferencecluster/east',
          '--for=condition=Drained',
          `--timeout=${PATIENCE}ms`,
        );
        for (const route of ROUTES) expect(await east.kube.find(remote(route))).toBeUndefined();
      });
      for (const route of ROUTES) await untilStates(route, { west: 'Serving' });
    },
    TEST_TIMEOUT,
  );
}
