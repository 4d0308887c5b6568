// The management policies of a resource that its XR no longer wants, and when that resource may be dropped.
import type { Call } from '../function/call.ts';
import { ANNOTATION } from '../function/names.ts';
import { carryForward } from '../resources/carry.ts';
import { healthOf } from '../resources/health.ts';
import { neverDeleting, restorePolicies } from '../resources/set-policies.ts';
import { asManaged } from '../resources/views/as-managed.ts';
import type { ManagedView } from '../resources/views/managed.ts';
import { ObjectView } from '../resources/views/object.ts';
import type { ResourceView } from '../resources/views/resource.ts';
import { type Claimant, isOwnMark, OURS } from './check.ts';
import { type Guarded, guardObject, predatesMarks } from './guard.ts';
import { parseMark } from './mark.ts';

export interface LeavingRequest {
  readonly key: string;
  readonly observed: ResourceView;
  /** True if its target is to stay on the workload cluster. */
  readonly leavesTarget: boolean;
}

export interface GuardedLeaving extends Guarded {
  /** Whether it may be dropped in this pass. If not, `resource` is what to compose. */
  readonly canDrop: boolean;
}

/**
 * Dropping a resource deletes its target only if it has the Delete policy at that moment. So it stays until it has the
 * policies that it is meant to leave with.
 */
export function guardLeaving(call: Call, claimant: Claimant, request: LeavingRequest): GuardedLeaving {
  const managed = asManaged(request.observed);
  // What only observes gets no policy back until it has found an object of ours, or it might make one now.
  if (!managed || (managed.onlyObserves && !hasFoundOwnTarget(managed, claimant))) {
    const resource = carryForward(request.observed);
    const isToDelete = !request.leavesTarget && ObjectView.of(restorePolicies(resource)).may('Delete');
    return { resource, ownership: OURS, canDrop: !(isToDelete && mayYetFindOwnTarget(managed, claimant)) };
  }

  const guarded = withFinalPolicies(call, claimant, request, managed);
  // An unchecked Object may just have created its target, which would be left behind. One that only fails has not.
  const awaitsCheck =
    guarded.ownership.state === 'unchecked' &&
    ObjectView.of(restorePolicies(guarded.resource)).may('Delete') &&
    (managed.hasCreated || healthOf(managed).error === undefined);
  const hasFinalPolicies = managed.may('Delete') === ObjectView.of(guarded.resource).may('Delete');
  return { ...guarded, canDrop: !awaitsCheck && hasFinalPolicies };
}

function withFinalPolicies(
  call: Call,
  claimant: Claimant,
  { key, observed, leavesTarget }: LeavingRequest,
  managed: ManagedView,
): Guarded {
  const intended = restorePolicies(carryForward(observed));
  const final = leavesTarget ? neverDeleting(intended) : intended;
  if (!(managed instanceof ObjectView)) return { resource: final, ownership: OURS };
  const guarded = guardObject(call, claimant, key, final);
  // To give it a mark now would make the requests of a full stack larger, just as it tries to shrink. A tenant's
  // object does need one, as a pool or a route adopts nothing that has none.
  const needsNoMark =
    claimant.role === 'administrator' && predatesMarks(managed) && guarded.ownership.state === 'ours';
  return needsNoMark ? { ...guarded, resource: final } : guarded;
}

function hasFoundOwnTarget(managed: ManagedView, claimant: Claimant): boolean {
  return managed instanceof ObjectView && managed.hasCurrentSnapshot && bearsOwnMark(managed, claimant);
}

/** The provider can create a target just as Create is withdrawn, and it takes a snapshot only at its next look. */
function mayYetFindOwnTarget(managed: ManagedView | undefined, claimant: Claimant): boolean {
  if (!(managed instanceof ObjectView) || managed.hasCurrentSnapshot || managed.missesTarget) return false;
  return managed.hasCreated || bearsOwnMark(managed, claimant);
}

function bearsOwnMark({ snapshot }: ObjectView, claimant: Claimant): boolean {
  const mark = parseMark(snapshot?.annotation(ANNOTATION.owner) ?? '');
  return mark !== undefined && isOwnMark(claimant, mark);
}
