// Two InferenceClusters can lead to one workload cluster. A pool or a route that moves between them drops one Object and
// composes another, for the same target. The old Object's provider deletes that target, and then looks once more, which
// after an outage can take a minute. If the new Object had created the target by then, it would be deleted too.
// The same can happen when the old Object is that of a deleted XR with the same name.
import { answerTo, lookupOf } from '../function/lookup.ts';
import { ANNOTATION } from '../function/names.ts';
import { composedName } from '../resources/naming.ts';
import { OBJECT } from '../resources/object.ts';
import type { Target } from '../resources/target.ts';
import { usageKey, userLookup } from '../resources/usage.ts';
import { ObjectView } from '../resources/views/object.ts';
import { UsageView } from '../resources/views/usage.ts';
import { type ClusterKey, keyOf } from './keys.ts';
import { targetLabel } from './labels.ts';
import type { NamespacedXr } from './xr.ts';

export interface Handover {
  /** Whether the new Object may only observe for now. */
  readonly mustWait: boolean;
}

/**
 * Nothing says whether two clusters are the same one. But if the new Object finds no target, and no old one has just
 * deleted its own, then they are not. So a failover waits for one look.
 */
export function checkHandover(xr: NamespacedXr, key: ClusterKey, target: Target | undefined): Handover {
  const { call, namespace } = xr;
  const object = ObjectView.observed(call, key.text);
  if (!target || (object && isPastHandover(object))) return { mustWait: false };

  const lookup = lookupOf('same-target', { ...OBJECT, namespace, match: { labels: targetLabel(target) } });
  const ownName = composedName(call, key.text);
  const labelled = (answerTo(call, lookup) ?? [])
    .map((document) => new ObjectView(document))
    .filter((other) => other.name !== ownName && isDeletingTarget(other));
  const old = [...labelled, ...droppedObjects(xr, key)];
  return {
    mustWait: old.some((each) => !object?.missesTarget || hasLastLookToTake(each)),
  };
}

function isPastHandover(object: ObjectView): boolean {
  if (object.hasCreated || object.may('Update')) return true;
  // A mark leads the ownership check to the old Object. A target with none may be the old Object's all the same.
  if (object.snapshot?.annotation(ANNOTATION.owner) !== undefined) return true;
  // After an error, the snapshot may be of a target that has gone.
  if (object.snapshot && object.holds('Synced')) return false;
  // One that cannot see its cluster loses Create again. When the cluster answers, either provider may be the first to notice.
  return object.may('Create') && !object.cannotObserve;
}

function isDeletingTarget(object: ObjectView): boolean {
  return object.isBeingDeleted && object.may('Delete');
}

/** Those on other clusters, even if they were dropped before they had the label. */
function droppedObjects(xr: NamespacedXr, { part, cluster }: ClusterKey): ObjectView[] {
  return xr.usages
    .filter((other) => other.part === part && other.used === 'config' && other.cluster !== cluster)
    .flatMap((other) => findDropped(xr, keyOf(part, other.cluster).text).object ?? []);
}

export interface Dropped {
  /** Set while it may still delete its target. */
  readonly object?: ObjectView | undefined;
}

/** The Object that the XR had under this key, and has dropped. It is known by its Usage, which outlasts it. */
export function findDropped({ call }: NamespacedXr, key: string): Dropped {
  const usage = call.observed.has(key) ? undefined : UsageView.observed(call, usageKey('config', key));
  const lookup = usage && userLookup(call, usage);
  if (!lookup) return {};
  const found = answerTo(call, lookup)?.map((document) => new ObjectView(document));
  return { object: found?.find(isDeletingTarget) };
}

/** One that cannot reach its cluster, or has seen that a finalizer holds its target, might be waited for without end. */
function hasLastLookToTake(old: ObjectView): boolean {
  return (
    old.condition('Ready')?.reason === 'Deleting' && old.holds('Synced') && !old.snapshot?.isBeingDeleted
  );
}
