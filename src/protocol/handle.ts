// Turns a request's bytes into a Call, runs the step, and turns its Plan into the response's bytes.
//
// The SDK's codec would decode the whole request, most of which no step reads, and it fails on deeply nested
// CRDs. So this folder decodes a value only when a step asks for it, and copies earlier steps' bytes as they are.
import { fatalPlan } from '../function/plan.ts';
import { runStep, type Outcome } from '../steps/run.ts';
import { LimitExceeded, MalformedRequest } from './errors.ts';
import { REQUEST, REQUEST_META } from './fields.ts';
import { Message } from './message.ts';
import { readCall } from './read-request.ts';
import { Reader } from './reader.ts';
import { writeResponse } from './write-response.ts';

export interface Handled extends Outcome {
  /** The encoded RunFunctionResponse. */
  readonly bytes: Buffer;
  /** What a step threw. Its message may quote the request. */
  readonly defect?: Error;
}

const DEFECT =
  'function-serving-stack hit an internal error, so nothing was changed. Its log says where; please report it.';

/**
 * Answers one encoded RunFunctionRequest, or throws MalformedRequest. Any other failure becomes a Fatal
 * result, on which Crossplane applies and deletes nothing.
 */
export function handle(bytes: Buffer, now: number, run = runStep): Handled {
  const reader = new Reader(bytes);
  let request: Message | undefined;
  let tag = '';
  let step = 'Unknown';
  try {
    request = new Message(reader, bytes.length);
    tag = request.message(REQUEST.meta).string(REQUEST_META.tag);
    const outcome = run(readCall(request, now));
    // A plan that was made from part of a request could drop resources, so a failed read always wins.
    if (reader.failure) throw reader.failure;
    step = outcome.step;
    return { step, plan: outcome.plan, bytes: writeResponse(tag, outcome.plan, request) };
  } catch (thrown) {
    const error = reader.failure ?? thrown;
    if (error instanceof MalformedRequest) throw error;
    if (error instanceof LimitExceeded) return { step, ...fatal(error.name, error.message, tag, request) };
    const defect = error instanceof Error ? error : new Error('A step threw a value that is not an Error.');
    return { step, defect, ...fatal('InternalError', DEFECT, tag, request) };
  }
}

function fatal(reason: string, message: string, tag: string, request?: Message): Omit<Handled, 'step'> {
  // With no TTL, Crossplane does not cache this answer, so a mended function is asked again at once.
  const plan = fatalPlan(reason, message, 0);
  try {
    return { plan, bytes: writeResponse(tag, plan, request) };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    // Passing on what earlier steps want would also pass a limit. Crossplane ignores it after a Fatal result.
    return { plan, bytes: writeResponse(tag, plan) };
  }
}
