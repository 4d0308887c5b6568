// The lifecycle of every Object and Release that a stack, a pool, a route or a service composes. The providers never ask whose a
// target is: they apply over whatever has its name, and delete by name. So a resource earns its management policies:
//
//   Withheld -> Queued -> Bidding -> Claiming -> Owned -> Releasing
//                                                          (or it is dropped, and deletes its target)
//   any phase -> Blocked, while the target is someone else's -> Queued
//
// A resource whose provider config or target changes is Queued again. A namespace, a CRD and anything that may neither update
// nor delete can harm no one, and so are Owned at once.
//
// Two facts move a resource on. finding.ts says whose the target is, from the mark that it bears on the workload cluster.
// lock.ts says whether another resource on the control plane is after the same target. `nextPhase` names the phase,
// and `resourceIn` gives the resource the policies and the lock that go with it. A phase with nothing to wait for is
// skipped, so most new Objects start in Claiming. docs/deleting.md has the same phases as a table.
//
// A step calls `advance` for a resource that it wants, and `retire` for one that it no longer wants.
// A Helm release can bear no mark, so a ConfigMap beside it does. That ConfigMap is called the release's claim.
import type { Call } from '../function/call.ts';
import { ANNOTATION, LABEL } from '../function/names.ts';
import { carryForward } from '../resources/carry.ts';
import { type Health, healthOf } from '../resources/health.ts';
import { labelled, withLabel } from '../resources/metadata.ts';
import { saysManifestIsRefused } from '../resources/provider-errors.ts';
import { neverDeleting, restorePolicies, withholdPolicies } from '../resources/set-policies.ts';
import { describeTarget, isClaim } from '../resources/target.ts';
import { asManaged } from '../resources/views/as-managed.ts';
import { GATEWAY_GROUP } from '../resources/views/gateway.ts';
import type { ManagedView } from '../resources/views/managed.ts';
import { ObjectView } from '../resources/views/object.ts';
import { ReleaseView } from '../resources/views/release.ts';
import { ResourceView } from '../resources/views/resource.ts';
import { withField } from '../util/json-edit.ts';
import { type JsonObject, sameJson } from '../util/json.ts';
import { type Finding, findObject, findRelease } from './finding.ts';
import { lockLabel, lockOf, whyNameIsTaken, wideLockLabel } from './lock.ts';
import { type Claimant, markOf, ownerLabel } from './mark.ts';

export type Phase =
  /** It is not composed, as an old resource still has its name, or a deleted stack of the same name has not gone. */
  | 'Withheld'
  /** It only observes, until the lock is free. */
  | 'Queued'
  /** It has the lock, and observes before it creates. Only those for which `observesFirst` holds do this. */
  | 'Bidding'
  /** It may create its target, which the provider does only if there is none. For Delete, see `deletesEarly`. */
  | 'Claiming'
  /** It has the policies that it is meant to have. */
  | 'Owned'
  /** The target is someone else's. It only observes, and the XR reports a Conflict. */
  | 'Blocked'
  /** It is no longer wanted, and its target is to stay. It removes its mark from the target. */
  | 'Releasing';

/** What becomes of the target when its resource is dropped. */
export type Ending = 'Delete' | 'LeaveUnmarked' | 'LeaveMarked';

export interface Subject {
  /** The Object or the Release as it should be in the end. */
  readonly resource: JsonObject;
  readonly observed: ResourceView | undefined;
  /** Whose its target is. By default, that is read from an Object's own snapshot. */
  readonly finding?: Finding | undefined;
  /** Something else that it must wait for before it takes the lock. */
  readonly waitsFor?: string | undefined;
  /** Set once the XR no longer wants it. */
  readonly ending?: Ending;
}

export interface Standing extends Health {
  readonly phase: Phase;
  /** What to compose, unless it is Withheld. */
  readonly resource: JsonObject;
  /** If it is Blocked: whose the target is, and the ways out. */
  readonly conflict?: string | undefined;
  /** If it is on its way to being Owned: its phase, and what it waits for. */
  readonly delay?: string | undefined;
}

interface Facts extends Pick<Subject, 'waitsFor' | 'ending'> {
  readonly call: Call;
  readonly claimant: Claimant;
  readonly desired: ManagedView;
  readonly observed: ManagedView | undefined;
  readonly finding: Finding;
}

