// The Gateways and listeners that a route attaches to on one cluster, and the URL that leads to it.
import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import type { Parent } from '../../resources/views/http-route.ts';

export function describeParent({ namespace, name, sectionName }: Parent): string {
  return `${namespace}/${name}${sectionName ? `/${sectionName}` : ''}`;
}

const isSameGateway = (a: Parent, b: Parent): boolean => a.name === b.name && a.namespace === b.namespace;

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

/** The cluster's URL, unless the route attaches only to other listeners. Undefined if none of those works. */
export function baseUrl(
  { gateway, url, listeners }: Cluster,
  parents: readonly Parent[],
): string | undefined {
  const names = parents.flatMap((parent) =>
    gateway && isSameGateway(parent, gateway) ? (parent.sectionName ?? []) : [],
  );
  if (url === undefined || names.length === 0 || !listeners) return url;
  const urls = listeners.filter(({ name }) => names.includes(name)).map((each) => each.url);
  return urls.includes(url) ? url : urls[0];
}
