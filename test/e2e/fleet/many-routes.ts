import {
  eventually,
  GUIDE_FLAGS,
  kinds,
  type KubeObject,
  record,
  ref,
} from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until } from './expect.ts';
import type { Fleet } from './fleet.ts';
import { modelRoute, only } from './manifests.ts';

const ROUTES = 100;
const GATEWAY = ref(kinds.Gateway, 'inference-gateway', 'serving-system');
const XRS = [kinds.InferenceCluster, kinds.ServingStack];

const attached = (gateway: KubeObject): number => gateway.status.listeners[0].attachedRoutes;

/** Crossplane writes Responsive whenever an XR's circuit breaker opens or closes. */
const apartFromBreaker = ({ metadata, spec, status }: KubeObject) => ({
  metadata: { ...metadata, resourceVersion: undefined, managedFields: undefined },
  spec,
  status: { ...status, conditions: status.conditions.filter(({ type }: any) => type !== 'Responsive') },
});

/** Creates and deletes the routes, and returns each version that each cluster and stack had meanwhile. */
async function burst({ kube, west, create, ready, readyPool }: Fleet): Promise<KubeObject[][]> {
  const pool = await readyPool('many', 'gpus', only('west'));
  const before = await west.kube.get(GATEWAY);
  const xrs = await record([kube, XRS]);

  const routes = Array.from({ length: ROUTES }, (_, index) => modelRoute(pool, `model-${index}`));
  await create(...routes);
  await ready(...routes);
  await until(west.kube, GATEWAY, (gateway) => expect(attached(gateway)).toBe(attached(before) + ROUTES));
  await until(kube, pool, ({ status }) => expect(status.models).toHaveLength(ROUTES));

  await Promise.all(routes.map((route) => kube.delete(route)));
  await until(west.kube, GATEWAY, (gateway) => expect(attached(gateway)).toBe(attached(before)));
  await until(kube, pool, ({ status }) => expect(status.models).toBeUndefined());
  const left = async () => {
    const composed = [kinds.Object, kinds.Usage].map((kind) => kube.list(kind, { namespace: 'many' }));
    const names = (await Promise.all(composed)).flat().map(({ metadata }) => metadata.name);
    expect(names.filter((name) => !name.startsWith('gpus-'))).toEqual([]);
  };
  await eventually(left, PATIENCE, "the routes' Objects and Usages to go");
  xrs.stop();

  expect((await west.kube.get(GATEWAY)).metadata.generation).toBe(before.metadata.generation);
  const versions = xrs.changes().map(({ object }) => object);
  const uids = [...new Set(versions.map(({ metadata }) => metadata.uid))];
  expect(uids).toHaveLength(4);
  return uids.map((uid) => versions.filter(({ metadata }) => metadata.uid === uid));
}

/** Core keeps its breakers in memory, so a restart closes them. */
async function closeBreakers({ plane, kube }: Fleet, flags: Record<string, number>): Promise<void> {
  await plane.core.start(flags);
  for (const kind of XRS)
    for (const xr of await kube.list(kind)) await kube.waitFor(xr, 'Responsive', PATIENCE);
}

export function manyRoutes(fleet: () => Fleet): void {
  test(
    `${ROUTES} routes come and go, and only Crossplane's Responsive condition changes on a cluster or its stack`,
    async () => {
      for (const versions of await burst(fleet()))
        for (const version of versions)
          expect(apartFromBreaker(version)).toEqual(apartFromBreaker(versions[0]!));
    },
    TEST_TIMEOUT,
  );

  test(
    'with room for them in the circuit breaker, nothing at all is written to a cluster or its stack',
    async () => {
      try {
        await closeBreakers(fleet(), GUIDE_FLAGS);
        for (const versions of await burst(fleet())) expect(versions.slice(1)).toEqual([]);
      } finally {
        await fleet().plane.core.start();
      }
    },
    TEST_TIMEOUT,
  );
}
