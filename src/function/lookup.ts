// A lookup asks Crossplane for resources that the XR did not compose, which Crossplane calls required resources.
// A step returns its lookups with its result. Crossplane then calls it again with the answers, until the lookups
// stop changing. So a step must ask again in every call, and must do no harm while it has no answer.
import type { Document } from '../util/document.ts';
import { digest } from '../util/text.ts';
import type { Call } from './call.ts';
import type { Requirement } from './plan.ts';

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
  return call.required.get(lookup.name);
}

/** True only once Crossplane has answered that there is no such resource. */
export function foundNothing(call: Call, lookup: Lookup): boolean {
  return answerTo(call, lookup)?.length === 0;
}
