// Gives a desired resource the management policies that it may have now, which can be fewer than it is meant to have.
import type { Call } from '../function/call.ts';
import { ANNOTATION, LABEL } from '../function/names.ts';
import { healthOf } from '../resources/health.ts';
import { labelled, withLabel } from '../resources/metadata.ts';
import { OBJECT, withManifestMetadata } from '../resources/object.ts';
import { withoutDelete } from '../resources/policies.ts';
import { restorePolicies, withholdPolicies } from '../resources/set-policies.ts';
import { asManaged } from '../resources/views/as-managed.ts';
import type { ManagedView } from '../resources/views/managed.ts';
import { ObjectView } from '../resources/views/object.ts';
import { ResourceView } from '../resources/views/resource.ts';
import type { JsonObject } from '../util/json.ts';
import { checkOwnership, type Claimant, OURS, type Ownership } from './check.ts';
import { markOf, ownerLabel } from './mark.ts';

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

  const ownership = checkOwnership(call, claimant, desired, ObjectView.observed(call, key));
  const announced = withLabel(object, LABEL.takeover, ownership.announcement);
  const marked = labelled(
    withManifestMetadata(announced, { annotations: { [ANNOTATION.owner]: markOf(claimant.owner) } }),
    ownerLabel(claimant.owner),
  );
  // If the owner's object went, and we made ours in its place, the owner's provider would overwrite or delete ours.
  const mayCreate = desired.may('Create') && !ownership.ownerIsActive && !mustWait;
  const harmless = mayCreate ? ['Observe', 'Create'] : ['Observe'];
  return { resource: ownership.state === 'ours' ? marked : withholdPolicies(marked, harmless), ownership };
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

/**
 * Whether a resource that is no longer wanted may be dropped in this pass. Dropping it deletes its target only if it has
 * the Delete policy at that moment, so it stays until it has the policies that `guarded` gives it.
 */
export function canDrop(observed: ResourceView, { resource, ownership }: Guarded): boolean {
  const managed = asManaged(observed);
  if (!managed) return true;
  const awaitsCheck =
    ownership.state === 'unchecked' &&
    ObjectView.of(restorePolicies(resource)).may('Delete') &&
    mayHaveCreated(managed);
  return !awaitsCheck && managed.may('Delete') === ObjectView.of(resource).may('Delete');
}

/** Whether an unchecked Object may just have created its target, which it would leave behind. One that only fails has not. */
export function mayHaveCreated(observed: ManagedView | undefined): boolean {
  return observed?.hasCreated === true || healthOf(observed).error === undefined;
}
