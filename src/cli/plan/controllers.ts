// What the controllers of a workload cluster report when all goes well.
import { GATEWAY_GROUP } from '../../resources/views/gateway.ts';
import { PolicyView } from '../../resources/views/policy.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import { asObject, asObjects, type Json, type JsonObject } from '../../util/json.ts';

/** For a load balancer that has no address yet. It is from the range that is kept for documentation, and no plan prints it. */
export const NEW_ADDRESS = '192.0.2.1';

export function holding(...types: readonly string[]): JsonObject[] {
  return types.map((type) => ({ type, status: 'True', reason: type }));
}

/**
 * The fields that a controller adds to an object. `controllerNames` are those whose word a route goes by. A load balancer
 * keeps the addresses in `liveStatus`.
 */
export function reportOn(
  object: ResourceView,
  controllerNames: readonly string[],
  liveStatus: JsonObject = {},
): JsonObject {
  const { group, kind, spec = {} } = object;
  if (group === GATEWAY_GROUP && kind === 'Gateway') {
    const conditions = holding('Accepted', 'Programmed', 'ResolvedRefs');
    const addresses = orElse(liveStatus.addresses, { type: 'IPAddress', value: NEW_ADDRESS });
    const listeners = asObjects(spec.listeners).map(({ name }) => ({ name, conditions }));
    return { status: { addresses, conditions, listeners } };
  }
  if (group === GATEWAY_GROUP && kind === 'HTTPRoute') {
    const conditions = holding('Accepted', 'ResolvedRefs');
    const parents = asObjects(spec.parentRefs).flatMap((parentRef) =>
      controllerNames.map((controllerName) => ({ parentRef, controllerName, conditions })),
    );
    return { status: { parents } };
  }
  if (object.as(PolicyView).targetsGateway)
    return { status: { ancestors: [{ conditions: holding('Accepted') }] } };
  if (kind === 'Service' || kind === 'Ingress')
    return {
      status: {
        loadBalancer: { ingress: orElse(asObject(liveStatus.loadBalancer).ingress, { ip: NEW_ADDRESS }) },
      },
    };
  if (kind === 'Endpoints') return { subsets: [{ addresses: [{ ip: NEW_ADDRESS }] }] };
  return {};
}

function orElse(addresses: Json | undefined, fallback: JsonObject): readonly JsonObject[] {
  const known = asObjects(addresses);
  return known.length > 0 ? known : [fallback];
}
