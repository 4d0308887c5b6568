import type { Call, Plan } from '../function/plan.ts';
import { runStep, type Outcome } from '../steps/run.ts';
import { LimitExceeded, MalformedRequest } from './errors.ts';
import { readRequest, type Request } from './read-request.ts';
import { EMPTY } from './span.ts';
import { writeResponse } from './write-response.ts';

export interface Handled extends Outcome {
  /** The encoded RunFunctionResponse. */
  readonly bytes: Buffer;
  /** What a step threw. Its message may quote the request. */
  readonly defect?: Error;
}

type Run = (call: Call) => Outcome;

const DEFECT =
  'function-serving-stack hit an internal error, so nothing was changed. Its log says where; please report it.';

/**
 * Answers one encoded RunFunctionRequest, or throws MalformedRequest. Any other failure becomes a Fatal
 * result, on which Crossplane applies and deletes nothing.
 */
export function handle(requestBytes: Buffer, now: number, run: Run = runStep): Handled {
  const request = readRequest(requestBytes, now);
  let step = 'Unknown';
  try {
    const outcome = runIntact(request, run);
    step = outcome.step;
    return { ...outcome, bytes: writeResponse(request.carried, outcome.plan) };
  } catch (error) {
    if (error instanceof MalformedRequest) throw error;
    if (error instanceof LimitExceeded) return refuse(request, step, fatal('LimitExceeded', error.message));
    const defect = error instanceof Error ? error : new Error('A step threw a value that is not an Error.');
    return { ...refuse(request, step, fatal('InternalError', DEFECT)), defect };
  }
}

/** A failed read outranks whatever the step made of it: a plan from half a request could drop resources. */
function runIntact(request: Request, run: Run): Outcome {
  try {
    return run(request.call);
  } finally {
    request.assertIntact();
  }
}

function refuse({ carried }: Request, step: string, plan: Plan): Handled {
  try {
    return { step, plan, bytes: writeResponse(carried, plan) };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    // What earlier steps want is too large by itself. Crossplane does not look at it after a Fatal result.
    return { step, plan, bytes: writeResponse({ ...carried, desired: EMPTY, context: undefined }, plan) };
  }
}

function fatal(reason: string, message: string): Plan {
  return {
    resources: new Map(),
    ready: true,
    status: [],
    conditions: [],
    events: [{ severity: 'Fatal', reason, message }],
    requirements: new Map(),
    // Never cached, so that a fixed function is asked again at once.
    ttlSeconds: 0,
  };
}
