// A new Gateway's Object has no Delete policy until it has passed the ownership check. If the XR were deleted just then, the
// Gateway would stay with its load balancer, and hold up the deletion of its class. So until then:
//
//   1. The manifest names the GatewayClass as its owner. The Object may not update, so only a Gateway that it creates gets that.
//   2. The class is deleted in the foreground, which makes the workload cluster's garbage collector delete that Gateway.
import { KEY } from '../../../function/names.ts';
import { mayHaveCreated } from '../../../ownership/guard.ts';
import { withManifestMetadata } from '../../../resources/object.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { merge } from '../../../util/json-edit.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { Stack } from '../stack.ts';
import type { ComponentStatus } from './progress.ts';

export function tieNewGatewayToClass(
  { call, spec }: Stack,
  statuses: readonly ComponentStatus[],
): readonly ComponentStatus[] {
  const [gateway, gatewayClass] = [KEY.gateway, KEY.class].map(
    (component) => statuses.find(({ name }) => name === component)?.resources[0],
  );
  if (gateway?.ownership.state !== 'unchecked' || gatewayClass?.ownership.state !== 'ours') return statuses;
  if (spec.deletionPolicy === 'Orphan' || !gateway.deletes || !gatewayClass.deletes) return statuses;

  // Envoy Gateway makes a class the owner of all its proxies. A class that was taken over may have other Gateways' too.
  const classObject = ObjectView.observed(call, gatewayClass.key);
  const { apiVersion, kind, name, uid } = classObject?.snapshot ?? {};
  if (!classObject?.hasCreated || !classObject.canDeleteInForeground || uid === undefined) return statuses;

  const ownerReferences = [{ apiVersion, kind, name, uid, blockOwnerDeletion: true }];
  const changed = new Map<string, JsonObject>([
    [gateway.key, withManifestMetadata(gateway.resource, { ownerReferences })],
  ]);
  if (mayHaveCreated(ObjectView.observed(call, gateway.key))) {
    const forProvider = { deletionPropagationPolicy: 'Foreground' };
    changed.set(gatewayClass.key, merge(gatewayClass.resource, { spec: { forProvider } }));
  }
  return statuses.map((status) => ({
    ...status,
    resources: status.resources.map((each) => ({
      ...each,
      resource: changed.get(each.key) ?? each.resource,
    })),
  }));
}
