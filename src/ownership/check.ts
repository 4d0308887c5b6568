// Whose is the object on the workload cluster? provider-kubernetes never asks: it applies over whatever is there, and
// deletes by name. So an Object earns its management policies in two steps:
//
//   1. It starts with Observe and Create. The provider creates the object, with our mark, only if there is none.
//   2. The provider's snapshot then shows whose mark the object bears. If it is ours, the Object gets Update and Delete.
//      If it is not, the Object stays as it is, changes nothing, and the XR reports a Conflict.
//
// The policies that an Object has are the record that it has passed this check, and they survive a lost status. An
// Object from before there were marks has all its policies already, and so counts as ours.
//
// takeover.ts settles between two XRs that would take over one object. new-gateway.ts has a step more for a Gateway.
import type { Call } from '../function/call.ts';
import { answerTo, foundNothing, type Lookup, lookupOf } from '../function/lookup.ts';
import { ANNOTATION, LABEL } from '../function/names.ts';
import { OBJECT } from '../resources/object.ts';
import { describeTarget, type Target } from '../resources/target.ts';
import { ObjectView } from '../resources/views/object.ts';
import { xrOf } from '../resources/views/resource.ts';
import { sameJson } from '../util/json.ts';
import { isSameXr, markOf, type Owner, ownerLabel, parseMark } from './mark.ts';
import { settleTakeover, type TakeoverAllowance } from './takeover.ts';

/** An XR that wants objects on one cluster, and what it may take. */
export interface Claimant {
  readonly owner: Owner;
  /**
   * A stack is the administrator's: it may take over an object with no mark. A tenant's pool or route may not, and it
   * has one Object for each cluster, so a mark counts as its own only if the cluster is the same too.
   */
  readonly role: 'administrator' | 'tenant';
  readonly adoptOrphans: boolean;
  /** True under `deletionPolicy: Orphan`. */
  readonly deletesNothing?: boolean;
  readonly takeovers?: TakeoverAllowance;
}

export interface Ownership {
  readonly state: 'unchecked' | 'ours' | 'conflict';
  /** For a conflict: whose the object is, and what to do. aboutTarget puts the object's name before it. */
  readonly conflict?: string;
  /** For a conflict: whether the owner may still write to the object, or be about to delete it. */
  readonly ownerIsActive?: boolean;
  /** While a takeover is under way: what it waits for. The object's status is not yet this XR's to report. */
  readonly delay?: string | undefined;
  /** The value of the Object's takeover label, if it is to have one. */
  readonly announcement?: string | undefined;
}

export const OURS: Ownership = { state: 'ours' };
const UNCHECKED: Ownership = { state: 'unchecked' };

export function checkOwnership(
  call: Call,
  claimant: Claimant,
  desired: ObjectView,
  observed: ObjectView | undefined,
): Ownership {
  if (!observed || leadsElsewhere(desired, observed)) return UNCHECKED;

  const ours = asOurs(observed);
  const mark = observed.snapshot?.annotation(ANNOTATION.owner);
  if (mark === undefined) {
    if (!observed.snapshot || observed.hasPassedCheck) return ours;
    return claimant.role === 'tenant'
      ? conflict('exists already, and no XR made it; delete it, or choose another name')
      : takeOver(call, claimant, desired, observed);
  }

  const other = parseMark(mark);
  if (!other) return conflict(`bears a mark that names no XR; remove its annotation ${ANNOTATION.owner}`);
  if (isOwnMark(claimant, other)) return ours;

  const lookups = claimant.adoptOrphans ? orphanLookups(call, claimant, other) : [];
  const areGone = lookups.map((lookup) => foundNothing(call, lookup));
  if (areGone.length > 0 && areGone.every(Boolean)) {
    const taken = observed.hasPassedCheck ? ours : takeOver(call, claimant, desired, observed);
    // It is not ready until it bears our mark, so that adoptOrphans can be removed as soon as all is Ready.
    const untilMarked = desired.may('Update') ? `is about to be adopted from ${markOf(other)}` : undefined;
    return { ...taken, delay: taken.delay ?? untilMarked };
  }
  const advice = claimant.adoptOrphans
    ? 'it is adopted only once its owner and all that the owner composed are gone'
    : 'if that owner is gone, an administrator can set adoptOrphans';
  const objects = objectsLookup(other);
  return {
    ...conflict(`belongs to ${markOf(other)}; ${advice}`),
    ownerIsActive: answerTo(call, objects)?.some((each) => mayWriteTo(new ObjectView(each), desired)) ?? true,
  };
}

