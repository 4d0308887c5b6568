import { Ready } from '@crossplane-org/function-sdk-typescript';
import type { CallInput, DesiredSoFar } from '../function/call.ts';
import type { Document } from '../util/document.ts';
import { REQUEST, RESOURCE, RESOURCES, SCHEMA, STATE } from './fields.ts';
import type { Message } from './message.ts';

const READINESS = new Map<number, boolean>([
  [Ready.READY_TRUE, true],
  [Ready.READY_FALSE, false],
]);

/** Locates each resource, and decodes none. Credentials and connection details are never opened. */
export function readCall(request: Message, now: number): CallInput {
  const observed = request.message(REQUEST.observed);
  const desired = request.message(REQUEST.desired);
  const itemsOf = (resources: Message): Document[] => resources.list(RESOURCES.items, documentOf);
  return {
    input: request.document(REQUEST.input),
    composite: documentOf(observed.message(STATE.composite)),
    observed: observed.map(STATE.resources, documentOf),
    desired: {
      composite: earlierOf(desired.message(STATE.composite)),
      resources: desired.map(STATE.resources, earlierOf),
    },
    // extra_resources is the older name of required_resources.
    required: new Map([
      ...request.map(REQUEST.extraResources, itemsOf),
      ...request.map(REQUEST.requiredResources, itemsOf),
    ]),
    schemas: request.map(REQUEST.requiredSchemas, (schema) => schema.document(SCHEMA.openapiV3)),
    now,
  };
}

function documentOf(resource: Message): Document {
  return resource.document(RESOURCE.resource);
}

function earlierOf(resource: Message): DesiredSoFar {
  return { document: documentOf(resource), ready: READINESS.get(resource.integer(RESOURCE.ready)) };
}
