// A pool, a route or a service composes the same few resources for each cluster. A key says which of them a resource is, and for which
// cluster. Only this file turns a key into text, or reads it back.
import type { Call } from '../function/call.ts';
import { usageKey } from '../resources/usage.ts';

/** The Objects that an XR can have on a cluster. */
export const PARTS = [
  'door',
  'doorFilter',
  'modelList',
  'listRoute',
  'modelRoute',
  'modelPolicy',
  'backend',
  'hopService',
  'hopSlice',
  'hopCa',
  'namespace',
  'grant',
  'pool',
  'service',
  'serversObserver',
  'pickerObserver',
  'route',
  'wrongKey',
  'stripRoot',
] as const;
export type Part = (typeof PARTS)[number];

/** These are stored on live resources. No prefix may start with another, or a key could be read as another cluster's. */
const PREFIX: Readonly<Record<Part, string>> = {
  door: 'front-door-',
  doorFilter: 'door-filter-',
  modelList: 'model-list-',
  listRoute: 'list-route-',
  modelRoute: 'model-route-',
  modelPolicy: 'model-policy-',
  backend: 'hop-backend-',
  hopService: 'hop-service-',
  hopSlice: 'hop-slice-',
  hopCa: 'hop-ca-',
  namespace: 'namespace-',
  grant: 'grant-',
  pool: 'pool-',
  service: 'headless-service-',
  serversObserver: 'servers-observer-',
  pickerObserver: 'picker-observer-',
  route: 'route-',
  wrongKey: 'wrong-key-',
  stripRoot: 'strip-root-',
};

/** What an Object needs until it has been deleted: the cluster's provider config, and its stack. A Usage protects each. */
const USED = ['config', 'stack'] as const;
export type Used = (typeof USED)[number];

export interface ClusterKey {
  readonly part: Part;
  readonly cluster: string;
  /** Which one it is, of a part that an XR has several of on a cluster. */
  readonly item?: string | undefined;
  /** Set if this is not the Object's own key, but that of its Usage of this. */
  readonly used: Used | undefined;
  /** The key as Crossplane has it. */
  readonly text: string;
}

export function keyOf(part: Part, cluster: string, used?: Used): ClusterKey {
  const objectKey = PREFIX[part] + cluster;
  return { part, cluster, used, text: used ? usageKey(used, objectKey) : objectKey };
}

/** No cluster's name has an underscore, so the last one ends the item. */
export function itemKeyOf(part: Part, cluster: string, item: string): ClusterKey {
  return { part, cluster, item, used: undefined, text: `${PREFIX[part]}${item}_${cluster}` };
}

const KEYS_WITHOUT_CLUSTER = PARTS.flatMap((part) =>
  [undefined, ...USED].map((used) => keyOf(part, '', used)),
);

/** Undefined for a key that is not one of these. */
export function parseKey(text: string): ClusterKey | undefined {
  const start = KEYS_WITHOUT_CLUSTER.find((each) => text.startsWith(each.text));
  if (!start) return undefined;
  const rest = text.slice(start.text.length);
  const end = rest.lastIndexOf('_');
  const item = end < 0 ? undefined : rest.slice(0, end);
  return { part: start.part, cluster: rest.slice(end + 1), item, used: start.used, text };
}

/** The keys of the observed resources, but for those that an earlier step composes. */
export function observedKeys(call: Call): ClusterKey[] {
  return [...call.observed.keys()].flatMap((text) =>
    call.desired.resources.has(text) ? [] : (parseKey(text) ?? []),
  );
}

/** The clusters that these keys are for, in order of name. */
export function clustersOf(keys: readonly ClusterKey[]): string[] {
  return [...new Set(keys.map(({ cluster }) => cluster))].sort();
}
