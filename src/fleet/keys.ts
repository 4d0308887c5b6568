// A pool or a route composes the same few resources for each cluster. Each key is a prefix and then the cluster's name.
import { usageKey } from '../resources/usage.ts';
import type { NamespacedXr } from './xr.ts';

/** No prefix may start with another, or a key could be read as that of another cluster. */
export const PREFIX = {
  namespace: 'namespace-',
  pool: 'pool-',
  service: 'headless-service-',
  serversObserver: 'servers-observer-',
  pickerObserver: 'picker-observer-',
  route: 'route-',
} as const;

/** What a pool's or a route's Object needs until it has been deleted: the cluster's provider config, and its stack. */
export const USED = ['config', 'stack'] as const;
export type Used = (typeof USED)[number];

/** The clusters for which a resource with one of these prefixes is observed, in order of name. */
export function clustersWith({ call }: NamespacedXr, ...prefixes: readonly string[]): string[] {
  const keys = [...call.observed.keys()].filter((key) => !call.desired.resources.has(key));
  const names = prefixes.flatMap((prefix) =>
    keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
  );
  return [...new Set(names)].sort();
}

/** The prefixes of the Usages of the Objects that have this prefix. */
export function usagePrefixes(prefix: string): string[] {
  return USED.map((used) => usageKey(used, prefix));
}

export function isFleetKey(key: string): boolean {
  return Object.values(PREFIX).some((prefix) =>
    [prefix, ...usagePrefixes(prefix)].some((each) => key.startsWith(each)),
  );
}
