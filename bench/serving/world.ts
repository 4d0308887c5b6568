// Two clusters with the full stack and a data plane, and the pools and routes that are measured on them.
import { setTimeout as sleep } from 'node:timers/promises';
import { SPARE } from '../../test/e2e/fleet/fleet.ts';
import {
  extensionCrds,
  fullCluster,
  modelRoute,
  servingPool,
  switched,
} from '../../test/e2e/fleet/manifests.ts';
import { condition, eventually, kinds, type KubeObject, startPlane } from '../../testkit/plane/index.ts';

export const PATIENCE = 600_000;
export const XRS = [kinds.InferenceCluster, kinds.ServingStack, kinds.ServingPool, kinds.ModelRoute];

/** They have the default poll. Each has model servers of its own, and they share one picker's Service. */
export const POOLS = ['a', 'b', 'c', 'd'].map((name) =>
  servingPool('default', name, { endpointPickerRef: { name: 'a-picker', port: { number: 9002 } } }),
);
export const routeOf = (pool: KubeObject, spec: object = {}) =>
  modelRoute(pool, pool.metadata.name, { readiness: { require: 'Serving' }, ...spec });

export type World = Awaited<ReturnType<typeof startWorld>>;

export async function startWorld() {
  const plane = await startPlane({ name: 'serving' });
  const { kube } = plane;
  await kube.apply(extensionCrds());

  async function join(name: string) {
    const workload = await plane.addWorkload(name, { dataPlane: true });
    const xr = await kube.apply(fullCluster(name, { gateway: { replicas: 1 }, ...switched(false, SPARE) }));
    await workload.dataPlane.addLoadBalancer();
    await kube.waitFor(xr, 'Schedulable', PATIENCE);
    return workload;
  }
  const [east, west] = await Promise.all([join('east'), join('west')]);

  async function openBreakers(): Promise<number> {
    const all = (await Promise.all(XRS.map((kind) => kube.list(kind)))).flat();
    return all.filter((xr) => condition(xr, 'Responsive')?.status === 'False').length;
  }

  /** Crossplane keeps its circuit breakers in memory, so a restart closes those that an install has opened. */
  async function closeBreakers(): Promise<void> {
    await sleep(10_000);
    await plane.core.start();
    await eventually(async () => (await openBreakers()) === 0, PATIENCE, 'closed breakers', 1000);
    await sleep(20_000);
  }

  const untilPoolsServe = () =>
    Promise.all(
      POOLS.map((pool) =>
        kube.waitFor(pool, (xr) => condition(xr, 'Serving')?.message?.includes('on 2 of 2'), PATIENCE),
      ),
    );

  return { plane, kube, east, west, openBreakers, closeBreakers, untilPoolsServe };
}
