// The Gateways and listeners that a route attaches to on one cluster.
import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { Parent } from '../../resources/views/http-route.ts';

export function describeParent({ namespace, name, sectionName }: Parent): string {
  return `${namespace}/${name}${sectionName ? `/${sectionName}` : ''}`;
}

export function isSameGateway(a: Parent, b: Parent): boolean {
  return a.name === b.name && a.namespace === b.namespace;
}

/** The cluster's own Gateway, or those of its listeners that the route names, and then the further ones. Each is there once. */
export function parentsOf(gateway: Parent, { parentRefs = [] }: RouteSpec, namespace: string): Parent[] {
  const named = parentRefs.map((parent) => ({ ...parent, namespace: parent.namespace ?? namespace }));
  const own = named.filter((parent) => isSameGateway(parent, gateway));
  const all = [...(own.length > 0 ? own : [gateway]), ...named];
  // Gateway API refuses a route that names one Gateway both whole and by listener.
  const whole = all.filter(({ sectionName }) => sectionName === undefined);
  const wanted = all.filter(
    (parent) => !parent.sectionName || !whole.some((other) => isSameGateway(parent, other)),
  );
  return [...new Map(wanted.map((parent) => [describeParent(parent), parent])).values()];
}
