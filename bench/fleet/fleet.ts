// A control plane with many InferenceClusters. Each has a pool with a Ready model server, and two routes.
import { condition, eventually, isTrue, kinds, type KubeObject, ref } from '../../testkit/plane/index.ts';
import { addCluster, PATIENCE, type Shared } from '../plane/clusters.ts';
import { poolOn, routeOf, setPod, tenantOf } from '../plane/tenants.ts';

export const ROUTES = ['llama', 'qwen'];
export const XRS = [kinds.InferenceCluster, kinds.ServingStack, kinds.ServingPool, kinds.ModelRoute];

export interface Fleet extends Shared {
  names: string[];
  /** The latest version of each XR, from a watch, so that waiting costs the API server nothing. */
  xrs: Map<string, KubeObject>;
}

export async function emptyFleet(shared: Shared): Promise<Fleet> {
  const xrs = new Map<string, KubeObject>();
  for (const kind of XRS) await shared.plane.kube.watch(kind, (xr) => xrs.set(xr.metadata.uid, xr));
  return { ...shared, names: [], xrs };
}

async function join(fleet: Fleet, name: string): Promise<void> {
  const { plane, workload } = fleet;
  const pool = poolOn(name, 'gpus', undefined, { endpointPickerRef: undefined });
  await addCluster(fleet, name);
  for (const manifest of [
    ref(kinds.Namespace, tenantOf(name)),
    pool,
    ...ROUTES.map((route) => routeOf(pool, route)),
  ])
    await plane.kube.apply(manifest);
  await setPod(workload, tenantOf(name), pool.metadata.name, true);
}

/** Adds all the missing clusters at once, with their pools and routes, and waits until every XR is Ready. */
export async function growTo(fleet: Fleet, size: number): Promise<void> {
  const { names, xrs } = fleet;
  const added = Array.from({ length: size }, (_, index) => `cluster-${index}`).slice(names.length);
  names.push(...added);
  await Promise.all(added.map((name) => join(fleet, name)));
  const wanted = size * (XRS.length - 1 + ROUTES.length);
  const check = () => {
    const count = [...xrs.values()].filter((xr) => isTrue(xr, 'Ready')).length;
    if (count < wanted) throw new Error(`${count} of ${wanted} are.`);
  };
  await eventually(check, PATIENCE + size * 10_000, 'all XRs to be Ready');
}

export const openBreakers = ({ xrs }: Fleet): number =>
  [...xrs.values()].filter((xr) => condition(xr, 'Responsive')?.status === 'False').length;
