// Two Objects report on one resource: the gated Object, which manages it, and the observer, which only polls it.
import { type Health, healthOf } from '../../resources/health.ts';
import type { ObjectView } from '../../resources/views/object.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import type { Kind } from '../kinds/kind.ts';

/** What one Object reports. */
export interface Report extends Health {
  /** How a message names the Object. */
  readonly key: string;
  readonly object: ObjectView;
  readonly snapshot: ResourceView | undefined;
}

/** `wanted` is the desired manifest. A snapshot of something else dates from before an edit, and does not count. */
export function reportOf(
  kind: Kind,
  key: string,
  object: ObjectView | undefined,
  wanted: ResourceView | undefined,
): Report | undefined {
  if (!object) return undefined;
  const snapshot = object.snapshotAs(kind.View);
  const differs = (field: 'kind' | 'namespace' | 'name'): boolean =>
    wanted?.[field] !== undefined && (snapshot?.[field] ?? wanted[field]) !== wanted[field];
  const outdated = differs('kind') || differs('namespace') || differs('name');
  return { key, object, ...healthOf(object), snapshot: outdated ? undefined : snapshot };
}

/** The newer of two snapshots. That is the gated Object's, unless its watch has died or it has none. */
export function newerSnapshot(
  gated: ResourceView | undefined,
  observer: ResourceView | undefined,
): ResourceView | undefined {
  if (!gated || !observer) return gated ?? observer;
  // Two resources of one name may be on two clusters, whose resource versions have nothing in common.
  const [gatedCreated = 0, observerCreated = 0] = [gated.createdAt, observer.createdAt];
  if (gated.uid !== observer.uid && gatedCreated !== observerCreated)
    return observerCreated > gatedCreated ? observer : gated;
  return Number(observer.resourceVersion ?? 0) > Number(gated.resourceVersion ?? 0) ? observer : gated;
}
