// The condition DeletionPolicyApplied, which a ServingStack and an InferenceCluster both have.
import type { DeletionPolicy } from '../api/stack-spec.ts';
import type { Call } from '../function/call.ts';
import { listSome } from '../function/message.ts';
import type { Verdict } from '../function/reasons.ts';
import { xrOf } from '../resources/views/resource.ts';

/** Undefined for an XR that has never had a deletionPolicy, and so has no need of the condition. */
export function policyToReport(call: Call, policy: DeletionPolicy | undefined): DeletionPolicy | undefined {
  // Crossplane never removes a condition, so one that is there must be kept true.
  return policy ?? (xrOf(call).condition('DeletionPolicyApplied') ? 'Delete' : undefined);
}

const MEANING = {
  Orphan: 'Deleting this XR leaves everything on the workload cluster.',
  Delete: 'Deleting this XR uninstalls what it has installed.',
};

/** `pending` names what the policy has not reached yet. */
export function deletionPolicyVerdict(
  policy: DeletionPolicy,
  pending: readonly string[],
): Verdict<'DeletionPolicyApplied'> {
  if (pending.length === 0) return { reason: policy, message: MEANING[policy] };
  return {
    reason: 'ApplyingDeletionPolicy',
    message: `Do not delete this XR yet. ${policy} has not reached: ${listSome(pending, 6, ', ')}.`,
  };
}
