import { eventually, isTrue, kinds, type KubeObject, resourceKey } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until, untilReason } from '../fleet/expect.ts';
import { remote } from '../fleet/fleet.ts';
import { TENANTS, type Tenant, type World } from './world.ts';

const forBoth = (run: (tenant: Tenant) => Promise<unknown>) => Promise.all(TENANTS.map(run));

export function failover(world: () => World): void {
  /** The keys of all that a route has composed. */
  async function composedBy({ metadata: { name, namespace } }: KubeObject) {
    const selection = { namespace, labels: `crossplane.io/composite=${name}` };
    const all = await Promise.all(
      [kinds.Object, kinds.Usage].map((kind) => world().kube.list(kind, selection)),
    );
    return all.flat().map(resourceKey).sort();
  }

  test(
    'is Unknown while its API server is away, which is not the same as down, and nothing moves unasked',
    async () => {
      const { kube, west, newClient, untilStates } = world();
      await west.stop();
      await forBoth(async ({ pool, route }) => {
        const cause = 'west (Unknown): provider-kubernetes cannot reach it';
        await untilReason(kube, pool, 'Serving', 'Serving', cause);
        const [endpoint] = await untilStates(route, { west: 'Unknown' }, cause);
        expect(await newClient().chat(endpoint)).toBe('west');
      });
    },
    TEST_TIMEOUT,
  );

  test(
    'with failoverAfterSeconds, has its routes served from another cluster',
    async () => {
      const { kube, west, newClient, untilStates, expectServing } = world();
      west.dataPlane.setReachable(false);
      await forBoth(async ({ route }) => {
        const [lost] = await untilStates(route, { west: 'Unknown' });
        await expect(newClient().chat(lost)).rejects.toThrow('Connection error');
        await kube.patch(route, { spec: { failoverAfterSeconds: 10, drainSeconds: 2 } });
        await expectServing(route, 'east', { west: 'Unknown' });
        await kube.waitFor(route, 'Ready', PATIENCE);
        expect(await composedBy(route)).toContain('route-west');
      });
    },
    TEST_TIMEOUT,
  );

  test(
    'has nothing left over or stuck once it returns, and its routes do not move back',
    async () => {
      const { kube, west, expectServing } = world();
      west.dataPlane.setReachable(true);
      await west.start();
      await forBoth(async ({ pool, route }) => {
        await expectServing(route, 'east');
        await west.kube.waitUntilGone(remote(route), PATIENCE);
        const onlyEast = ['route-east', 'usage-config-by-route-east'];
        await eventually(async () => expect(await composedBy(route)).toEqual(onlyEast), PATIENCE);
        await untilReason(kube, pool, 'Serving', 'Serving', 'Serving on 2 of 2 clusters.');
        await until(kube, route, (object) => {
          expect(isTrue(object, 'Ready')).toBe(true);
          expect(object.status.endpoints).toMatchObject([{ cluster: 'east', state: 'Serving' }]);
        });
      });
      await kube.waitFor(west.xr, 'Schedulable', PATIENCE);
    },
    TEST_TIMEOUT,
  );
}
