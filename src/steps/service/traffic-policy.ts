// How a front door retries a model's requests, and judges its clusters. Each model has a policy of its own, and nothing in a
// spec changes it: an edit makes Envoy rebuild the model's cluster, which can hold up every other new cluster for 15 s.
import { HEALTH_METHOD, healthPathOf, HEALTHY_STATUSES } from '../../fleet/access/health.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { GATEWAY_GROUP } from '../../resources/views/gateway.ts';
import { TRAFFIC_POLICY } from '../../resources/views/traffic-policy.ts';
import type { JsonObject } from '../../util/json.ts';
import { CIRCUIT_BREAKER } from '../stack/components/traffic-limits.ts';
import { modelRouteName } from './names.ts';

const RETRY = {
  numRetries: 3,
  // Without this, no retry goes to a fallback.
  numAttemptsPerPriority: 2,
  retryOn: {
    // `reset` can run a request twice. But without it, those that are on their way to a failing cluster are lost.
    triggers: ['connect-failure', 'reset', 'refused-stream', 'retriable-status-codes'],
    // A 401 or a 404 comes from a cluster that has yet to get a new key, or that has just lost the route.
    httpStatusCodes: [401, 404, 500, 503],
  },
  perRetry: { backOff: { baseInterval: '20ms', maxInterval: '100ms' } },
};

/**
 * A retry avoids the clusters that were tried only as far as their weights let it. So one that fails is also taken out at
 * once, until its next health check passes.
 */
const PASSIVE_CHECK = {
  consecutiveGatewayErrors: 1,
  consecutive5XxErrors: 2,
  baseEjectionTime: '5s',
  interval: '1s',
  maxEjectionPercent: 100,
};

export function trafficPolicy(xr: NamespacedXr, route: string): JsonObject {
  const name = modelRouteName(xr, route);
  const http = {
    method: HEALTH_METHOD,
    path: healthPathOf(xr.namespace, route),
    expectedStatuses: HEALTHY_STATUSES,
  };
  return {
    apiVersion: `${TRAFFIC_POLICY.group}/v1alpha1`,
    kind: TRAFFIC_POLICY.kind,
    metadata: { name, namespace: xr.namespace },
    spec: {
      targetRefs: [{ group: GATEWAY_GROUP, kind: 'HTTPRoute', name }],
      // What an administrator's policy on the Gateway sets, such as a rate limit, still applies.
      mergeType: 'StrategicMerge',
      retry: RETRY,
      healthCheck: {
        // Once every cluster is taken out, all of them are tried. With 0, none would be until its next check.
        panicThreshold: 1,
        active: {
          type: 'HTTP',
          http,
          interval: '2s',
          timeout: '3s',
          unhealthyThreshold: 2,
          healthyThreshold: 1,
        },
        passive: PASSIVE_CHECK,
      },
      timeout: { tcp: { connectTimeout: '3s' } },
      http2: {
        connectionKeepalive: { interval: '3s', timeout: '2500ms' },
        initialStreamWindowSize: '4Mi',
        initialConnectionWindowSize: '16Mi',
      },
      dns: { dnsRefreshRate: '5s', respectDnsTtl: false },
      circuitBreaker: { ...CIRCUIT_BREAKER, maxParallelRetries: CIRCUIT_BREAKER.maxParallelRequests },
    },
  };
}

/** A policy has no status until its HTTPRoute is there, so this holds unless a Gateway has refused it. */
export const POLICY_QUERY =
  '!has(object.status) || !has(object.status.ancestors) || !object.status.ancestors.exists(a, a.conditions.exists(c, c.type == "Accepted" && c.status == "False"))';
