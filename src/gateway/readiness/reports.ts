// Two Objects report on one Gateway: the gated Object, which manages it, and the observer, which only polls it.
import { type Health, healthOf } from '../../resources/health.ts';
import { GatewayView } from '../../resources/views/gateway.ts';
import type { ObjectView } from '../../resources/views/object.ts';

/** What one Object reports. */
export interface Report extends Health {
  /** How a message names the Object. */
  readonly key: string;
  readonly object: ObjectView;
  readonly snapshot: GatewayView | undefined;
}

/** A snapshot of a Gateway that is not called `name` dates from before a rename, and does not count. */
export function reportOf(
  key: string,
  object: ObjectView | undefined,
  name: string | undefined,
): Report | undefined {
  if (!object) return undefined;
  const snapshot = object.snapshotAs(GatewayView);
  const renamed = name !== undefined && (snapshot?.name ?? name) !== name;
  return { key, object, ...healthOf(object), snapshot: renamed ? undefined : snapshot };
}

/** The newer of two snapshots. That is usually the observer's, but a provider before v1.3 polls the observer slowly. */
export function newerSnapshot(
  gated: GatewayView | undefined,
  observer: GatewayView | undefined,
): GatewayView | undefined {
  if (!gated || !observer) return gated ?? observer;
  // Two Gateways of one name may be on two clusters, whose resource versions have nothing in common.
  const [gatedCreated = 0, observerCreated = 0] = [gated.createdAt, observer.createdAt];
  if (gated.uid !== observer.uid && gatedCreated !== observerCreated)
    return observerCreated > gatedCreated ? observer : gated;
  return Number(observer.resourceVersion ?? 0) > Number(gated.resourceVersion ?? 0) ? observer : gated;
}
