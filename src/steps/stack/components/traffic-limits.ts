// Envoy's defaults suit short requests: it runs 1,024 at once for each route, and keeps idle connections for an hour. A
// model's requests last minutes, and its server closes an idle connection after 5 s, which fails a request that has just
// been sent on it. So a stack has a BackendTrafficPolicy with other limits.
//
// A Gateway takes only its oldest BackendTrafficPolicy, so one of ours there would shut out the administrator's. Ours
// selects the HTTPRoutes instead, and Envoy Gateway merges it into the Gateway's. To reach a route in another namespace it
// needs a ReferenceGrant there, which steps/pool/traffic-limits.ts composes.
import type { ComponentInput } from '../../../api/component.ts';
import { KEY } from '../../../function/names.ts';
import { gatewayLabel } from '../../../resources/gateway-label.ts';
import { TRAFFIC_POLICY, TrafficPolicyView } from '../../../resources/views/traffic-policy.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { Stack } from '../stack.ts';
import type { Component } from './component.ts';
import type { GatewayNames } from './gateway-names.ts';

/** For one route on one proxy. It is far above what model servers can take, so that they decide what to queue or refuse. */
const MAX_REQUESTS = 10_000;
export const CIRCUIT_BREAKER = {
  maxConnections: MAX_REQUESTS,
  maxParallelRequests: MAX_REQUESTS,
  maxPendingRequests: MAX_REQUESTS,
} as const;
const IDLE_TIMEOUT = '4s';

/** `others` are the components that are not built in. */
export function trafficLimits(
  stack: Stack,
  names: GatewayNames,
  others: readonly Component[],
  hasProxy: boolean,
): ComponentInput {
  const theirs = others
    .flatMap(({ enabled, content }) => (enabled && content.type === 'manifests' ? content.manifests : []))
    .map((manifest) => TrafficPolicyView.of(manifest))
    .filter(({ group, kind }) => group === TRAFFIC_POLICY.group && kind === TRAFFIC_POLICY.kind);
  const isInstalled = (name: string): boolean => stack.installed.ofComponent(name) !== undefined;
  // An installed cluster may have been tuned by hand. And pools grant nothing unless the status tells them of the policy.
  const suitsNewCluster = !isInstalled(KEY.gateway) && hasProxy && stack.input.status?.tenants !== undefined;
  return {
    name: KEY.trafficLimits,
    // A route too takes only its oldest policy, so ours gives way to one that the administrator has for routes.
    enabled:
      (isInstalled(KEY.trafficLimits) || suitsNewCluster) && !theirs.some((each) => each.targetsRoutes),
    required: false,
    dependsOn: [KEY.controller, KEY.namespace],
    manifests: [policyOf(names, theirs)],
  };
}

/** In a merge the route's policy wins, so it leaves out what the administrator's own policies set. */
function policyOf({ name, namespace }: GatewayNames, theirs: readonly TrafficPolicyView[]): JsonObject {
  const timeout = { http: { connectionIdleTimeout: IDLE_TIMEOUT } };
  return {
    apiVersion: `${TRAFFIC_POLICY.group}/v1alpha1`,
    kind: TRAFFIC_POLICY.kind,
    metadata: { name: `${name}-traffic-limits`, namespace },
    spec: {
      targetSelectors: [{ kind: 'HTTPRoute', namespaces: { from: 'All' }, matchLabels: gatewayLabel(name) }],
      mergeType: 'StrategicMerge',
      circuitBreaker: theirs.some((each) => each.setsCircuitBreaker) ? undefined : CIRCUIT_BREAKER,
      timeout: theirs.some((each) => each.setsIdleTimeout) ? undefined : timeout,
    },
  };
}
