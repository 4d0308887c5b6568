// The state of a resource on a workload cluster, from what its gated Object and its observer report.
import type { ResourceView } from '../../resources/views/resource.ts';
import type { History } from '../address/history.ts';
import type { Kind } from '../kinds/kind.ts';
import { type Criteria, usersPart } from './criteria.ts';
import { brokenRule, unmetQuery } from './diagnose.ts';
import { newerSnapshot, type Report } from './reports.ts';
import type { GatewayVerdict } from './rules.ts';

export interface Assessment {
  readonly verdict: GatewayVerdict;
  /** The resource with its status, if it is known. */
  readonly live: ResourceView | undefined;
}

export function available(kind: string): GatewayVerdict {
  return { reason: 'Available', message: `The ${kind} has an address and passes its gate.` };
}

export function assess(
  kind: Kind,
  [gated, observer]: readonly [gated: Report | undefined, observer: Report | undefined],
  criteria: Criteria,
  history: History,
): Assessment {
  const reports = [gated, observer].filter((report) => report !== undefined);
  // If we do not make the resource, its absence is a wait and no failure. The snapshots are then out of date.
  const isAwaited = ({ object }: Report): boolean =>
    object.missesTarget && gated?.object.onlyObserves === true;
  const failing = reports.find((report) => report.error !== undefined && !isAwaited(report));
  if (!failing && reports.some(isAwaited)) return { verdict: doesNotExist(kind, gated), live: undefined };

  const live = newerSnapshot(gated?.snapshot, observer?.snapshot);
  if (failing) return { verdict: syncFailed(failing), live };
  if (!live) return { verdict: notReported(kind), live };

  const overruled = (verdict: GatewayVerdict | undefined): GatewayVerdict | undefined =>
    verdict && gated && providerDisagrees(gated, criteria, history) ? undefined : verdict;
  const verdict =
    brokenRule(kind, live, criteria) ??
    overruled(unmetQuery(live, criteria)) ??
    (gated?.ready ? available(kind.kind) : objectNotReady(kind));
  return { verdict, live };
}

/**
 * Our CEL engine is not the provider's, and the provider's is the one that counts. This is true if the provider passed
 * the very queries that we fail, on the very same snapshot.
 */
function providerDisagrees(gated: Report, criteria: Criteria, history: History): boolean {
  const { ready, object, snapshot } = gated;
  // An upgrade can rewrite the built-in part of the query. Until the provider has seen that, its last verdict stands.
  const hasJudged = object.isSynced || history.reason === 'Available';
  const hasSameQueries = (object.celQuery ?? '').endsWith(usersPart(criteria));
  return (
    ready &&
    hasJudged &&
    snapshot !== undefined &&
    hasSameQueries &&
    unmetQuery(snapshot, criteria) !== undefined
  );
}

function syncFailed({ key, error = '' }: Report): GatewayVerdict {
  return {
    reason: 'SyncFailed',
    message: `provider-kubernetes cannot sync ${key}: "${error}". Check the workload cluster, its credentials and the manifest.`,
  };
}

function doesNotExist({ kind }: Kind, gated: Report | undefined): GatewayVerdict {
  const { namespace = '', name = '' } = gated?.object.manifest ?? {};
  return {
    reason: 'WaitingForDependencies',
    message: `${kind} ${namespace}/${name} does not exist on the workload cluster. Check that name, and whatever is to create it.`,
  };
}

function notReported({ kind }: Kind): GatewayVerdict {
  return {
    reason: 'WaitingForController',
    message: `provider-kubernetes has not reported the ${kind} yet. If this lasts, check that the provider runs.`,
  };
}

function objectNotReady({ kind }: Kind): GatewayVerdict {
  return {
    reason: 'WaitingForProvider',
    message: `The ${kind} passes its gate, and its Object is not Ready yet. If this lasts, check that provider-kubernetes runs.`,
  };
}
