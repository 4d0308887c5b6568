import { format } from 'node:util';
import { setLogger } from '@grpc/grpc-js';
import { destination, pino, stdTimeFunctions, type Logger } from 'pino';

export type { Logger };

/** Logs one JSON object a line to standard error. Writes are synchronous, so no line is lost on exit. */
export function createLogger(debug: boolean): Logger {
  const log = pino(
    {
      level: debug ? 'debug' : 'info',
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    destination({ fd: process.stderr.fd, sync: true }),
  );
  // Otherwise grpc-js would write its own messages as plain text among the JSON lines.
  setLogger({
    error: (...parts: unknown[]) => {
      log.warn({ source: 'grpc' }, format(...parts));
    },
  });
  return log;
}

/** An error's type and stack, for the log. Its message is left out, because it may quote a secret. */
export function withoutContent(error: Error): { type: string; stack: string[] } {
  const frames = (error.stack ?? '').replace(`: ${error.message}`, '').split('\n').slice(1);
  return {
    type: error.name,
    stack: frames.filter((line) => line.startsWith('    at ')).map((line) => line.trim()),
  };
}
