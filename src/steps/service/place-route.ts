// Composes one of a service's HTTPRoutes, and reads what the Gateway says of it.
import type { Placed } from '../../fleet/place.ts';
import { findCondition } from '../../resources/views/conditions.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import { routeQuery, whyNotAccepted } from '../route/routed.ts';
import type { Wanted } from './door-objects.ts';
import type { Site } from './site.ts';

export interface PlacedRoute {
  readonly placed: Placed | undefined;
  /** The HTTPRoute on the cluster, if it is the service's own. */
  readonly live: HttpRouteView | undefined;
  /** Whether the Gateway has accepted `live` as it is now. */
  readonly isCurrent: boolean;
  /** Undefined if the Gateway has accepted it. While an edit awaits its answer, the proxies go on with the version before. */
  readonly whyNotRouted: string | undefined;
}

export function placeRoute({ xr, gateway, controllers, objects }: Site, wanted: Wanted): PlacedRoute {
  const placed = objects.put({ ...wanted, query: routeQuery([gateway], controllers) });
  const observed = objects.observed(wanted.part, wanted.item);
  const live = observed?.may('Update') ? observed.snapshotAs(HttpRouteView) : undefined;
  const failure = failureOf(placed);
  if (!live || placed?.conflict !== undefined) {
    const whyNotRouted = failure ?? placed?.delay ?? 'its HTTPRoute is being created';
    return { placed, live: undefined, isCurrent: false, whyNotRouted };
  }
  const statuses = live.parentStatuses(controllers, xr.namespace);
  const unaccepted = whyNotAccepted(live, [gateway], statuses);
  const wasAccepted = statuses.some(({ conditions }) => findCondition(conditions, 'Accepted')?.status);
  const whyNotRouted = failure ?? (unaccepted?.pending && wasAccepted ? undefined : unaccepted?.why);
  return { placed, live, isCurrent: !unaccepted, whyNotRouted };
}

/** What is wrong with an Object, and will not pass by itself. */
export function failureOf(placed: Placed | undefined): string | undefined {
  return placed?.conflict ?? (placed?.outOfSight ? undefined : placed?.error);
}
