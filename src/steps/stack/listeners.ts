// A route that attaches to a whole Gateway is accepted as soon as one listener admits it, and is not told which one. So
// the stack publishes which namespaces each listener admits, and the route takes its URL from one that admits its own.
import type { LabelSelector } from '../../api/fields.ts';
import { LABEL } from '../../function/names.ts';
import type { GatewayView, ListenerSpec } from '../../resources/views/gateway.ts';
import { asObjects, type Json } from '../../util/json.ts';

/** Every namespace has this label. */
const NO_NAMESPACE: LabelSelector = {
  matchExpressions: [{ key: LABEL.namespaceName, operator: 'DoesNotExist' }],
};

/** Adds `namespaceSelector` to each of the published listeners that does not admit HTTPRoutes from every namespace. */
export function withNamespaceSelectors(
  published: Json | undefined,
  gateway: GatewayView | undefined,
): Json | undefined {
  if (published === undefined || !gateway) return published;
  const specs = new Map<Json | undefined, ListenerSpec>(gateway.listeners.map((spec) => [spec.name, spec]));
  return asObjects(published).map((listener) => {
    const spec = specs.get(listener.name);
    return { ...listener, namespaceSelector: spec && selectorOf(spec, gateway.namespace ?? '') };
  });
}

function selectorOf({ allowedRoutes }: ListenerSpec, gatewayNamespace: string): LabelSelector | undefined {
  const { from, selector, kinds } = allowedRoutes;
  if (kinds.length > 0 && !kinds.includes('HTTPRoute')) return NO_NAMESPACE;
  if (from === 'All') return undefined;
  return from === 'Same'
    ? { matchLabels: { [LABEL.namespaceName]: gatewayNamespace } }
    : (selector ?? NO_NAMESPACE);
}
