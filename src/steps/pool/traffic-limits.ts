// A stack's traffic limits are a policy in the Gateway's namespace. It applies to the HTTPRoutes of another namespace only
// if a ReferenceGrant there allows that. Like the namespace, the grant is shared by all the pools in it, and none deletes it.
import type { Cluster } from '../../fleet/cluster.ts';
import { keyOf } from '../../fleet/keys.ts';
import { type DesiredEntry, named } from '../../fleet/place.ts';
import { errorForTenant } from '../../fleet/tenant-errors.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { carryKey } from '../../resources/carry.ts';
import { healthOf } from '../../resources/health.ts';
import { objectOf } from '../../resources/object.ts';
import { neverDeleting } from '../../resources/set-policies.ts';
import { GATEWAY_GROUP } from '../../resources/views/gateway.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { TRAFFIC_POLICY } from '../../resources/views/traffic-policy.ts';
import type { JsonObject } from '../../util/json.ts';

export interface Grant {
  readonly resources: readonly DesiredEntry[];
  /** Set if it cannot be applied. The pool serves all the same, so it stays ready. */
  readonly failure: string | undefined;
}

export function grantTrafficLimits(
  { call, namespace }: NamespacedXr,
  clusterName: string,
  cluster: Cluster | undefined,
  namespaceIsReady: boolean,
): Grant {
  const key = keyOf('grant', clusterName).text;
  const resource =
    namespaceIsReady && cluster?.hasTrafficLimits && cluster.config && cluster.gateway
      ? named(
          call,
          key,
          neverDeleting(objectOf(grantOf(namespace, cluster.gateway.namespace), cluster.config)),
        )
      : carryKey(call, key);
  const { error } = healthOf(ObjectView.observed(call, key));
  return {
    resources: resource ? [[key, { resource, ready: true }]] : [],
    failure: error && `the ReferenceGrant for the cluster's traffic limits fails: ${errorForTenant(error)}`,
  };
}

function grantOf(namespace: string, gatewayNamespace: string): JsonObject {
  return {
    apiVersion: `${GATEWAY_GROUP}/v1beta1`,
    kind: 'ReferenceGrant',
    metadata: { name: `traffic-limits-from-${gatewayNamespace}`, namespace },
    spec: {
      from: [{ ...TRAFFIC_POLICY, namespace: gatewayNamespace }],
      to: [{ group: GATEWAY_GROUP, kind: 'HTTPRoute' }],
    },
  };
}
