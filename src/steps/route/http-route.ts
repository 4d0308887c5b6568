// The HTTPRoute that a route puts on each of its clusters.
import type { NamespacedXr } from '../../fleet/xr.ts';
import { INFERENCE_GROUP } from '../../resources/inference-pool.ts';
import { GATEWAY_GROUP } from '../../resources/views/gateway.ts';
import type { Backend, Parent } from '../../resources/views/http-route.ts';
import type { JsonObject } from '../../util/json.ts';

/** An HTTPRoute cannot read the model from a request's body, so the path names the route. */
export function pathOf({ namespace, name }: NamespacedXr): string {
  return `/${namespace}/${name}/`;
}

export function httpRoute(
  xr: NamespacedXr,
  parents: readonly Parent[],
  backend: Backend,
  timeout = '0s',
): JsonObject {
  return {
    apiVersion: `${GATEWAY_GROUP}/v1`,
    kind: 'HTTPRoute',
    metadata: { name: xr.name, namespace: xr.namespace },
    spec: {
      parentRefs: parents,
      rules: [
        {
          matches: [{ path: { type: 'PathPrefix', value: pathOf(xr) } }],
          filters: [
            {
              type: 'URLRewrite',
              urlRewrite: { path: { type: 'ReplacePrefixMatch', replacePrefixMatch: '/' } },
            },
          ],
          backendRefs: backendRefsOf(backend),
          // Left unset, Envoy's 15 s would cut streams.
          timeouts: { request: timeout },
        },
      ],
    },
  };
}

/** As with an InferencePool, each port of each pod gets an equal share of the requests. */
function backendRefsOf({ kind, name, ports }: Backend): JsonObject[] {
  return kind === 'Service'
    ? ports.map((port) => ({ kind, name, port }))
    : [{ group: INFERENCE_GROUP, kind, name }];
}
