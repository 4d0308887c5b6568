// The HTTPRoute that a route puts on each of its clusters.
import type { RouteSpec } from '../../api/fleet-spec.ts';
import { HEALTH_METHOD, healthPathOf } from '../../fleet/access/health.ts';
import { API_PATH, isUnder, MAX_RULES, pathsOf, rootOf } from '../../fleet/paths.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { CALLER_HEADER, DIGEST_HEADER } from '../../gateway/script/contract.ts';
import { gatewayLabel } from '../../resources/gateway-label.ts';
import { INFERENCE_GROUP } from '../../resources/inference-pool.ts';
import { useFilter } from '../../resources/route-filter.ts';
import { GATEWAY_GROUP } from '../../resources/views/gateway.ts';
import type { Backend, Parent } from '../../resources/views/http-route.ts';
import type { JsonObject } from '../../util/json.ts';
import type { Share } from './canary.ts';
import { filterNameOf } from './filters.ts';
import { type Forwarding, forwardingRules } from './forwarding.ts';

/** The path of the route's URLs: an OpenAI base URL, unless the route forwards nothing of that API. */
export function urlPathOf(xr: NamespacedXr, { paths = [API_PATH] }: RouteSpec): string {
  const forwardsApi = paths.some((path) => isUnder(path, API_PATH) || isUnder(API_PATH, path));
  return rootOf(xr) + (forwardsApi ? API_PATH : '');
}

/** The health rule is on the same listener as the route's `url`. */
export function healthUrlOf({ namespace, name }: NamespacedXr, url: string): string {
  return url.replace(/^([^/]*\/\/[^/]*).*$/, '$1') + healthPathOf(namespace, name);
}

export interface Rules extends Omit<Forwarding, 'root' | 'backendRefs'> {
  readonly backend: Backend;
  readonly canary: Share | undefined;
  /** The Service that answers health checks. With none, there is no rule for them. */
  readonly health: Backend | undefined;
}

export function rulesOf(xr: NamespacedXr, { backend, canary, health, ...rest }: Rules): JsonObject[] {
  const root = rootOf(xr);
  const backendRefs = canary ? weightedRefsOf(backend, canary) : backendRefsOf(backend);
  const rules = forwardingRules({ ...rest, root, backendRefs });
  if (!pathsOf(rest.spec).includes('/')) rules.push(dotsWithParameterRule(root));
  if (rest.digests) rules.push({ ...everything(root), filters: [useFilter(filterNameOf(xr, 'wrongKey'))] });
  if (health && rules.length < MAX_RULES) rules.push(healthRule(xr, health));
  return rules;
}

/** A rule with no backend answers 500. */
export function shutRules(xr: NamespacedXr): JsonObject[] {
  return [everything(rootOf(xr))];
}

/** The first of `parents` is the cluster's own Gateway. */
export function httpRoute(
  xr: NamespacedXr,
  parents: readonly Parent[],
  rules: readonly JsonObject[],
): JsonObject {
  return {
    apiVersion: `${GATEWAY_GROUP}/v1`,
    kind: 'HTTPRoute',
    metadata: { name: xr.name, namespace: xr.namespace, labels: parents[0] && gatewayLabel(parents[0].name) },
    spec: { parentRefs: parents, rules },
  };
}

/** Envoy Gateway tries longer prefixes first, so this gets what no other rule takes. */
function everything(root: string): JsonObject {
  return { matches: [{ path: { type: 'PathPrefix', value: root } }] };
}

/**
 * Envoy resolves ".." before it matches a path, but passes on "..;", which servlet containers also read as "..". Envoy
 * Gateway tries a regular expression before any prefix. An HTTPRoute has no way to answer 404, so this rule redirects
 * to the route's root, which gets one.
 */
function dotsWithParameterRule(root: string): JsonObject {
  const value = `${root.replaceAll('.', '\\.')}/(.*/)?\\.\\.;.*`;
  const path = { type: 'ReplaceFullPath', replaceFullPath: `${root}/` };
  return {
    matches: [{ path: { type: 'RegularExpression', value } }],
    filters: [{ type: 'RequestRedirect', requestRedirect: { path } }],
  };
}

/** fleet/access/health.ts says why it needs no key. */
function healthRule({ namespace, name }: NamespacedXr, service: Backend): JsonObject {
  return {
    matches: [{ path: { type: 'Exact', value: healthPathOf(namespace, name) }, method: HEALTH_METHOD }],
    filters: [
      { type: 'URLRewrite', urlRewrite: { path: { type: 'ReplaceFullPath', replaceFullPath: '/health' } } },
      {
        type: 'RequestHeaderModifier',
        requestHeaderModifier: { remove: ['authorization', CALLER_HEADER, DIGEST_HEADER] },
      },
    ],
    backendRefs: backendRefsOf(service),
  };
}

/** As with an InferencePool, each port of each pod gets an equal share of the requests. */
function backendRefsOf({ kind, name, ports }: Backend, weight?: number): JsonObject[] {
  return kind === 'Service'
    ? ports.map((port) => ({ kind, name, port, weight }))
    : [{ group: INFERENCE_GROUP, kind, name }];
}

/** Each port has a weight of its own, so a pool's weights are scaled by the other pool's number of ports. */
function weightedRefsOf(main: Backend, { backend, percent }: Share): JsonObject[] {
  return [
    ...backendRefsOf(main, (100 - percent) * backend.ports.length),
    ...backendRefsOf(backend, percent * main.ports.length),
  ];
}
