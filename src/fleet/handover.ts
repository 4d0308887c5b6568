// Two InferenceClusters can lead to one workload cluster. A pool or a route that moves between them drops one Object and
// composes another, for the same target. The old Object's provider deletes that target, and then looks once more, which
// after an outage can take a minute. If the new Object had created the target by then, it would be deleted too.
import type { Call } from '../function/call.ts';
import { answerTo } from '../function/lookup.ts';
import { secondsSince } from '../resources/ttl.ts';
import { usageKey, userLookup } from '../resources/usage.ts';
import { ObjectView } from '../resources/views/object.ts';
import { UsageView } from '../resources/views/usage.ts';
import { clustersWith } from './keys.ts';
import type { NamespacedXr } from './xr.ts';

/** Longer than a provider's longest backoff. An Object that is still there after it waits for a finalizer on its target. */
const LAST_LOOK_SECONDS = 90;

/**
 * Whether a new Object may only observe for now. Nothing says whether two clusters are the same one, so this holds back
 * only an Object that could do nothing anyway, or that comes just as an old one is ending. A failover is not delayed.
 */
export function awaitsHandover(xr: NamespacedXr, prefix: string, cluster: string): boolean {
  const object = ObjectView.observed(xr.call, prefix + cluster);
  if (object?.hasCreated || object?.snapshot) return false;
  // When its cluster answers again, either Object's provider may be the first to notice.
  if (object?.cannotObserve) return droppedObjects(xr, prefix, cluster).length > 0;
  if (object?.may('Create')) return false;
  return droppedObjects(xr, prefix, cluster).some((old) => hasLastLookToTake(xr.call, old));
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

function hasLastLookToTake(call: Call, old: ObjectView): boolean {
  const ready = old.condition('Ready');
  return ready?.reason === 'Deleting' && secondsSince(call, ready.lastTransitionTime) < LAST_LOOK_SECONDS;
}
