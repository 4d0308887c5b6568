import type { Fleet } from '../../fleet/find-clusters.ts';
import { conflictsFirst, IGNORED_EDIT } from '../../fleet/messages.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import type { PoolOnCluster } from './on-cluster.ts';

export function poolsVerdict(
  fleet: Fleet,
  pools: readonly PoolOnCluster[],
  namespace: string,
): Verdict<'PoolsReady'> {
  if (!fleet.resolved)
    return { reason: 'WaitingForLookup', message: 'Crossplane has not answered the lookup of clusters yet.' };
  if (fleet.ignoresEdit) return { reason: 'NoMatchingClusters', message: IGNORED_EDIT };
  if (pools.length === 0) {
    const closed = fleet.clusters.map(({ name }) => name);
    const message =
      closed.length > 0
        ? `Namespace ${namespace} is not in the allowedNamespaces of ${listSome(closed, 8, ', ')}.`
        : 'No InferenceCluster matches clusterSelector. Check it against their labels.';
    return { reason: 'NoMatchingClusters', message };
  }

  const unready = conflictsFirst(pools).flatMap(({ name, whyNotReady }) =>
    whyNotReady === undefined ? [] : `${name}: ${whyNotReady}`,
  );
  const count = `The pool is ready on ${pools.length - unready.length} of ${pools.length} clusters.`;
  if (unready.length === 0) return { reason: 'Available', message: count };
  const message = `${count} ${listSome(unready)}.`;
  if (pools.some(({ inConflict }) => inConflict)) return { reason: 'Conflict', message };
  return { reason: unready.length < pools.length ? 'Degraded' : 'WaitingForPools', message };
}
