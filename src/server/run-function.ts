import { FunctionRunnerServiceService } from '@crossplane-org/function-sdk-typescript';
import { status, type sendUnaryData, type Server, type ServerUnaryCall } from '@grpc/grpc-js';
import { MalformedRequest } from '../protocol/errors.ts';
import { handle, type Handled } from '../protocol/handle.ts';
import { withoutContent, type Logger } from './log.ts';
import type { CallLabels, Metrics } from './metrics.ts';

type Reply = sendUnaryData<Buffer>;

/**
 * A request's bytes, until they are taken. Node keeps a finished call until the next full garbage collection.
 * If the call held on to its request, memory would fill up and force such collections far more often.
 */
class Request {
  constructor(private bytes: Buffer) {}

  take(): Buffer {
    const { bytes } = this;
    this.bytes = Buffer.alloc(0);
    return bytes;
  }
}

/** The SDK's method, with decoding and encoding left to src/protocol. */
const runFunction = {
  ...FunctionRunnerServiceService.runFunction,
  requestDeserialize: (bytes: Buffer): Request => new Request(bytes),
  responseSerialize: (bytes: Buffer): Buffer => bytes,
};

export function addFunctionRunner(server: Server, log: Logger, metrics: Metrics): void {
  server.addService(
    { runFunction },
    {
      runFunction(call: ServerUnaryCall<Request, Buffer>, reply: Reply): void {
        const request = call.request.take();
        const started = performance.now();
        const labels = call.cancelled ? unanswered('cancelled') : answer(request, reply, log);
        const seconds = (performance.now() - started) / 1000;
        metrics.record(labels, seconds);
        log.debug({ ...labels, seconds, requestBytes: request.length }, 'Handled a call');
      },
    },
  );
}

/** Replies to one call, and returns its labels for the metrics. */
function answer(request: Buffer, reply: Reply, log: Logger): CallLabels {
  try {
    const handled = handle(request, Date.now());
    if (handled.defect) log.error({ error: withoutContent(handled.defect) }, 'A step failed');
    reply(null, handled.bytes);
    return labelsOf(handled);
  } catch (error) {
    if (error instanceof MalformedRequest) {
      reply({ code: status.INVALID_ARGUMENT, details: error.message });
      return unanswered('malformed');
    }
    log.error({ error: error instanceof Error ? withoutContent(error) : undefined }, 'A call failed');
    reply({ code: status.INTERNAL, details: 'The function could not write a response.' });
    return unanswered('error');
  }
}

function labelsOf({ step, plan, defect }: Handled): CallLabels {
  const fatal = plan.events.find((event) => event.severity === 'Fatal');
  const reason = (plan.conditions[0] ?? fatal)?.reason ?? 'None';
  if (defect) return { step, reason, outcome: 'error' };
  return { step, reason, outcome: fatal ? 'fatal' : 'success' };
}

function unanswered(outcome: CallLabels['outcome']): CallLabels {
  return { step: 'Unknown', reason: 'None', outcome };
}
