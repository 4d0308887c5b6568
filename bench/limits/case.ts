import { input, manifest, servingStack } from '../../testkit/model/index.ts';
import { encodeRequest } from '../../testkit/support/server.ts';

export interface Case {
  readonly title: string;
  /** Must match the last answer's reasons and messages, so that a case cannot pass by being refused too soon. */
  readonly answer: RegExp;
  /** The request, or several that are sent in turn. */
  readonly build: () => Buffer | Buffer[] | Promise<Buffer>;
}

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** A map with this many short keys. */
export const mapOf = (count: number, value: (index: number) => unknown = () => '', prefix = 'k') =>
  Object.fromEntries(times(count, (index) => [prefix + index.toString(36), value(index)]));

/** `count` manifests, in as few components as they may be. */
export function componentsOf(
  count: number,
  make = (index: number): object => manifest('Secret', `m${index}`),
) {
  const all = times(count, make);
  return times(Math.ceil(count / 128), (index) => ({
    name: `c${index}`,
    manifests: all.slice(128 * index, 128 * (index + 1)),
  }));
}

export const byKey = (resources: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(resources).map(([key, resource]) => [key, { resource }]));

interface Around {
  readonly spec?: object;
  readonly observed?: Record<string, unknown>;
  readonly configMaps?: readonly any[];
}

/** A Stack's request. Its resources are bare, which lets it hold more than a real one. */
export function stackRequest(fields: object, { spec, observed = {}, configMaps = [] }: Around = {}): Buffer {
  const configs = { 'provider-config-kubernetes': {}, 'provider-config-helm': {} };
  const required = configMaps.map((resource) => [
    `configmap/default/${resource.metadata.name}`,
    { items: [{ resource }] },
  ]);
  return encodeRequest({
    input: input('Stack', fields),
    observed: { composite: { resource: servingStack(spec) }, resources: byKey({ ...configs, ...observed }) },
    requiredResources: Object.fromEntries(required),
  });
}
