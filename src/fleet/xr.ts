import type { Call } from '../function/call.ts';
import { type Parsed, problem } from '../input/problem.ts';
import { xrOf } from '../resources/views/resource.ts';
import { failed, ok } from '../util/result.ts';
import { type ClusterKey, observedKeys, type Part } from './keys.ts';

/** A pool's or a route's XR. What it puts on each cluster has the same name and namespace. */
export interface NamespacedXr {
  readonly call: Call;
  readonly name: string;
  readonly namespace: string;
  /** The keys of the Objects that it has composed, and of their Usages. */
  readonly objects: readonly ClusterKey[];
  readonly usages: readonly ClusterKey[];
}

export function namespacedXrOf(call: Call, parts: readonly Part[]): Parsed<NamespacedXr> {
  const { name, namespace } = xrOf(call);
  if (name === undefined || namespace === undefined)
    return failed([problem(['metadata'], 'needs a name and a namespace; use this step on a namespaced XRD')]);
  const keys = observedKeys(call).filter(({ part }) => parts.includes(part));
  const objects = keys.filter(({ used }) => used === undefined);
  return ok({ call, name, namespace, objects, usages: keys.filter(({ used }) => used !== undefined) });
}
