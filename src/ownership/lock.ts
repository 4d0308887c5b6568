// The lock on a target is a label on the Object or the Release that manages it. Its value is a hash of the target and of
// the workload cluster's identity, which is the UID of its namespace kube-system. So one lookup finds every resource that
// is after the same target, whichever XR composed it and whichever provider config it uses. A resource that is being
// deleted keeps its label until it has gone, and so its successor waits for it.
//
// A resource that an XR already had, as after an upgrade, is Owned before the cluster's identity is known, and its target
// may bear no mark yet. Meanwhile it has a wide lock: a hash of the target alone, which is the same on every cluster.
import type { Call } from '../function/call.ts';
import { answerTo, lookupOf } from '../function/lookup.ts';
import { LABEL } from '../function/names.ts';
import type { Requirement } from '../function/plan.ts';
import { healthOf } from '../resources/health.ts';
import { KUBERNETES_CONFIG } from '../resources/provider-config.ts';
import { describeTarget } from '../resources/target.ts';
import { secondsSince } from '../resources/ttl.ts';
import { asManaged } from '../resources/views/as-managed.ts';
import type { ManagedView } from '../resources/views/managed.ts';
import { ResourceView, xrOf } from '../resources/views/resource.ts';
import type { Document } from '../util/document.ts';
import { LIMITS } from '../util/limits.ts';
import { digest } from '../util/text.ts';
import { type Claimant, objectsLookup, ownerLabel } from './mark.ts';

/** `open` has no holder. `contested` is ours, and a rival has yet to withdraw. `refused` cannot be had now. */
export interface Lock {
  readonly is: 'unanswered' | 'open' | 'contested' | 'held' | 'refused';
  /** What a resource that does not hold it waits for. */
  readonly why: string;
}

const UNANSWERED: Lock = { is: 'unanswered', why: 'it waits for Crossplane to answer a lookup' };

const WIDE = 'wide-';
const PROVIDER_BACKOFF_SECONDS = 60;

/** The value of the label. Undefined while the cluster's identity is not known. */
export function lockLabel(
  claimant: Claimant,
  desired: ManagedView,
  observed?: ManagedView,
): string | undefined {
  const label = observed?.label(LABEL.lock);
  if (!desired.target || (label !== undefined && !label.startsWith(WIDE))) return label;
  const observer = claimant.clusterObserver();
  const uid = observer !== 'none' && observer?.hasCurrentSnapshot ? observer.snapshot?.uid : undefined;
  return uid && digest(32, uid, describeTarget(desired.target));
}

export function lockOf(call: Call, claimant: Claimant, desired: ManagedView, observed?: ManagedView): Lock {
  const label = lockLabel(claimant, desired, observed);
  if (label === undefined) {
    const observer = claimant.clusterObserver();
    if (observer === 'none') return { is: 'held', why: '' };
    return {
      is: 'refused',
      why: `it waits for the UID of namespace kube-system${errorOf(claimant, observer)}`,
    };
  }
  const holders = find(call, desired, 'lock', { match: { labels: { [LABEL.lock]: label } } });
  const wideHolders = hasTurn(call, desired) ? findWideHolders(call, claimant, desired) : undefined;
  if (!holders || !wideHolders) return UNANSWERED;
  const old = wideHolders.find((each) => each.isBeingDeleted && mayShareCluster(call, claimant, each));
  if (old) return { is: 'refused', why: waitingFor(call, claimant, old, 'may be on this cluster') };

  const ownPlace = placeOf(call, desired);
  const rivals = holders.filter((each) => placeOf(call, each) !== ownPlace);
  const isHolder = observed !== undefined && rivals.length < holders.length;
  // Of two that took the lock at once, the one that has come further keeps it, and among equals the first by name.
  const rankOf = (each: ResourceView): string => `${stepsLeft(each)} ${placeOf(call, each)}`;
  const winner = rivals.find((each) => !isHolder || rankOf(each) < rankOf(observed));
  if (winner) return { is: 'refused', why: waitingFor(call, claimant, winner, 'holds its lock') };
  if (rivals[0])
    return { is: 'contested', why: waitingFor(call, claimant, rivals[0], 'has yet to give up its lock') };
  return { is: isHolder ? 'held' : 'open', why: 'it is taking its lock' };
}

export function wideLockLabel(claimant: Claimant, { target }: ManagedView): string | undefined {
  return target && claimant.clusterObserver() !== 'none'
    ? WIDE + digest(32, describeTarget(target))
    : undefined;
}

/** Adoption cannot be undone, so an unmarked target waits for every holder of its wide lock, on whichever cluster. */
export function wideLockOn(call: Call, claimant: Claimant, finder: ManagedView): Lock {
  const holders = findWideHolders(call, claimant, finder);
  if (!holders) return UNANSWERED;
  const rival = holders.find(({ uid }) => uid !== finder.uid);
  if (!rival) return { is: 'open', why: '' };
  return {
    is: 'refused',
    why: waitingFor(call, claimant, rival, 'may own it, as its cluster is not known yet'),
  };
}