/** Moves an Object or a Release on by one pass. */
export function advance(call: Call, claimant: Claimant, subject: Subject): Standing {
  const { resource } = subject;
  const desired = asManaged(ResourceView.of(resource));
  // Whatever is observed must stay composed, even if its kind cannot be read.
  const observed = asManaged(subject.observed) ?? subject.observed?.as(ObjectView);
  // While a resource only observes on its way to creating its target, it is no error that there is none.
  const health = observed?.missesTarget && desired?.may('Create') ? { ready: false } : healthOf(observed);
  // Namespaces and CRDs are shared by all, and what never writes needs no rights.
  if (!desired?.target || desired.onlyObserves || desired.as(ObjectView).holdsSharedKind)
    return { phase: 'Owned', resource, ...health };

  const finding = subject.finding ?? findObject(call, claimant, observed?.as(ObjectView));
  const facts = { ...subject, call, claimant, desired, observed, finding };
  const { phase, why } = nextPhase(facts);
  const standing = { phase, resource: resourceIn(phase, resource, facts) };
  const message = why && `${describeTarget(desired.target)} is ${phase}: ${why}`;
  // A conflict outranks the provider's errors, which are then about someone else's object.
  if (phase === 'Blocked') return { ...standing, ready: false, conflict: message };
  return { ...standing, ...health, ready: health.ready && why === undefined, delay: message };
}

/** A resource keeps no record of its phase but its policies and its lock, which outlive a lost status and a restore. */
function lastPhase(observed: ManagedView | undefined): Phase {
  if (!observed) return 'Withheld';
  if (observed.isOwner) return 'Owned';
  if (observed.may('Create')) return 'Claiming';
  return observed.label(LABEL.lock) === undefined ? 'Queued' : 'Bidding';
}

/** `why` is what the resource waits for. */
function nextPhase(facts: Facts): { phase: Phase; why?: string | undefined } {
  const { call, claimant, desired, observed, finding, waitsFor, ending } = facts;
  const last = lastPhase(observed);
  // An adoption is not done before the mark is ours, so that adoptOrphans can be removed as soon as all is Ready.
  const adopting = finding.is === 'adoptable' && desired.may('Update');
  const owned = { phase: 'Owned', why: adopting ? 'it waits to be marked as adopted' : undefined } as const;
  const claiming = { phase: 'Claiming', why: 'it waits for the provider to create it, or find it' } as const;

  if (!desired.may('Update') && !desired.may('Delete')) return { phase: 'Owned' };
  if (observed && leadsElsewhere(desired, observed))
    return { phase: 'Queued', why: 'it starts again, as its provider config or its target has changed' };
  if (finding.is === 'theirs') return { phase: 'Blocked', why: finding.why };
  if (last === 'Owned' || (last === 'Claiming' && finding.is === 'ours'))
    return ending === 'LeaveUnmarked' ? { phase: 'Releasing' } : owned;
  if (last === 'Claiming' && finding.is !== 'adoptable') return claiming;

  const nameIsTaken = last === 'Withheld' ? whyNameIsTaken(call, claimant, desired) : undefined;
  const lock = waitsFor ? { is: 'refused', why: waitsFor } : lockOf(call, claimant, desired, observed);
  if (nameIsTaken) return { phase: 'Withheld', why: nameIsTaken };
  if (lock.is === 'unanswered') return { phase: last, why: lock.why };
  if (lock.is === 'refused') return { phase: 'Queued', why: lock.why };
  // The provider would let two resources take over one target at once, so an adoption needs the lock to itself.
  if (last === 'Claiming') return lock.is === 'held' ? owned : { phase: 'Claiming', why: lock.why };
  if (!observesFirst(desired)) return claiming;
  if (lock.is !== 'held') return { phase: 'Bidding', why: lock.why };
  return finding.is === 'unseen'
    ? { phase: 'Bidding', why: 'it waits for the provider to observe it' }
    : claiming;
}

