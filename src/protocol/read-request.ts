import { Ready } from '@crossplane-org/function-sdk-typescript';
import type { Call, Earlier } from '../function/plan.ts';
import type { Document } from '../util/document.ts';
import { REQUEST, REQUEST_META, RESOURCE, RESOURCES, STATE } from './fields.ts';
import { integer, mapOf, optional, repeated, singular } from './read-message.ts';
import { StructReader } from './read-struct.ts';
import { spanOf, textOf, type Span } from './span.ts';

export interface Request {
  readonly call: Call;
  readonly carried: Carried;
  /** Throws what any read of the call's documents threw, even if the reader caught it and went on. */
  readonly assertIntact: () => void;
}

/** What goes from the request into the response, unread. */
export interface Carried {
  readonly tag: string;
  readonly desired: Span;
  readonly context: Span | undefined;
}

const READINESS = new Map<number, boolean>([
  [Ready.READY_TRUE, true],
  [Ready.READY_FALSE, false],
]);

/** Finds where each resource is, and decodes none. Credentials and connection details are never opened. */
export function readRequest(bytes: Buffer, now: number): Request {
  const reader = new StructReader();
  let failure: { readonly error: unknown } | undefined;

  const documentOf = (struct: Span): Document => ({
    get(...path) {
      try {
        return reader.read(struct, path);
      } catch (error) {
        failure ??= { error };
        throw error;
      }
    },
  });
  const resourceOf = (resource: Span): Document => documentOf(singular(resource, RESOURCE.resource));
  const answerOf = (answer: Span): Document[] => repeated(answer, RESOURCES.items).map(resourceOf);
  const earlierOf = (resource: Span): Earlier => ({
    document: resourceOf(resource),
    ready: READINESS.get(integer(resource, RESOURCE.ready)),
  });

  const request = spanOf(bytes);
  const observed = singular(request, REQUEST.observed);
  const desired = singular(request, REQUEST.desired);
  return {
    call: {
      input: documentOf(singular(request, REQUEST.input)),
      composite: resourceOf(singular(observed, STATE.composite)),
      observed: mapOf(observed, STATE.resources, resourceOf),
      earlier: {
        composite: earlierOf(singular(desired, STATE.composite)),
        resources: mapOf(desired, STATE.resources, earlierOf),
      },
      required: new Map([
        ...mapOf(request, REQUEST.extraResources, answerOf),
        ...mapOf(request, REQUEST.requiredResources, answerOf),
      ]),
      now,
    },
    carried: {
      tag: textOf(singular(singular(request, REQUEST.meta), REQUEST_META.tag)),
      desired,
      context: optional(request, REQUEST.context),
    },
    assertIntact() {
      if (failure) throw failure.error;
    },
  };
}
