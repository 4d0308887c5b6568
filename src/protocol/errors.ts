import { LIMITS } from '../util/limits.ts';

// No message here quotes the request, because it may hold secrets.

/** The bytes are not a RunFunctionRequest. */
export class MalformedRequest extends Error {
  override readonly name = 'MalformedRequest';

  constructor(problem: string) {
    super(`The request is not a valid RunFunctionRequest: ${problem}.`);
  }
}

/** The request is well formed, but it or its answer is over one of the LIMITS. */
export class LimitExceeded extends Error {
  override readonly name = 'LimitExceeded';
}

/** A Struct and a map entry will never gain a field, so one that we do not expect there is damage. */
export function strayField(): MalformedRequest {
  return new MalformedRequest('a Struct or a map entry has a stray field');
}

export function tooDeep(): LimitExceeded {
  return new LimitExceeded(
    `A resource nests maps and lists deeper than the limit of ${LIMITS.nestingDepth} levels.`,
  );
}

export function tooManyValues(): LimitExceeded {
  return new LimitExceeded(
    `The step would have to read more than the limit of ${LIMITS.decodedValues} values (decodedValues). ` +
      'Make the Input, the spec or the resources that it selects smaller.',
  );
}

export function tooLarge(): LimitExceeded {
  return new LimitExceeded(
    `The response would be larger than the limit of ${LIMITS.responseBytes} bytes, the most that Crossplane ` +
      'accepts. Compose fewer or smaller resources in this pipeline, or move large manifests into a Helm chart.',
  );
}
