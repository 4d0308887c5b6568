// Two InferenceClusters can lead to one workload cluster. A pool or a route that moves between them drops one Object and
// composes another, for the same target. The old Object's provider deletes that target, and then looks once more, which
// after an outage can take a minute. If the new Object had created the target by then, it would be deleted too.
import { answerTo, type Lookup } from '../function/lookup.ts';
import { usageKey, userLookup } from '../resources/usage.ts';
import { ObjectView } from '../resources/views/object.ts';
import { UsageView } from '../resources/views/usage.ts';
import { clustersWith } from './keys.ts';
import type { NamespacedXr } from './xr.ts';

/**
 * Whether a new Object may only observe for now. Nothing says whether two clusters are the same one. But if the new
 * Object finds no target, and no old one has just deleted its own, then they are not. So a failover waits for one look.
 */
export function awaitsHandover(xr: NamespacedXr, prefix: string, cluster: string): boolean {
  const object = ObjectView.observed(xr.call, prefix + cluster);
  if (object?.hasCreated || object?.snapshot) return false;
  // One that cannot see its cluster loses Create again. When the cluster answers, either provider may be the first to notice.
  if (object?.may('Create') && !object.cannotObserve) return false;
  return droppedObjects(xr, prefix, cluster).some((old) => !object?.missesTarget || hasLastLookToTake(old));
}

/** Those on other clusters. leave.ts makes the same lookups, so they are answered. */
function droppedObjects(xr: NamespacedXr, prefix: string, cluster: string): ObjectView[] {
  return clustersWith(xr, usageKey('config', prefix))
    .filter((other) => other !== cluster)
    .flatMap((other) => findDropped(xr, prefix + other).object ?? []);
}

export interface Dropped {
  /** Set while it may still delete its target. */
  readonly object?: ObjectView | undefined;
  readonly lookups: readonly Lookup[];
}

/** The Object that the XR had under this key, and has dropped. It is known by its Usage, which outlasts it. */
export function findDropped({ call }: NamespacedXr, key: string): Dropped {
  const usage = call.observed.has(key) ? undefined : UsageView.observed(call, usageKey('config', key));
  const lookup = usage && userLookup(call, usage);
  if (!lookup) return { lookups: [] };
  const found = answerTo(call, lookup)?.map((document) => new ObjectView(document));
  return { object: found?.find((old) => old.isBeingDeleted && old.may('Delete')), lookups: [lookup] };
}

/** One that cannot reach its cluster, or has seen that a finalizer holds its target, might be waited for without end. */
function hasLastLookToTake(old: ObjectView): boolean {
  return (
    old.condition('Ready')?.reason === 'Deleting' && old.holds('Synced') && !old.snapshot?.isBeingDeleted
  );
}
