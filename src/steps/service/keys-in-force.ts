// Which keys a front door really accepts, going by the HTTPRoutes that are on the cluster.
import { accepts, keysField } from '../../fleet/access/accepted.ts';
import { digestsIn } from '../../fleet/access/rules.ts';
import { DIGEST_HEADER, SCOPE_HEADER } from '../../gateway/script/contract.ts';
import type { Callers } from './callers.ts';
import type { ModelOnDoor } from './place-model.ts';
import type { PlacedRoute } from './place-route.ts';

export interface DoorRoutes {
  readonly door: PlacedRoute;
  readonly models: readonly ModelOnDoor[];
  readonly lists: readonly PlacedRoute[];
}

/**
 * The endpoint's `keys`. A new key counts once every HTTPRoute that it needs has it, and a revoked one for as long as it
 * opens anything. `before` is the last status's value, which stands while the Gateway has yet to answer for an edit.
 */
export function keysInForce(
  callers: Callers,
  { door, models, lists }: DoorRoutes,
  before: string | undefined,
): string | undefined {
  if (!door.live) return callers.needKeys ? keysField([]) : undefined;
  const admitted = digestsIn(door.live);
  if (!admitted) return undefined;
  if (!door.isCurrent) return before ?? keysField([]);

  const listed = new Set(lists.flatMap(({ live }) => digestsIn(live) ?? []));
  const answered = new Set(lists.flatMap(({ live, isCurrent }) => (isCurrent && digestsIn(live)) || []));
  const toList = new Set(callers.audiences.flatMap(({ digests = [] }) => digests));
  const scopes = new Map(
    models.map(({ model, live, isCurrent }) => [
      model.route,
      isCurrent ? (live?.matchedValues(SCOPE_HEADER).join('|') ?? '') : '',
    ]),
  );
  const wanted = new Set([...callers.general, ...callers.limited.keys()]);
  const isComplete = (digest: string): boolean =>
    (answered.has(digest) || !toList.has(digest)) &&
    (callers.limited.get(digest) ?? []).every((route) => scopes.get(route)?.includes(digest));
  return keysField([
    ...admitted.filter((digest) => wanted.has(digest) && (accepts(before, digest) || isComplete(digest))),
    ...new Set([...admitted, ...listed].filter((digest) => !wanted.has(digest))),
  ]);
}

/** How many keys have lost a route in their ApiKey, and still open it here. */
export function keysTooWide({ limited }: Callers, { door, models }: DoorRoutes): number {
  // The door's first rule has the keys that open every route.
  const general = door.live?.matchedValues(DIGEST_HEADER, 1).join('|') ?? '';
  const scopes = models.flatMap(({ model, live }) =>
    live ? { route: model.route, scope: live.matchedValues(SCOPE_HEADER).join('|') } : [],
  );
  return [...limited].filter(([digest, routes]) => {
    const opensAll = general.includes(digest);
    return scopes.some(({ route, scope }) => !routes.includes(route) && (opensAll || scope.includes(digest)));
  }).length;
}
