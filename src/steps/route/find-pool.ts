import type { RouteInput } from '../../api/inputs.ts';
import { FLEET_DEFAULTS } from '../../api/fleet-spec.ts';
import type { PoolCluster } from '../../api/statuses.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { selects } from '../../fleet/selector.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { ServingPoolView } from '../../resources/views/serving-pool.ts';

/** What a route knows of its ServingPool. */
export interface Pool {
  readonly state: 'unanswered' | 'missing' | 'found';
  /** Whether the pool is on no cluster at all. */
  readonly isEmpty: boolean;
  readonly pollSeconds: number;
  readonly routeCount: number;
  /** The cluster's entry in the pool's status. */
  on(cluster: string): PoolCluster | undefined;
  /** True only if it is certain that the pool is not on the cluster, and is not about to be. */
  excludes(cluster: Cluster): boolean;
}

export function findPool({ call, namespace }: NamespacedXr, type: RouteInput['pools'], name: string): Pool {
  const lookup = lookupOf('pool', { ...type, namespace, match: { name } });
  const answer = answerTo(call, lookup);
  const pool = answer?.map((each) => new ServingPoolView(each)).find((each) => !each.isBeingDeleted);
  const clusters = pool?.clusters ?? new Map<string, PoolCluster>();
  // The pool's status lags behind an edit to the pool, and behind a new label on a cluster.
  const selector = pool?.clusterSelector;
  const selectsNow = ({ labels }: Cluster): boolean => selector !== undefined && selects(selector, labels);
  return {
    state: pool ? 'found' : answer ? 'missing' : 'unanswered',
    isEmpty: clusters.size === 0,
    pollSeconds: pool?.pollSeconds ?? FLEET_DEFAULTS.pollSeconds,
    routeCount: pool?.routeCount ?? 0,
    on: (cluster) => clusters.get(cluster),
    excludes: (cluster) =>
      pool?.listsAllClusters === true && !clusters.has(cluster.name) && !selectsNow(cluster),
  };
}