function findWideHolders(call: Call, claimant: Claimant, resource: ManagedView): ResourceView[] | undefined {
  const label = wideLockLabel(claimant, resource);
  if (label === undefined) return [];
  const { apiVersion = '', kind = '' } = resource;
  const lookup = lookupOf('lock', { apiVersion, kind, match: { labels: { [LABEL.lock]: label } } });
  return answerTo(call, lookup)?.map((document) => new ResourceView(document));
}

/** A resource that still fails when our own cluster has answered for longer than a provider backs off is on another. */
function mayShareCluster(call: Call, claimant: Claimant, other: ResourceView): boolean {
  const observer = claimant.clusterObserver();
  const since = observer === 'none' ? undefined : observer?.condition('Synced')?.lastTransitionTime;
  return healthOf(other).error === undefined || secondsSince(call, since) < 2 * PROVIDER_BACKOFF_SECONDS;
}

/**
 * Why a new resource cannot be composed yet, if an old one still has its name: one that this XR has dropped, or one of a
 * deleted XR of the same name. Crossplane would apply over it, and what it was about to delete would be left behind.
 */
export function whyNameIsTaken(call: Call, claimant: Claimant, desired: ResourceView): string | undefined {
  const { uid, namespace } = xrOf(call);
  // An XR with no UID comes from a file, as in `plan`, and has no past.
  if (uid === undefined) return undefined;
  const where = { namespace: desired.namespace ?? namespace, match: { name: desired.name ?? '' } };
  const found = find(call, desired, 'namesake', where);
  const previous = leftOfPreviousStack(call, claimant);
  if (!found || !previous) return UNANSWERED.why;
  // Nothing deletes a resource that has no controller, as after a restore, so the XR takes that one back.
  const isAnothers = (each: ResourceView): boolean => (each.controllerUid ?? uid) !== uid;
  const old = found.find((each) => each.isBeingDeleted || isAnothers(each));
  if (old) return waitingFor(call, claimant, old, 'has its name');
  const left = previous.find(isAnothers);
  return left && waitingFor(call, claimant, left, 'is left of the previous XR of this name');
}

/**
 * What bears a new stack's label before it has composed anything. A deleted stack's Usages know their users by name, and
 * one would wait for ever for a new resource of that name. So all of that stack must have gone first. The last to go is
 * its Kubernetes provider config, or an Object if it has none.
 */
function leftOfPreviousStack(call: Call, { role, owner }: Claimant): ResourceView[] | undefined {
  const hasLabel = (each: Document): boolean => new ResourceView(each).label(LABEL.owner) !== undefined;
  if (role === 'tenant' || [...call.observed.values()].some(hasLabel)) return [];
  const configsLookup = lookupOf('owner-configs', {
    ...KUBERNETES_CONFIG,
    match: { labels: ownerLabel(owner) },
  });
  const [objects, configs] = [answerTo(call, objectsLookup(owner)), answerTo(call, configsLookup)];
  return objects && configs && [...objects, ...configs].map((document) => new ResourceView(document));
}

/** For each call: the resources that it has asked about, and the bytes that the answers will take. */
const turns = new WeakMap<Call, { readonly names: Set<string | undefined>; bytes: number }>();

/** In the next pass both answers hold the new resource itself. So a large XR asks about some of its resources at a time. */
function hasTurn(call: Call, { name, composedBytes }: ResourceView): boolean {
  const turn = turns.get(call) ?? { names: new Set(), bytes: 0 };
  turns.set(call, turn);
  if (turn.names.has(name)) return true;
  // A stored Object has its manifest in its spec, its status and its managedFields, and about 3 KiB besides.
  const bytes = turn.bytes + 2 * (3072 + 3 * composedBytes);
  if (turn.names.size > 0 && bytes > LIMITS.lockLookupBytes) return false;
  turn.names.add(name);
  turn.bytes = bytes;
  return true;
}

function find(
  call: Call,
  desired: ResourceView,
  subject: string,
  where: Pick<Requirement, 'namespace' | 'match'>,
): ResourceView[] | undefined {
  if (!hasTurn(call, desired)) return undefined;
  const { apiVersion = '', kind = '' } = desired;
  const answer = answerTo(call, lookupOf(subject, { apiVersion, kind, ...where }));
  return answer?.map((document) => new ResourceView(document));
}

function stepsLeft(holder: ResourceView): number {
  const managed = asManaged(holder);
  if (managed?.isOwner) return 0;
  return managed?.may('Create') ? 1 : 2;
}

function placeOf(call: Call, { namespace = xrOf(call).namespace, name }: ResourceView): string {
  return `${namespace ?? ''}/${name ?? ''}`;
}

function waitingFor(call: Call, claimant: Claimant, other: ResourceView, what: string): string {
  const state = other.isBeingDeleted ? ' and is being deleted' : '';
  return `it waits for ${other.kind ?? ''} ${placeOf(call, other)}, which ${what}${state}${errorOf(claimant, other)}`;
}

/** Nothing else shows the error of a resource that is not one of the XR's components. A tenant may not see it. */
function errorOf({ role }: Claimant, resource: ResourceView | undefined): string {
  const { error } = healthOf(resource);
  return role === 'administrator' && error !== undefined ? `: "${error}"` : '';
}
