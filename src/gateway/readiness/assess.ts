// The state of a Gateway, from what its gated Object and its observer report.
import type { GatewayView } from '../../resources/views/gateway.ts';
import { type Criteria, gateQuery } from './criteria.ts';
import { diagnose } from './diagnose.ts';
import { newerSnapshot, type Report } from './reports.ts';
import type { GatewayVerdict } from './rules.ts';

export const AVAILABLE: GatewayVerdict = {
  reason: 'Available',
  message: 'The Gateway has an address and passes its gate.',
};

const NOT_REPORTED: GatewayVerdict = {
  reason: 'WaitingForController',
  message:
    'provider-kubernetes has not reported the Gateway yet. If this lasts, check that the provider runs.',
};

const OBJECT_NOT_READY: GatewayVerdict = {
  reason: 'WaitingForProvider',
  message:
    'The Gateway passes its gate, and its Object is not Ready yet. If this lasts, check that provider-kubernetes runs.',
};

export interface Assessment {
  readonly verdict: GatewayVerdict;
  readonly snapshot: GatewayView | undefined;
}

export function assess(
  gated: Report | undefined,
  observer: Report | undefined,
  criteria: Criteria,
): Assessment {
  const snapshot = newerSnapshot(gated?.snapshot, observer?.snapshot);
  const verdict =
    syncFailed(gated) ??
    syncFailed(observer) ??
    unmetCriteria(snapshot, gated, criteria) ??
    (gated?.ready ? AVAILABLE : OBJECT_NOT_READY);
  return { verdict, snapshot };
}

function syncFailed(report: Report | undefined): GatewayVerdict | undefined {
  if (report?.error === undefined) return undefined;
  return {
    reason: 'SyncFailed',
    message: `provider-kubernetes cannot sync ${report.key}: "${report.error}". Check the workload cluster, its credentials and the manifest.`,
  };
}

function unmetCriteria(
  snapshot: GatewayView | undefined,
  gated: Report | undefined,
  criteria: Criteria,
): GatewayVerdict | undefined {
  const verdict = snapshot ? diagnose(snapshot, criteria) : NOT_REPORTED;
  return verdict?.reason === 'QueryNotSatisfied' && gated && providerDisagrees(gated, criteria)
    ? undefined
    : verdict;
}

/**
 * Our CEL engine is not the provider's, and the provider's is the one that counts. This is true if the provider passed
 * the very query that we fail, on the very same snapshot.
 */
function providerDisagrees({ ready, object, snapshot }: Report, criteria: Criteria): boolean {
  return (
    ready &&
    snapshot !== undefined &&
    object.isSynced &&
    object.celQuery === gateQuery(criteria) &&
    diagnose(snapshot, criteria)?.reason === 'QueryNotSatisfied'
  );
}
