// `deletionPolicy: Orphan` works by taking the Delete policy from every Object and Release beforehand, as no function
// runs once the XR is being deleted. The condition DeletionPolicyApplied says when that has reached them all.
import type { Desired } from '../../../function/plan.ts';
import type { Verdict } from '../../../function/reasons.ts';
import { deletionPolicyVerdict, policyToReport } from '../../../ownership/deletion-policy.ts';
import { withoutDelete } from '../../../resources/policies.ts';
import { withholdPolicies } from '../../../resources/set-policies.ts';
import { asManaged } from '../../../resources/views/as-managed.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { Stack } from '../stack.ts';

export function withDeletionPolicy(
  { spec }: Stack,
  resources: ReadonlyMap<string, Desired>,
): ReadonlyMap<string, Desired> {
  if (spec.deletionPolicy !== 'Orphan') return resources;
  return new Map(
    [...resources].map(([key, desired]) => [key, { ...desired, resource: orphaned(desired.resource) }]),
  );
}

/** If the policy is set back, the resource gets Delete again. */
function orphaned(resource: JsonObject): JsonObject {
  const managed = asManaged(ResourceView.of(resource));
  return managed?.may('Delete') ? withholdPolicies(resource, withoutDelete(managed.policies)) : resource;
}

export function deletionPolicyStatus(
  { call, spec }: Stack,
  resources: ReadonlyMap<string, Desired>,
  leaving: readonly string[],
): Verdict<'DeletionPolicyApplied'> | undefined {
  const policy = policyToReport(call, spec.deletionPolicy);
  if (policy === undefined) return undefined;
  const pending = [...resources].flatMap(([key, { resource }]) => {
    const observed = asManaged(ResourceView.observed(call, key));
    return observed && observed.may('Delete') !== asManaged(ResourceView.of(resource))?.may('Delete')
      ? key
      : [];
  });
  // A resource that was dropped before the policy changed is already being deleted, and still has Delete.
  const removals = policy === 'Orphan' ? leaving.map((name) => `the removal of ${name}`) : [];
  return deletionPolicyVerdict(policy, [...pending.sort(), ...removals]);
}
