import { setTimeout as sleep } from 'node:timers/promises';
import { isTrue, kinds, record } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until } from '../fleet/expect.ts';
import { remote } from '../fleet/fleet.ts';
import { holdStream, losesNothing } from './follow.ts';
import { PICKED, routeOn, startPods, tenant, TENANTS, type World } from './world.ts';

/** Without gateway.drainSeconds, Envoy cuts the streams of a listener this long after it replaces that listener. */
const ENVOYS_OWN_DRAIN = 60_000;

export function changesUnderLoad(world: () => World): void {
  const routes = TENANTS.map(({ route }) => route);
  const underLoad = (answeredBy: string[], change: () => Promise<unknown>) =>
    losesNothing(world(), routes, answeredBy, change);

  // The last test looks at a stream that runs through all the others, on a route that has nowhere to drain to.
  let finishStream: () => Promise<string>;
  let listenerReplacedAt: number;
  beforeAll(async () => {
    const resident = routeOn(PICKED.pool, 'resident', 'east');
    await world().create(resident);
    finishStream = await holdStream(world(), await world().expectServing(resident, 'east'));
  }, TEST_TIMEOUT);

  test(
    "loses no request to another tenant's second route, or to an edit of its own route's timeout",
    async () => {
      const { kube, east, create, expectServing } = world();
      const newcomer = tenant('newcomer', 'east', true);
      // Not under load: a picker's first route does fail requests, as docs/routes.md says and bench:picker measures.
      await create(newcomer.pool, newcomer.route);
      await startPods(east, newcomer);
      await expectServing(newcomer.route, 'east');
      listenerReplacedAt = Date.now();

      const second = routeOn(newcomer.pool, 'second', 'east');
      const seen = await record([kube, [kinds.ModelRoute]]);
      await underLoad(['east'], async () => {
        await create(second);
        for (const { route } of TENANTS) await kube.patch(route, { spec: { timeout: '1h' } });
        await expectServing(second, 'east');
        for (const { route } of TENANTS) {
          await until(east.kube, remote(route), ({ metadata, spec, status }) => {
            expect(spec.rules[0].timeouts.request).toBe('1h');
            expect(status.parents[0].conditions[0].observedGeneration).toBe(metadata.generation);
          });
        }
      });
      seen.stop();
      const edited = seen.changes(({ spec }) => spec.timeout === '1h');
      const readiness = edited.map(
        ({ object }) => isTrue(object, 'Ready') && object.status.endpoints[0].ready,
      );
      expect(new Set(readiness)).toEqual(new Set([true]));
    },
    TEST_TIMEOUT,
  );

  test(
    'loses no request to a drain, which waits until the next cluster has model servers',
    async () => {
      const { kube, east, west, untilStates } = world();
      await kube.waitFor(west.xr, 'Schedulable', PATIENCE);
      await underLoad(['east', 'west'], async () => {
        for (const { route } of TENANTS)
          await kube.patch(route, { spec: { clusterSelector: null, drainSeconds: 25 } });
        await kube.patch(east.xr, { spec: { scheduling: 'Draining' } });
        // Both come first, so that west has its picker before it gets requests.
        const held = 'The route stays on east until a replacement serves.';
        for (const route of routes) await untilStates(route, { east: 'Serving', west: 'NoServers' }, held);
        await Promise.all(
          TENANTS.map(async (each) => {
            await startPods(west, each);
            await untilStates(each.route, { east: 'Draining', west: 'Serving' });
            await untilStates(each.route, { west: 'Serving' });
            await east.kube.waitUntilGone(remote(each.route), PATIENCE);
          }),
        );
      });
    },
    TEST_TIMEOUT,
  );

  test(
    'keeps a stream for over a minute after a new route has made Envoy replace its listener',
    async () => {
      expect(listenerReplacedAt).toBeDefined();
      await sleep(Math.max(0, listenerReplacedAt + ENVOYS_OWN_DRAIN + 5000 - Date.now()));
      expect(await finishStream()).toBe('east');
    },
    TEST_TIMEOUT,
  );
}
