// Who may call a route, on each cluster, and whom its HTTPRoute there really lets in.
import { MAX_KEYS } from '../../api/api-key.ts';
import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { Endpoint } from '../../api/statuses.ts';
import { keysField } from '../../fleet/access/accepted.ts';
import { digestsOpening, findKeys } from '../../fleet/access/find-keys.ts';
import { digestsIn } from '../../fleet/access/rules.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import type { ResourceType } from '../../function/plan.ts';
import { healthOf } from '../../resources/health.ts';
import { saysManifestIsRefused } from '../../resources/provider-errors.ts';
import { findCondition } from '../../resources/views/conditions.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import type { ObjectView } from '../../resources/views/object.ts';
import { roomForKeys } from './forwarding.ts';
import type { Route, RouteKeys } from './route.ts';

/** Undefined for a route that needs no key, which looks none up, and until Crossplane has answered. */
export function findRouteKeys(xr: NamespacedXr, spec: RouteSpec, type: ResourceType): RouteKeys | undefined {
  const issued = spec.access === 'Key' ? findKeys(xr, type) : undefined;
  if (!issued) return undefined;
  const all = digestsOpening(issued, xr.name);
  const digests = all.slice(0, Math.min(MAX_KEYS, roomForKeys(spec)));
  return { issued, digests, tooMany: all.length - digests.length };
}

/** The digests that the HTTPRoute on this cluster is to let in. Undefined if it is to let everyone in. */
export function digestsOn(
  { spec, keys }: Route,
  cluster: Cluster | undefined,
  observed: ObjectView | undefined,
): readonly string[] | undefined {
  if (spec.access !== 'Key') return cluster?.keysOnly ? [] : undefined;
  const present = digestsIn(observed?.manifestAs(HttpRouteView)) ?? [];
  // Where no script of ours sets the digest's header, nothing is known to keep a client from sending it.
  return (cluster?.checksKeys ?? present.length > 0) ? (keys?.digests ?? present) : [];
}

/**
 * A cluster that refuses an edit goes on with the HTTPRoute that it has. If that lets in more than `digests`, the route is
 * shut with a manifest that has nothing to refuse. Once that is in force, the edit is tried again.
 */
export function mustShut(observed: ObjectView | undefined, digests: readonly string[] | undefined): boolean {
  if (!digests || !observed?.may('Update')) return false;
  const isBeingShut = observed.manifestAs(HttpRouteView).backend === undefined;
  if (!isBeingShut && !saysManifestIsRefused(healthOf(observed).error ?? '')) return false;
  const wanted = new Set(digests);
  return letIn(observed.snapshotAs(HttpRouteView))?.some((digest) => !wanted.has(digest)) ?? true;
}

/** The endpoint's `keys`: those of the last HTTPRoute that its Gateways have answered for. */
export function keysInForce(
  { xr, controllers }: Route,
  observed: ObjectView | undefined,
  before: Endpoint | undefined,
): string | undefined {
  // An Object that may not update shows someone else's HTTPRoute, or one that it has only just created.
  const live = observed?.may('Update') ? observed.snapshotAs(HttpRouteView) : undefined;
  const answers = live?.parentStatuses(controllers, xr.namespace) ?? [];
  const isAnswered = answers.every(({ conditions }) => {
    const accepted = findCondition(conditions, 'Accepted');
    return accepted !== undefined && live?.isCurrent(accepted);
  });
  const digests = letIn(live);
  if (!digests) return undefined;
  if (answers.length > 0 && isAnswered) return keysField(digests);
  return before && observed?.may('Update') ? before.keys : keysField([]);
}

/** Undefined if it lets everyone in. */
export function letIn(httpRoute: HttpRouteView | undefined): string[] | undefined {
  return httpRoute?.backend ? digestsIn(httpRoute) : [];
}
