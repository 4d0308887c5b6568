// Which pool a route sends requests to on one cluster. That is the pool in poolRef, except after a change of poolRef: a
// cluster's requests then stay with the old pool while that serves there and the new one does not.
import { backendOf, belongsTo } from '../../fleet/backend.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { serviceNameOf } from '../../resources/service.ts';
import type { Backend } from '../../resources/views/http-route.ts';
import { findPoolOf, type Pool } from './find-pool.ts';
import type { Route } from './route.ts';

export interface Destination {
  readonly pool: Pool;
  readonly backend: Backend;
}

/** `present` is the backend that the route's Object has now, if there is an Object. */
export function chooseDestination(
  route: Route,
  clusterName: string,
  cluster: Cluster | undefined,
  present: Backend | undefined,
): Destination {
  const pool = choosePool(route, clusterName, cluster, present);
  const entry = pool.on(clusterName);
  // The route follows a change of the pool's picker or ports, but only while the pool is ready there.
  return { pool, backend: present && !entry?.ready ? present : backendOf(pool.name, entry) };
}

/** The Service that answers health checks. Those never go through a picker. `present` is the one that does so now. */
export function healthBackendOf(
  { pool, backend }: Destination,
  clusterName: string,
  present: Backend | undefined,
): Backend | undefined {
  if (backend.kind === 'Service') return backend;
  const entry = pool.on(clusterName);
  if (!entry?.ready) return belongsTo(present, backend.name) ? present : undefined;
  const { healthPort } = entry;
  return healthPort ? { kind: 'Service', name: serviceNameOf(pool.name), ports: [healthPort] } : undefined;
}

/** Whether the pool is known to have no backend on the cluster. */
export function isGone(pool: Pool, cluster: Cluster | undefined): boolean {
  return pool.state === 'missing' || (cluster !== undefined && pool.excludes(cluster));
}

function choosePool(
  { xr, pool, poolType }: Route,
  clusterName: string,
  cluster: Cluster | undefined,
  present: Backend | undefined,
): Pool {
  if (!present || belongsTo(present, pool.name)) return pool;
  const next = pool.on(clusterName);
  if (next?.ready && next.state === 'Serving') return pool;

  const old = findPoolOf(xr, poolType, present);
  if (!next?.ready) return old;
  if (isGone(old, cluster)) return pool;
  // A fault of the whole cluster shows on both pools, and says nothing about which of them will serve once it is over.
  const { state = 'Unknown' } = old.on(clusterName) ?? {};
  const isSharedFault = state === 'NotRouted' && (next.state === 'NotRouted' || next.state === 'Unknown');
  return state === 'Serving' || state === 'Unknown' || isSharedFault ? old : pool;
}
