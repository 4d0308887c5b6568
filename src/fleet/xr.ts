import { RESERVED_IN_NAMES } from '../api/fleet-spec.ts';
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

const IS_RESERVED = `must not hold "${RESERVED_IN_NAMES}", by which AI Gateway knows its own routes; create this again without that, and delete this one`;

export function namespacedXrOf(call: Call, parts: readonly Part[]): Parsed<NamespacedXr> {
  const { name, namespace } = xrOf(call);
  if (name === undefined || namespace === undefined)
    return failed([problem(['metadata'], 'needs a name and a namespace; use this step on a namespaced XRD')]);
  const reserved = Object.entries({ name, namespace }).filter(([, text]) => text.includes(RESERVED_IN_NAMES));
  if (reserved.length > 0)
    return failed(reserved.map(([field]) => problem(['metadata', field], IS_RESERVED)));
  const keys = observedKeys(call).filter(({ part }) => parts.includes(part));
  const objects = keys.filter(({ used }) => used === undefined);
  return ok({ call, name, namespace, objects, usages: keys.filter(({ used }) => used !== undefined) });
}
