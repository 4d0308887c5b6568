// Gives a desired resource the management policies that it may have now, which can be fewer than it is meant to have.
import type { Call } from '../function/call.ts';
import { ANNOTATION, LABEL } from '../function/names.ts';
import { withLabel } from '../resources/metadata.ts';
import { OBJECT } from '../resources/object.ts';
import { withoutDelete } from '../resources/policies.ts';
import { withholdPolicies } from '../resources/set-policies.ts';
import { asManaged } from '../resources/views/as-managed.ts';
import { ObjectView } from '../resources/views/object.ts';
import { ResourceView } from '../resources/views/resource.ts';
import { merge } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';
import { checkOwnership, type Claimant, OURS, type Ownership } from './check.ts';
import { markOf, ownerLabel } from './mark.ts';
import { looksFirst, policiesOfNewGateway } from './new-gateway.ts';

export interface Guarded {
  readonly resource: JsonObject;
  readonly ownership: Ownership;
}

/**
 * Marks the manifest of a desired Object, and withholds Update and Delete until the object is known to be ours. Until then
 * it withholds Create too, if the caller says that it must wait.
 */
export function guardObject(
  call: Call,
  claimant: Claimant,
  key: string,
  object: JsonObject,
  mustWait = false,
): Guarded {
  const desired = ObjectView.of(object);
  if (desired.holdsSharedKind || desired.onlyObserves) return { resource: object, ownership: OURS };

  const observed = ObjectView.observed(call, key);
  const ownership = checkOwnership(call, claimant, desired, observed);
  const announced = withLabel(object, LABEL.takeover, ownership.announcement);
  const manifest = { metadata: { annotations: { [ANNOTATION.owner]: markOf(claimant.owner) } } };
  const marked = merge(announced, {
    metadata: { labels: ownerLabel(claimant.owner) },
    spec: { forProvider: { manifest } },
  });
  if (ownership.state === 'ours') return { resource: marked, ownership };

  // If the owner's object went, and we made ours in its place, the owner's provider would overwrite or delete ours.
  const mayCreate = desired.may('Create') && !ownership.ownerIsActive && !mustWait;
  const isNewGateway =
    looksFirst(desired) && !claimant.deletesNothing && ownership.state === 'unchecked' && !ownership.delay;
  const harmless = isNewGateway ? policiesOfNewGateway(desired, observed) : ['Observe', 'Create'];
  return { resource: withholdPolicies(marked, mayCreate ? harmless : ['Observe']), ownership };
}

/** Whether an observed Object was installed before there were marks, and has not been given one since. */
export function predatesMarks(observed: ObjectView): boolean {
  const takesMark = observed.kind === OBJECT.kind && !observed.holdsSharedKind;
  return takesMark && observed.label(LABEL.owner) === undefined && observed.may('Update');
}

/** For `deletionPolicy: Orphan`. If the policy is set back, the resource gets Delete again. */
export function orphaned(resource: JsonObject): JsonObject {
  const managed = asManaged(ResourceView.of(resource));
  return managed?.may('Delete') ? withholdPolicies(resource, withoutDelete(managed.policies)) : resource;
}
