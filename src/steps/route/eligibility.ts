// Whether a route may stay on a cluster, and whether a cluster may take it.
import type { Cluster } from '../../fleet/cluster.ts';
import { isReasonOf, REASONS } from '../../function/reasons.ts';
import type { RouteOnCluster } from './on-cluster.ts';
import type { Route } from './route.ts';

/** If this is false, the route is removed from the cluster at once. */
export function mayStay({ spec, pool }: Route, cluster: Cluster, on: RouteOnCluster): boolean {
  if (cluster.keysOnly && spec.access !== 'Key') return false;
  // The old pool still serves where a new one is not meant to go, so there the route is drained instead.
  return cluster.allowed && (!pool.excludes(cluster) || on.changesPool);
}

/** Whether the route must leave the cluster once another can take over. */
export function mustDrain({ spec, pool }: Route, cluster: Cluster): boolean {
  const cannotCheckKeys = spec.access === 'Key' && cluster.checksKeys === false;
  return cluster.scheduling === 'Draining' || pool.excludes(cluster) || cannotCheckKeys;
}

/** Why a cluster takes no new route, even once the pool is ready there. */
export function whyClosed({ xr, spec, pool }: Route, cluster: Cluster): string | undefined {
  const { reason = 'no status yet', status } = cluster.schedulable ?? {};
  if (!cluster.allowed) return `namespace ${xr.namespace} is not in its allowedNamespaces`;
  if (cluster.scheduling !== 'Allowed') return `not schedulable (${cluster.scheduling})`;
  if (cluster.keysOnly && spec.access !== 'Key')
    return 'it is Public, and takes only routes with access: Key';
  if (status !== true) {
    const noAddress = isReasonOf('Schedulable', reason) && REASONS[reason].noAddress;
    return `${noAddress ? 'no address' : 'not schedulable'} (${reason})`;
  }
  if (!cluster.config || !cluster.gateway) return 'its status names no ClusterProviderConfig or no Gateway';
  if (spec.access === 'Key' && cluster.whyNoKeys !== undefined) return cluster.whyNoKeys;
  return pool.excludes(cluster) ? `pool ${spec.poolRef.name} does not select it` : undefined;
}

/** Why a cluster takes no new route now. */
export function whyPassedOver(route: Route, cluster: Cluster): string | undefined {
  const poolIsReady = route.pool.on(cluster.name)?.ready === true;
  return (
    whyClosed(route, cluster) ??
    (poolIsReady ? undefined : `pool ${route.spec.poolRef.name} is not ready there`)
  );
}
