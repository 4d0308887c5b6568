import type { Call } from '../function/call.ts';
import { type Parsed, problem } from '../input/problem.ts';
import { xrOf } from '../resources/views/resource.ts';
import { failed, ok } from '../util/result.ts';

/** A pool's or a route's XR. What it puts on each cluster has the same name and namespace. */
export interface NamespacedXr {
  readonly call: Call;
  readonly name: string;
  readonly namespace: string;
}

export function namespacedXrOf(call: Call): Parsed<NamespacedXr> {
  const { name, namespace } = xrOf(call);
  if (name !== undefined && namespace !== undefined) return ok({ call, name, namespace });
  return failed([problem(['metadata'], 'needs a name and a namespace; use this step on a namespaced XRD')]);
}
