// Two InferenceClusters can lead to one workload cluster. A pool or a route that moves between them drops one Object and
// composes another, for the same target. The old Object's provider deletes that target, and then looks once more, which
// after an outage can take a minute. If the new Object had created the target by then, it would be deleted too.
import { answerTo } from '../function/lookup.ts';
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

/** Those on other clusters that may still delete their targets. Their Usages outlast them, and leave.ts looks them up. */
function droppedObjects(xr: NamespacedXr, prefix: string, cluster: string): ObjectView[] {
  const usagePrefix = usageKey('config', prefix);
  return clustersWith(xr, usagePrefix)
    .filter((other) => other !== cluster && !xr.call.observed.has(prefix + other))
    .flatMap((other) => {
      const usage = UsageView.observed(xr.call, usagePrefix + other);
      const lookup = usage && userLookup(xr.call, usage);
      return (lookup && answerTo(xr.call, lookup)) ?? [];
    })
    .map((document) => new ObjectView(document))
    .filter((old) => old.may('Delete'));
}

/** One that cannot reach its cluster, or has seen that a finalizer holds its target, might be waited for without end. */
function hasLastLookToTake(old: ObjectView): boolean {
  return (
    old.condition('Ready')?.reason === 'Deleting' && old.holds('Synced') && !old.snapshot?.isBeingDeleted
  );
}
