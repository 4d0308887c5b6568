// The rules of a route's HTTPRoute that send clients' requests to the model servers.
//
// Gateway API rewrites a prefix only in a rule that has one match. So each path has a rule of its own, and with keys, one for
// each 124 of them. An HTTPRoute holds 16 rules. If that is too few, all the paths share a rule, and a filter rewrites them.
import type { RouteSpec } from '../../api/fleet-spec.ts';
import { DIGESTS_IN_MATCH, keyMatches } from '../../fleet/access/rules.ts';
import { MAX_RULES, pathsOf } from '../../fleet/paths.ts';
import { CALLER_HEADER, CALLER_VALUE, DIGEST_HEADER } from '../../gateway/script/contract.ts';
import { useFilter } from '../../resources/route-filter.ts';
import type { JsonObject } from '../../util/json.ts';

/** What Gateway API's limits leave to a keyed route, after the three other rules in http-route.ts. */
const ROOM = { rules: MAX_RULES - 3, matches: 128 - 3 } as const;

/** The spec of the filter that takes `/NAMESPACE/ROUTE` off the start of a path. */
export const STRIP_ROOT: JsonObject = {
  urlRewrite: {
    path: { type: 'ReplaceRegexMatch', replaceRegexMatch: { pattern: '^/[^/]+/[^/]+/?', substitution: '/' } },
  },
};

export interface Forwarding {
  readonly root: string;
  readonly spec: RouteSpec;
  readonly backendRefs: readonly JsonObject[];
  /** Undefined if it needs no key. */
  readonly digests: readonly string[] | undefined;
  /** Whether the Gateway's script is known to run. */
  readonly hasScript: boolean;
  /** The name of the filter that has STRIP_ROOT, once that is on the cluster. */
  readonly stripRoot: string | undefined;
}

export function roomForKeys(spec: RouteSpec): number {
  return Math.min(ROOM.rules, Math.floor(ROOM.matches / pathsOf(spec).length)) * DIGESTS_IN_MATCH;
}

export function forwardingRules(forwarding: Forwarding): JsonObject[] {
  const { root, spec, backendRefs, digests, stripRoot } = forwarding;
  const paths = pathsOf(spec);
  const match = (path: string, key?: JsonObject): JsonObject => ({
    path: { type: 'PathPrefix', value: root + path },
    headers: key && [key],
  });
  const rule = (matches: readonly JsonObject[], rewrite: JsonObject): JsonObject => ({
    matches,
    filters: [rewrite, ...headerFilters(forwarding)],
    backendRefs,
    // Left unset, Envoy's 15 s would cut streams.
    timeouts: { request: spec.timeout ?? '0s' },
  });
  const ruleFor = (path: string, key?: JsonObject): JsonObject =>
    rule([match(path, key)], {
      type: 'URLRewrite',
      urlRewrite: { path: { type: 'ReplacePrefixMatch', replacePrefixMatch: path } },
    });
  if (!digests) return paths.map((path) => ruleFor(path));

  const keys = keyMatches(digests);
  const fitting = paths.slice(0, Math.floor(ROOM.rules / keys.length));
  if (fitting.length === paths.length || stripRoot === undefined)
    return keys.flatMap((key) => fitting.map((path) => ruleFor(path, key)));
  return keys.map((key) =>
    rule(
      paths.map((path) => match(path, key)),
      useFilter(stripRoot),
    ),
  );
}

/** The model server learns who calls, and never the key. With no key, a client must not be able to say who it is. */
function headerFilters({ digests, hasScript }: Forwarding): JsonObject[] {
  if (!digests && !hasScript) return [];
  const requestHeaderModifier = digests
    ? { set: [{ name: CALLER_HEADER, value: CALLER_VALUE }], remove: ['authorization', DIGEST_HEADER] }
    : { remove: [CALLER_HEADER, DIGEST_HEADER] };
  return [{ type: 'RequestHeaderModifier', requestHeaderModifier }];
}
