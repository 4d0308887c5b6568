// Whose is the target on the workload cluster? The answer comes from the mark in the provider's snapshot.
import type { Call } from '../function/call.ts';
import { foundNothing, lookupOf } from '../function/lookup.ts';
import { ANNOTATION } from '../function/names.ts';
import type { ManagedView } from '../resources/views/managed.ts';
import type { ObjectView } from '../resources/views/object.ts';
import type { ReleaseView } from '../resources/views/release.ts';
import { xrOf } from '../resources/views/resource.ts';
import { wideLockOn } from './lock.ts';
import { type Claimant, isSameXr, markOf, objectsLookup, type Owner, parseMark } from './mark.ts';

/** `unseen` means that the provider has not reconciled the present spec, and `unknown` that it has, and could not tell. */
export type Finding =
  | { readonly is: 'unseen' | 'unknown' | 'absent' | 'ours' | 'adoptable' }
  | { readonly is: 'theirs'; readonly why: string };

const theirs = (why: string): Finding => ({ is: 'theirs', why });

export function findObject(
  call: Call,
  claimant: Claimant,
  object: ObjectView | undefined,
  ifUnmarked?: Finding,
): Finding {
  if (!object) return { is: 'unseen' };
  const nothingNew: Finding = { is: object.hasReported ? 'unknown' : 'unseen' };
  if (object.missesTarget) return object.hasReported ? { is: 'absent' } : nothingNew;
  if (!object.snapshot) return nothingNew;

  const mark = object.snapshot.annotation(ANNOTATION.owner);
  if (object.isOwner) return mark === undefined ? { is: 'ours' } : findMarked(call, claimant, mark);
  const found =
    mark === undefined
      ? (ifUnmarked ?? findUnmarked(call, claimant, object))
      : findMarked(call, claimant, mark);
  // The provider takes no snapshot when it creates the target, so the one that it has may be of an earlier object.
  if (object.hasCurrentSnapshot && (found.is === 'ours' || !object.hasJustCreated)) return found;
  // An old snapshot never gives an Object more rights. It only keeps one that is Blocked from starting again.
  return found.is === 'theirs' && object.onlyObserves ? found : nothingNew;
}

/** A chart's claim holds nothing but the mark, so any stack may use one that has none. */
export function findClaim(call: Call, claimant: Claimant, claim: ObjectView | undefined): Finding {
  return findObject(call, claimant, claim, { is: 'adoptable' });
}

/** A Helm release cannot bear a mark. It belongs to the Release that installed it, and later to the owner of its claim. */
export function findRelease(
  call: Call,
  claimant: Claimant,
  release: ReleaseView | undefined,
  claim: Finding,
): Finding {
  if (claim.is === 'theirs') return claim;
  if (release?.isOwner) return { is: 'ours' };
  const isClaiming = release?.may('Create') === true;
  if (!release || claim.is === 'unseen' || (isClaiming && !release.hasReported)) return { is: 'unseen' };
  if (release.missesTarget) return { is: 'absent' };
  if (!release.holds('Synced')) return { is: release.hasReported ? 'unknown' : 'unseen' };

  // The provider calls a Release Ready only if it finds the chart that the spec asks for.
  if (release.seesOwnInstall || (claim.is === 'ours' && release.isReady && release.isSynced))
    return { is: 'ours' };
  if (claim.is === 'unknown') return claim;
  if (claim.is !== 'ours' && claimant.adopts !== 'AnyOrphan') return findUnmarked(call, claimant, release);
  if (release.state === undefined) return { is: 'unseen' };
  // Even our own claim may have outlived the Helm release that it was made for.
  if (!release.matchesSpec)
    return theirs(
      `it holds another chart than ${release.chartName ?? ''}, or Helm is still changing it; switch the component off, or give it another releaseName`,
    );
  if (claim.is !== 'absent') return claim;
  // An adoption keeps the installed version, which must come from the provider or from an old claim.
  return release.installedVersion === undefined
    ? theirs('provider-helm does not report its version, which it must keep; upgrade the provider')
    : findUnmarked(call, claimant, release);
}

function findUnmarked(call: Call, claimant: Claimant, finder: ManagedView): Finding {
  const { role, adopts } = claimant;
  if (adopts === 'AnyOrphan') {
    const { is, why } = wideLockOn(call, claimant, finder);
    return is === 'refused' ? theirs(why) : { is: is === 'open' ? 'adoptable' : 'unseen' };
  }
  const waysOut =
    role === 'tenant'
      ? 'delete it, or choose another name'
      : 'switch the component off to use it as it is, or set adoptOrphans to take it over';
  return theirs(`it exists already, and no XR owns it; ${waysOut}`);
}

function findMarked(call: Call, claimant: Claimant, mark: string): Finding {
  const { owner, role } = claimant;
  const other = parseMark(mark);
  if (!other) return theirs(`it bears a mark that names no XR; remove its annotation ${ANNOTATION.owner}`);
  if (isSameXr(other, owner) && (role === 'administrator' || other.cluster === owner.cluster))
    return { is: 'ours' };
  if (isOrphanToAdopt(call, claimant, other)) return { is: 'adoptable' };

  const sharing = role === 'administrator' ? 'switch the component off to use it as it is; ' : '';
  return theirs(`it belongs to ${markOf(other)}; ${sharing}${howToAdopt(claimant, other)}`);
}

function howToAdopt({ owner, adopts }: Claimant, other: Owner): string {
  if (adopts === 'Nothing') return 'if that owner is gone, an administrator can set adoptOrphans';
  return adopts === 'AnyOrphan' && !isSameType(owner, other)
    ? `an XR of another kind cannot be looked up, so if that owner is gone, remove the annotation ${ANNOTATION.owner}`
    : 'it is adopted only once its owner and all that the owner composed are gone';
}

function isSameType(a: Owner, b: Owner): boolean {
  return a.type === b.type && (a.namespace === undefined) === (b.namespace === undefined);
}

/** A deleted XR disappears at once, while its Objects may still be deleting things. So those must have gone too. */
function isOrphanToAdopt(call: Call, { owner, adopts }: Claimant, other: Owner): boolean {
  const objects = objectsLookup(other);
  if (adopts !== 'AnyOrphan')
    return adopts === 'OwnOrphans' && isSameXr(other, owner) && foundNothing(call, objects);

  // Crossplane fails the whole pass on a lookup of a kind that it does not know, so only the XR's own kind is asked for.
  const { apiVersion = '', kind = '' } = xrOf(call);
  if (!isSameType(owner, other)) return false;
  const xr = lookupOf('owner', { apiVersion, kind, namespace: other.namespace, match: { name: other.name } });
  return [objects, xr].map((lookup) => foundNothing(call, lookup)).every(Boolean);
}
