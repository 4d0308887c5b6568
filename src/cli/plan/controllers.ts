// What the controllers of a workload cluster report when all goes well.
import { GATEWAY_GROUP } from '../../resources/views/gateway.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import { asObjects, type JsonObject } from '../../util/json.ts';

/** From the range that is kept for documentation. No plan prints it. */
const ADDRESS = '192.0.2.1';

export function holding(...types: readonly string[]): JsonObject[] {
  return types.map((type) => ({ type, status: 'True', reason: type }));
}

/** The fields that a controller adds to an object. `controllerNames` are those whose word a route goes by. */
export function reportOn(object: ResourceView, controllerNames: readonly string[]): JsonObject {
  const { group, kind, spec = {} } = object;
  if (group === GATEWAY_GROUP && kind === 'Gateway') {
    const conditions = holding('Accepted', 'Programmed', 'ResolvedRefs');
    const listeners = asObjects(spec.listeners).map(({ name }) => ({ name, conditions }));
    return { status: { addresses: [{ type: 'IPAddress', value: ADDRESS }], conditions, listeners } };
  }
  if (group === GATEWAY_GROUP && kind === 'HTTPRoute') {
    const conditions = holding('Accepted', 'ResolvedRefs');
    const parents = asObjects(spec.parentRefs).flatMap((parentRef) =>
      controllerNames.map((controllerName) => ({ parentRef, controllerName, conditions })),
    );
    return { status: { parents } };
  }
  if (kind === 'Service' || kind === 'Ingress')
    return { status: { loadBalancer: { ingress: [{ ip: ADDRESS }] } } };
  if (kind === 'Endpoints') return { subsets: [{ addresses: [{ ip: ADDRESS }] }] };
  return {};
}
