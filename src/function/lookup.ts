// A lookup asks Crossplane for resources that the XR did not compose, which Crossplane calls required resources.
// Reading the answer to a lookup also asks for it: the lookup is recorded in the Call, and goes out with the response.
// Crossplane then calls the step again with the answers, until the lookups stop changing, but at most five times.
// So a step must do no harm while it has no answer, and should make lookups that do not depend on each other together.
import type { Document } from '../util/document.ts';
import { digest } from '../util/text.ts';
import type { Call } from './call.ts';
import type { Requirement, ResourceType } from './plan.ts';

export interface Lookup {
  /** The answer comes under this name. */
  readonly name: string;
  readonly requirement: Requirement;
}

/**
 * The name holds a hash of the question. Crossplane starts each pass with the answers from the pass before, and an
 * answer to an earlier question must not be taken for an answer to this one.
 */
export function lookupOf(subject: string, requirement: Requirement): Lookup {
  const { apiVersion, kind, namespace = '', match } = requirement;
  const selector =
    'name' in match
      ? [match.name]
      : Object.entries(match.labels)
          .map((pair) => pair.join('='))
          .sort();
  return { name: `${subject}-${digest(10, apiVersion, kind, namespace, ...selector)}`, requirement };
}

/** Undefined until Crossplane has answered. An empty list means that nothing matched. */
export function answerTo(call: Call, lookup: Lookup): readonly Document[] | undefined {
  call.asked.resources.set(lookup.name, lookup.requirement);
  return call.required.get(lookup.name);
}

/** True only once Crossplane has answered that there is no such resource. */
export function foundNothing(call: Call, lookup: Lookup): boolean {
  return answerTo(call, lookup)?.length === 0;
}

/**
 * The OpenAPI v3 schema of a kind, which is empty if Crossplane found none. It is undefined until Crossplane has answered,
 * and a Crossplane before v2.2 never does. Crossplane keeps no schema between passes, so asking costs a second call.
 */
export function schemaOf(call: Call, name: string, type: ResourceType): Document | undefined {
  call.asked.schemas.set(name, type);
  return call.schemas.get(name);
}
