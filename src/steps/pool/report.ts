import type { Fleet } from '../../fleet/find-clusters.ts';
import { conflictsFirst, IGNORED_EDIT } from '../../fleet/messages.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import type { PoolOnCluster } from './on-cluster.ts';
import type { PoolCluster } from '../../api/statuses.ts';
import { sinceOf } from '../../fleet/states.ts';
import type { Call } from '../../function/call.ts';

/** A cluster's entry in the status. */
export function entryOf(call: Call, pool: PoolOnCluster, before: PoolCluster | undefined): PoolCluster {
  const { name, whyNotReady, state, why, service, healthPort } = pool;
  return {
    name,
    ready: whyNotReady === undefined,
    state,
    since: sinceOf(call, before, state),
    message: why,
    service,
    healthPort,
  };
}

export function poolsVerdict(
  fleet: Fleet,
  pools: readonly PoolOnCluster[],
  namespace: string,
  mistake: string | undefined,
): Verdict<'PoolsReady'> {
  if (mistake !== undefined) return { reason: 'InvalidInput', message: mistake };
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

  // The message lists only a few clusters, and the one that gives the reason must be among them.
  const refusedFirst = pools.toSorted((a, b) => Number(b.isRefused) - Number(a.isRefused));
  const unready = conflictsFirst(refusedFirst).flatMap(({ name, whyNotReady }) =>
    whyNotReady === undefined ? [] : `${name}: ${whyNotReady}`,
  );
  const count = `The pool is ready on ${pools.length - unready.length} of ${pools.length} clusters.`;
  if (unready.length === 0) return { reason: 'Available', message: count };
  const message = `${count} ${listSome(unready)}.`;
  if (pools.some(({ inConflict }) => inConflict)) return { reason: 'Conflict', message };
  if (pools.some(({ isRefused }) => isRefused)) return { reason: 'NamespaceNotAllowed', message };
  return { reason: unready.length < pools.length ? 'Degraded' : 'WaitingForPools', message };
}
