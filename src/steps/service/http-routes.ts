// The HTTPRoutes of a service on a front door. A request meets them in this order:
//
// 1. The door's route matches its key, or else answers 401.
// 2. The Gateway's script reads the body, and sets two headers: the model, and the scope of the key.
// 3. A model's route matches on both, and forwards the request. If none does, the door's route answers 404.
//
// Only the script sets those headers, and only after step 1. So a model's route lets nobody in by itself, and a key is revoked
// by one edit of the door's route.
import { keyMatches } from '../../fleet/access/rules.ts';
import { API_PATH, rootOf } from '../../fleet/paths.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import {
  ALL_SCOPE,
  DIGEST_HEADER,
  encodeModel,
  HIDE_KEY_HEADER,
  MODEL_HEADER,
  SCOPE_HEADER,
} from '../../gateway/script/contract.ts';
import { useFilter } from '../../resources/route-filter.ts';
import { GATEWAY_GROUP } from '../../resources/views/gateway.ts';
import type { JsonObject } from '../../util/json.ts';
import type { Audience } from './callers.ts';
import type { Filter } from './filters.ts';
import type { Model } from './models.ts';
import { doorName, helperName, listRouteName, modelRouteName, serviceRoot } from './names.ts';
import type { Site } from './site.ts';

export const HEALTH_PATH = '/healthz';

export function doorRoute(site: Site, isHealthy: boolean): JsonObject {
  const { xr, callers } = site;
  const path = { type: 'PathPrefix', value: serviceRoot(xr) };
  const health = { type: 'Exact', value: serviceRoot(xr) + API_PATH + HEALTH_PATH };
  const rule = (matches: readonly JsonObject[], filter: Filter): JsonObject => ({
    matches,
    filters: [useFilter(helperName(xr, filter))],
  });
  const healthRule = rule([{ path: health }], isHealthy ? 'healthy' : 'unavailable');
  const withKeys = (digests: readonly string[]): JsonObject[] =>
    keyMatches(digests).map((header) => ({ path, headers: [header] }));
  // The script tells a key's scope by the rule that it matches, so the first two rules keep their places.
  const rules = callers.needKeys
    ? [
        rule(withKeys(callers.general), 'no-model'),
        rule(withKeys([...callers.limited.keys()]), 'no-model'),
        healthRule,
        rule([{ path }], 'wrong-key'),
      ]
    : [rule([{ path }], 'no-model'), healthRule];
  return httpRoute(site, doorName(xr), rules);
}

/** With no `backendRefs`, it answers 503. */
export function modelRoute(
  site: Site,
  { name, route, paths = [], needsKey }: Model,
  backendRefs: readonly JsonObject[],
): JsonObject {
  const { xr, callers } = site;
  const model = { type: 'Exact', name: MODEL_HEADER, value: encodeModel(name) };
  const scopes = keyMatches([ALL_SCOPE, ...(callers.byRoute.get(route) ?? [])]);
  // A keyed route's cluster checks the key again, and then removes it. Any other would pass it on to the model server.
  const remove = [
    DIGEST_HEADER,
    MODEL_HEADER,
    SCOPE_HEADER,
    ...(callers.sendKeys && !needsKey ? ['authorization'] : []),
  ];
  const set = needsKey ? [{ name: HIDE_KEY_HEADER, value: 'true' }] : undefined;

  function rule(scope: JsonObject, path: string): JsonObject {
    const prefix = path === '/' ? '' : path;
    const headers = [model, { ...scope, name: SCOPE_HEADER }];
    const matches = [{ path: { type: 'PathPrefix', value: serviceRoot(xr) + prefix }, headers }];
    if (backendRefs.length === 0) return { matches, filters: [useFilter(helperName(xr, 'unavailable'))] };
    const replacePrefixMatch = rootOf({ namespace: xr.namespace, name: route }) + prefix;
    return {
      matches,
      filters: [
        { type: 'URLRewrite', urlRewrite: { path: { type: 'ReplacePrefixMatch', replacePrefixMatch } } },
        useFilter(helperName(xr, 'host')),
        { type: 'RequestHeaderModifier', requestHeaderModifier: { set, remove } },
      ],
      backendRefs,
      // The route's own timeout applies on its clusters.
      timeouts: { request: '0s' },
    };
  }
  // Envoy has a cluster for each rule, by its number. In this order, more keys only add rules at the end.
  const rules = scopes.flatMap((scope) => paths.map((path) => rule(scope, path)));
  return httpRoute(site, modelRouteName(xr, route), rules);
}

export function listFilterName(xr: NamespacedXr, { id }: Audience): string {
  return helperName(xr, `models-${id}`);
}

/** Answers /v1/models, with a rule for each audience. */
export function listRoute(site: Site, page: string, audiences: readonly Audience[]): JsonObject {
  const { xr } = site;
  const match = { path: { type: 'Exact', value: `${serviceRoot(xr)}${API_PATH}/models` }, method: 'GET' };
  const rules = audiences.map((audience) => ({
    matches: audience.digests
      ? keyMatches(audience.digests).map((header) => ({ ...match, headers: [header] }))
      : [match],
    filters: [useFilter(listFilterName(xr, audience))],
  }));
  return httpRoute(site, listRouteName(xr, page), rules);
}

function httpRoute({ xr, gateway }: Site, name: string, rules: readonly JsonObject[]): JsonObject {
  return {
    apiVersion: `${GATEWAY_GROUP}/v1`,
    kind: 'HTTPRoute',
    metadata: { name, namespace: xr.namespace },
    spec: { parentRefs: [gateway], rules },
  };
}
