// Which ApiKeys open a route. Only those of its own namespace are looked up, so no tenant's key opens another's route.
import { EVERY_ROUTE } from '../../api/api-key.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import type { ResourceType } from '../../function/plan.ts';
import { ApiKeyView } from '../../resources/views/api-key.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { byText } from '../../util/text.ts';
import type { Part } from '../keys.ts';
import type { NamespacedXr } from '../xr.ts';
import { digestsIn, isDigest } from './rules.ts';

export interface IssuedKey {
  readonly name: string;
  readonly digest: string;
  readonly routes: readonly string[];
}

/**
 * The namespace's keys, oldest first, so that a new key moves no other to another rule. Undefined until Crossplane has
 * answered. No function runs for an ApiKey that is being deleted, so leaving it out here is what revokes it.
 */
export function findKeys({ call, namespace }: NamespacedXr, type: ResourceType): IssuedKey[] | undefined {
  return answerTo(call, lookupOf('keys', { ...type, namespace, match: { labels: {} } }))
    ?.map((document) => new ApiKeyView(document))
    .flatMap(({ name = '', digest = '', routes, creationTimestamp = '', isBeingDeleted }) =>
      isDigest(digest) && !isBeingDeleted ? { name, digest, routes, creationTimestamp } : [],
    )
    .sort((a, b) => byText(a.creationTimestamp, b.creationTimestamp) || byText(a.name, b.name));
}

export function opens({ routes }: Pick<IssuedKey, 'routes'>, route: string): boolean {
  return routes.includes(EVERY_ROUTE) || routes.includes(route);
}

/** The digests of the keys that open at least one of these routes, in the order of `keys`. */
export function digestsOpening(keys: readonly IssuedKey[], ...routes: readonly string[]): string[] {
  return keys.filter((key) => routes.some((route) => opens(key, route))).map(({ digest }) => digest);
}

/**
 * For a step's `absent`: the keys that its HTTPRoutes of this part let in, and that no ApiKey has issued. An XR that was just
 * restored waits for them, or it would revoke each key whose ApiKey comes back later.
 */
export function awaitedKeys(
  { call, objects }: NamespacedXr,
  part: Part,
  issued: readonly IssuedKey[] | undefined,
): string[] {
  if (!issued) return [];
  const known = new Set(issued.map(({ digest }) => digest));
  const missing = objects
    .filter((key) => key.part === part)
    .flatMap(({ text }) => digestsIn(ObjectView.observed(call, text)?.manifestAs(HttpRouteView)) ?? [])
    .filter((digest) => !known.has(digest));
  return [...new Set(missing)].map((digest) => `the ApiKey with digest ${digest}`);
}
