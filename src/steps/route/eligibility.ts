// Whether a route may stay on a cluster, and whether a cluster may take it.
import type { Cluster } from '../../fleet/cluster.ts';
import { isReasonOf, REASONS } from '../../function/reasons.ts';
import type { RouteOnCluster } from './on-cluster.ts';
import type { Route } from './route.ts';

export function mayStay({ pool }: Route, cluster: Cluster, on: RouteOnCluster): boolean {
  // A route that is pointed at a pool which is on no cluster has nowhere to go, so it stays with its old pool.
  return cluster.allowed && (!pool.excludes(cluster) || (on.changesPool && pool.isEmpty));
}

/** Why a cluster takes no new route, even once the pool is ready there. */
export function whyClosed({ xr, spec, pool }: Route, cluster: Cluster): string | undefined {
  const { reason = 'no status yet', status } = cluster.schedulable ?? {};
  if (!cluster.allowed) return `namespace ${xr.namespace} is not in its allowedNamespaces`;
  if (cluster.scheduling !== 'Allowed') return `not schedulable (${cluster.scheduling})`;
  if (status !== true) {
    const noAddress = isReasonOf('Schedulable', reason) && REASONS[reason].noAddress;
    return `${noAddress ? 'no address' : 'not schedulable'} (${reason})`;
  }
  if (!cluster.config || !cluster.gateway) return 'its status names no ClusterProviderConfig or no Gateway';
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
