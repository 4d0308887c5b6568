// The HTTPRoute that a route puts on each of its clusters.
import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { gatewayLabel } from '../../resources/gateway-label.ts';
import { INFERENCE_GROUP } from '../../resources/inference-pool.ts';
import { GATEWAY_GROUP } from '../../resources/views/gateway.ts';
import type { Backend, Parent } from '../../resources/views/http-route.ts';
import type { JsonObject } from '../../util/json.ts';

/** Where a model server has OpenAI's API. Its other paths can reveal prompts, load adapters or pause it. */
const API_PATH = '/v1';

/** An HTTPRoute cannot read the model from a request's body, so the path names the route. */
function rootOf({ namespace, name }: NamespacedXr): string {
  return `/${namespace}/${name}`;
}

function isUnder(path: string, prefix: string): boolean {
  return prefix === '/' || `${path}/`.startsWith(`${prefix}/`);
}

/** The path of the route's URLs: an OpenAI base URL, unless the route forwards nothing of that API. */
export function urlPathOf(xr: NamespacedXr, { paths = [API_PATH] }: RouteSpec): string {
  const forwardsApi = paths.some((path) => isUnder(path, API_PATH) || isUnder(API_PATH, path));
  return rootOf(xr) + (forwardsApi ? API_PATH : '');
}

/** The first of `parents` is the cluster's own Gateway. */
export function httpRoute(
  xr: NamespacedXr,
  parents: readonly Parent[],
  backend: Backend,
  { paths = [API_PATH], timeout = '0s' }: RouteSpec,
): JsonObject {
  // Gateway API rewrites a prefix only in a rule that has one match, so each path has a rule of its own.
  const forwarding = outermost(paths).map((path) => ({
    matches: [{ path: { type: 'PathPrefix', value: rootOf(xr) + path } }],
    filters: [
      { type: 'URLRewrite', urlRewrite: { path: { type: 'ReplacePrefixMatch', replacePrefixMatch: path } } },
    ],
    backendRefs: backendRefsOf(backend),
    // Left unset, Envoy's 15 s would cut streams.
    timeouts: { request: timeout },
  }));
  return {
    apiVersion: `${GATEWAY_GROUP}/v1`,
    kind: 'HTTPRoute',
    metadata: { name: xr.name, namespace: xr.namespace, labels: parents[0] && gatewayLabel(parents[0].name) },
    spec: {
      parentRefs: parents,
      rules: paths.includes('/') ? forwarding : [...forwarding, dotsWithParameterRule(rootOf(xr))],
    },
  };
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

/** Leaves out each path that another one covers. */
function outermost(paths: readonly string[]): string[] {
  const distinct = [...new Set(paths)];
  return distinct.filter((path) => !distinct.some((other) => other !== path && isUnder(path, other)));
}

/** As with an InferencePool, each port of each pod gets an equal share of the requests. */
function backendRefsOf({ kind, name, ports }: Backend): JsonObject[] {
  return kind === 'Service'
    ? ports.map((port) => ({ kind, name, port }))
    : [{ group: INFERENCE_GROUP, kind, name }];
}