export function isOwnMark({ owner, role }: Claimant, mark: Owner): boolean {
  return isSameXr(mark, owner) && (role === 'administrator' || mark.cluster === owner.cluster);
}

/** For an object that bears our mark, or that the Object has passed the check for. */
function asOurs(observed: ObjectView): Ownership {
  // Until the provider has synced the present spec, its snapshot may be of what the Object led to before.
  if (!observed.hasPassedCheck && !(observed.isSynced && observed.snapshot)) return UNCHECKED;
  const announcement = observed.label(LABEL.takeover);
  return announcement === undefined ? OURS : { ...OURS, announcement };
}

/** For an object that the snapshot shows to be free for the taking. */
function takeOver(call: Call, claimant: Claimant, desired: ObjectView, observed: ObjectView): Ownership {
  if (!desired.may('Update') && !desired.may('Delete')) return asOurs(observed);
  const takeover = settleTakeover(call, observed, claimant.takeovers);
  const { mayGoAhead, announcement, winner, undecided } = takeover;
  if (winner) return { ...conflict(`is being taken over by ${winner}`), ownerIsActive: true };
  // An Object that may only observe last looked while another was active, and the object may have been replaced
  // since. Gaining Create changes its spec, which makes the provider look again.
  const mustLookAgain = desired.may('Create') && !observed.may('Create');
  const { state } = mayGoAhead && !mustLookAgain ? asOurs(observed) : UNCHECKED;
  const delay = undecided
    ? `is also wanted by ${undecided}, which has yet to withdraw; check that it is not paused`
    : 'is about to be taken over';
  return { state, announcement, delay: state === 'ours' ? undefined : delay };
}

function mayWriteTo(object: ObjectView, { target }: ObjectView): boolean {
  return target !== undefined && object.manages(target) && (object.may('Update') || object.may('Delete'));
}

export function objectsLookup(owner: Owner): Lookup {
  return lookupOf('owner-objects', { ...OBJECT, match: { labels: ownerLabel(owner) } });
}

function conflict(message: string): Ownership {
  return { state: 'conflict', conflict: message };
}

/** A check that was made for another target, or on another cluster, says nothing about this one. */
export function leadsElsewhere(desired: ObjectView, observed: ObjectView): boolean {
  const [config, target] = [observed.providerConfigRef, desired.target];
  if (config !== undefined && !sameJson(config, desired.providerConfigRef)) return true;
  return target !== undefined && observed.target !== undefined && !observed.manages(target);
}

/**
 * The lookups that must all find nothing before an object is an orphan, or none if the claimant may never adopt it. A
 * deleted XR disappears at once, while its Objects can still be deleting things, so those are looked for too.
 */
function orphanLookups(call: Call, { owner, role }: Claimant, other: Owner): Lookup[] {
  const objects = objectsLookup(other);
  if (role === 'tenant') return isSameXr(other, owner) ? [objects] : [];

  // Crossplane fails the whole pass on a lookup of a kind that it does not know, so only the XR's own kind is asked for.
  const { apiVersion = '', kind = '' } = xrOf(call);
  if (other.type !== owner.type || (other.namespace === undefined) !== (owner.namespace === undefined))
    return [];
  return [
    objects,
    lookupOf('owner', { apiVersion, kind, namespace: other.namespace, match: { name: other.name } }),
  ];
}

/** Puts the object's name before the words of a conflict or a delay. */
export function aboutTarget(target: Target | undefined, words: string | undefined): string | undefined {
  return target && words && `${describeTarget(target)} ${words}`;
}
