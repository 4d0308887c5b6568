// Finds the Gateways in what kubectl printed.
import { GATEWAY_GROUP, GatewayView } from '../../resources/views/gateway.ts';
import { ObjectView } from '../../resources/views/object.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import type { JsonObject } from '../../util/json.ts';

/** A Gateway itself, or the Objects that report on one. */
export type Subject =
  | { readonly gateway: GatewayView }
  | { readonly object: ObjectView; readonly observer: ObjectView | undefined };

function isGateway({ group, kind }: ResourceView): boolean {
  return group === GATEWAY_GROUP && kind === 'Gateway';
}

function holdsGateway(object: ObjectView): boolean {
  return object.isObject && isGateway(object.manifest);
}

/** The same for two Objects that reach one Gateway on one cluster. */
function identity({ namespace, providerConfigRef, target }: ObjectView): string {
  return JSON.stringify([namespace, providerConfigRef, target]);
}

/** In the order of the file. An observer counts together with its gated Object, as it does in the function. */
export function subjectsIn(manifests: readonly JsonObject[]): Subject[] {
  const resources = manifests.map((manifest) => ObjectView.of(manifest));
  const objects = resources.filter(holdsGateway);
  const observers = new Map(
    objects.filter((each) => each.onlyObserves).map((each) => [identity(each), each]),
  );
  const gated = new Set(objects.filter((each) => !each.onlyObserves).map(identity));

  return resources.flatMap((resource): Subject[] => {
    if (isGateway(resource)) return [{ gateway: resource.as(GatewayView) }];
    if (!holdsGateway(resource)) return [];
    if (!resource.onlyObserves) return [{ object: resource, observer: observers.get(identity(resource)) }];
    return gated.has(identity(resource)) ? [] : [{ object: resource, observer: undefined }];
  });
}
