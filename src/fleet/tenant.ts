import type { Call, Requirement } from '../function/plan.ts';
import { type Parsed, problem } from '../input/problem.ts';
import { nameOf, namespaceOf } from '../resources/observed.ts';
import type { Document } from '../util/document.ts';
import { failed, ok } from '../util/result.ts';
import { digest } from '../util/text.ts';

/** One call for a pool or a route. Its name and namespace are also those that it takes on each cluster. */
export interface Tenant {
  readonly call: Call;
  readonly name: string;
  readonly namespace: string;
  /** What the step has asked for so far. */
  readonly requirements: Map<string, Requirement>;
}

export function tenantOf(call: Call): Parsed<Tenant> {
  const [name, namespace] = [nameOf(call.composite), namespaceOf(call.composite)];
  if (name !== undefined && namespace !== undefined)
    return ok({ call, name, namespace, requirements: new Map() });
  return failed([problem(['metadata'], 'needs a name and a namespace; use this step on a namespaced XRD')]);
}

/**
 * Asks Crossplane for resources. Undefined until it answers. The requirement's name covers its selector,
 * as Crossplane starts each pass with the last one's answers, which may be to another question.
 */
export function lookUp(
  { call, requirements }: Tenant,
  what: string,
  requirement: Requirement,
): readonly Document[] | undefined {
  const { apiVersion, kind, namespace = '', match } = requirement;
  const selector =
    'name' in match
      ? [match.name]
      : Object.entries(match.labels)
          .map((pair) => pair.join('='))
          .sort();
  const name = `${what}-${digest(10, apiVersion, kind, namespace, ...selector)}`;
  requirements.set(name, requirement);
  return call.required.get(name);
}

/** The clusters that have a resource with this key prefix, in order of name. */
export function placedOn({ call }: Tenant, ...prefixes: readonly string[]): string[] {
  const keys = [...call.observed.keys()].filter((key) => !call.earlier.resources.has(key));
  const names = prefixes.flatMap((prefix) =>
    keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
  );
  return [...new Set(names)].sort();
}
