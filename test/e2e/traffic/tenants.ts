// What a tenant's pool and route can open, and which policies apply to them. These run on east, and remove what they make.
import { rawGet } from '../../../testkit/plane/data-plane/raw-client.ts';
import { condition, eventually, kinds, type KubeObject, ref } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until, untilReason } from '../fleet/expect.ts';
import { only } from '../fleet/manifests.ts';
import { startPods, tenant, type World } from './world.ts';

const TENANT_LABEL = 'servingstack.fn.crossplane.io/tenant';

const OUTSIDE_V1 = [
  ...['/metrics', '/health', '/', '', '//metrics', '/./metrics', '/v1x', '/v1x/models', '/V1/models'],
  ...['/v1/../metrics', '/v1/%2e%2e;/metrics', '/v1/a/../../metrics', '/v1/..', '/v1\\..\\metrics'],
  ...[
    '/v1/%2e%2e/metrics',
    '/v1/%2E./metrics',
    '/v1%2F..%2Fmetrics',
    '/v1/..%2fmetrics',
    '/v1/%2e%2e%2fmetrics',
  ],
  ...['/v1/..%5Cmetrics', '/v1;a', '/v1;a/../metrics', '/v1/..;/metrics', '/v1/..;a/metrics', '/metrics;/v1'],
  ...['/metrics?/v1', '/metrics#/v1'],
];

export function whatTenantsOpen(world: () => World): void {
  async function remove(...xrs: KubeObject[]): Promise<void> {
    for (const xr of xrs)
      await world()
        .kube.delete(xr)
        .then(() => world().kube.waitUntilGone(xr, PATIENCE));
  }

  /** A tenant whose pool is on east alone. */
  function tenantOnEast(namespace: string, picker: boolean) {
    const made = tenant(namespace, 'east', picker);
    Object.assign(made.pool.spec, only('east'));
    return made;
  }

  test.each([
    ['without', false],
    ['with', true],
  ])(
    "%s a picker, only /v1 reaches the model server until the route's paths say more",
    async (word, picker) => {
      const { kube, east, create, expectServing } = world();
      const { pool, route, ...rest } = tenantOnEast(`paths-${word}`, picker);
      const ask = (path: string) => rawGet(east.address, `/paths-${word}/chat${path}`);
      // Requests take turns among the proxies, and each proxy gets a change in its own time.
      const untilAll = (path: string, answer: object) =>
        eventually(async () => {
          for (let turn = 0; turn < 4; turn++) expect(await ask(path)).toMatchObject(answer);
        }, PATIENCE);
      await create(pool, route);
      await startPods(east, { pool, route, ...rest });
      await expectServing(route, 'east');

      expect(await ask('/metrics')).toMatchObject({ status: 404, reached: undefined });
      const leaks = [];
      for (const path of OUTSIDE_V1) {
        const { status, reached } = await ask(path);
        if (reached !== undefined || (status !== 404 && status !== 400))
          leaks.push({ path, status, reached });
      }
      expect(leaks).toEqual([]);
      expect(await ask('//v1/./models')).toMatchObject({ status: 200, reached: '/v1/models' });

      expect((await ask('/v1//../metrics')).reached).toBe('/v1/metrics');

      // The largest values that the XRD takes must not make Envoy refuse its routes.
      const odd = ['/.a', '/a..', '/a:b~_-', `/${'a'.repeat(127)}`];
      await kube.patch(route, { spec: { paths: ['/v1', '/metrics', ...odd], timeout: '99999h'.repeat(4) } });
      await untilAll('/metrics', { status: 200, reached: '/metrics' });
      for (const path of odd) expect((await ask(`${path}/b?c`)).reached).toBe(`${path}/b?c`);
      expect(await ask('/health')).toMatchObject({ status: 404, reached: undefined });

      await kube.patch(route, { spec: { paths: ['/'] } });
      await untilAll('/health', { status: 200, reached: '/health' });
      await remove(route, pool);
    },
    TEST_TIMEOUT,
  );

  test(
    "a pool stays out of another team's namespace until that is labelled, and then an administrator's policy applies to its route",
    async () => {
      const { kube, east, create, expectServing } = world();
      const theirs = await east.kube.apply(ref(kinds.Namespace, 'theirs'));
      const made = tenantOnEast('theirs', false);
      await create(made.pool, made.route);
      await untilReason(
        kube,
        made.pool,
        'PoolsReady',
        'NamespaceNotAllowed',
        `label it ${TENANT_LABEL}=true`,
      );
      expect((await east.kube.get(theirs)).metadata.labels).not.toHaveProperty([TENANT_LABEL]);
      expect(await east.kube.list(kinds.Service, { namespace: 'theirs' })).toEqual([]);

      await east.kube.patch(theirs, { metadata: { labels: { [TENANT_LABEL]: 'true' } } });
      await startPods(east, made);
      await expectServing(made.route, 'east');

      // It is applied by hand, and is younger than the stack's traffic limits.
      const policy = await east.kube.apply({
        ...ref(kinds.BackendTrafficPolicy, 'theirs', 'serving-system'),
        spec: {
          targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'Gateway', name: 'inference-gateway' }],
          faultInjection: { abort: { httpStatus: 418 } },
        },
      });
      await eventually(
        async () => expect((await rawGet(east.address, '/theirs/chat/v1/models')).status).toBe(418),
        PATIENCE,
      );
      const limits = ref(kinds.BackendTrafficPolicy, 'inference-gateway-traffic-limits', 'serving-system');
      await until(east.kube, limits, ({ status }) =>
        expect(
          status.ancestors.map((each: any) => condition({ ...limits, status: each }, 'Merged')?.status),
        ).toContain('True'),
      );
      await east.kube.delete(policy);
      await expectServing(made.route, 'east');
      await remove(made.route, made.pool);
    },
    TEST_TIMEOUT,
  );
}