function resourceIn(phase: Phase, resource: JsonObject, facts: Facts): JsonObject {
  const { claimant, desired, observed } = facts;
  const marked = withMark(resource, claimant, markOf(claimant.owner));
  const locked = (each: JsonObject): JsonObject =>
    withLabel(each, LABEL.lock, lockLabel(claimant, desired, observed) ?? wideLockLabel(claimant, desired));
  switch (phase) {
    case 'Withheld':
    case 'Queued':
    case 'Blocked':
      return withholdPolicies(withLabel(marked, LABEL.lock, undefined), ['Observe']);
    case 'Bidding':
      return withholdPolicies(locked(marked), ['Observe']);
    case 'Claiming':
      return withholdPolicies(locked(marked), [
        'Observe',
        'Create',
        ...(deletesEarly(facts) ? ['Delete'] : []),
      ]);
    case 'Owned':
      return locked(marked);
    case 'Releasing':
      return locked(withMark(resource, claimant, undefined));
  }
}

/**
 * A resource that is deleted while it is Claiming leaves its new target behind. For a Gateway that would be a load balancer,
 * a Helm release takes minutes to install, and a claim would vouch for whatever Helm release comes to have that name. So
 * these three observe first, and get Delete with Create if nothing is there.
 */
function observesFirst(desired: ManagedView): boolean {
  const { target } = desired;
  if (desired instanceof ReleaseView) return true;
  return !!target && (isClaim(target) || (target.group === GATEWAY_GROUP && target.kind === 'Gateway'));
}

/** Delete is taken back when the cluster is out of reach, as someone else may then create the target unseen. */
function deletesEarly({ desired, observed, finding }: Facts): boolean {
  if (!observed || !observesFirst(desired) || !desired.may('Delete')) return false;
  return observed.may('Delete') ? observed.hasCreated || !observed.cannotObserve : finding.is === 'absent';
}

/** What was found out about another target, or on another cluster, says nothing about this one. */
function leadsElsewhere(desired: ManagedView, observed: ManagedView): boolean {
  const [config, target] = [observed.providerConfigRef, desired.target];
  if (config !== undefined && !sameJson(config, desired.providerConfigRef)) return true;
  return observed instanceof ObjectView && target && observed.target ? !observed.manages(target) : false;
}

/** A Release gets no mark, as its claim bears it. */
function withMark(resource: JsonObject, { owner }: Claimant, mark: string | undefined): JsonObject {
  if (!ObjectView.of(resource).isObject) return resource;
  const path = ['spec', 'forProvider', 'manifest', 'metadata', 'annotations', ANNOTATION.owner];
  return withField(labelled(resource, ownerLabel(owner)), path, mark);
}

/**
 * Moves on a resource that the XR no longer wants. Its provider deletes the target only if the resource has the Delete
 * policy at the moment when it is dropped. So `resource` must be composed until `canDrop` is true.
 */
export function retire(
  call: Call,
  claimant: Claimant,
  leaving: ResourceView,
  asked: Ending,
): { resource: JsonObject; canDrop: boolean } {
  const observed = asManaged(leaving);
  if (!observed || observed.onlyObserves) return { resource: carryForward(leaving), canDrop: true };

  const intended = restorePolicies(carryForward(observed));
  const ending = asked === 'Delete' && !ObjectView.of(intended).may('Delete') ? 'LeaveUnmarked' : asked;
  const departing: Claimant = { ...claimant, adopts: 'Nothing' };
  const { phase, resource, error } = advance(call, departing, {
    resource: ending === 'Delete' ? intended : neverDeleting(intended),
    observed,
    finding:
      observed instanceof ReleaseView ? findRelease(call, departing, observed, { is: 'absent' }) : undefined,
    ending,
  });
  // One that is Claiming may just have created its target, unless it has done nothing but fail.
  const mayHaveCreated = phase === 'Claiming' && ending !== 'LeaveMarked' && (observed.hasCreated || !error);
  const hasItsPolicies = observed.may('Delete') === ObjectView.of(resource).may('Delete');
  const hasMark = phase === 'Releasing' && observed instanceof ObjectView && !hasTriedToUnmark(observed);
  return { resource, canDrop: hasItsPolicies && !mayHaveCreated && !hasMark };
}

/** A cluster that is out of reach is waited for. One that refuses the manifest would refuse it for ever. */
function hasTriedToUnmark(object: ObjectView): boolean {
  if (object.manifest.annotation(ANNOTATION.owner) !== undefined || !object.hasReported) return false;
  return object.isSynced || saysManifestIsRefused(healthOf(object).error ?? '');
}
