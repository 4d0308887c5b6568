import type { RouteInput } from '../../api/inputs.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { selects } from '../../fleet/selector.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, type Lookup, lookupOf } from '../../function/lookup.ts';
import { ServingPoolView } from '../../resources/views/serving-pool.ts';

/** What a route knows of its ServingPool. */
export interface Pool {
  readonly state: 'unanswered' | 'missing' | 'found';
  readonly lookup: Lookup;
  /** Whether the pool is on no cluster at all. */
  readonly isEmpty: boolean;
  isReadyOn(cluster: string): boolean;
  /** True only if it is certain that the pool is not on the cluster, and is not about to be. */
  excludes(cluster: Cluster): boolean;
}

export function findPool({ call, namespace }: NamespacedXr, type: RouteInput['pools'], name: string): Pool {
  const lookup = lookupOf('pool', { ...type, namespace, match: { name } });
  const answer = answerTo(call, lookup);
  const pool = answer?.map((each) => new ServingPoolView(each)).find((each) => !each.isBeingDeleted);
  const clusters = pool?.clusters ?? new Map<string, boolean>();
  // The pool's status lags behind an edit to the pool, and behind a new label on a cluster.
  const selectsNow = ({ labels }: Cluster): boolean => {
    const selector = pool?.clusterSelector;
    return selector !== undefined && selects(selector, labels);
  };
  return {
    state: pool ? 'found' : answer ? 'missing' : 'unanswered',
    lookup,
    isEmpty: clusters.size === 0,
    isReadyOn: (cluster) => clusters.get(cluster) === true,
    excludes: (cluster) =>
      pool?.listsAllClusters === true && !clusters.has(cluster.name) && !selectsNow(cluster),
  };
}
