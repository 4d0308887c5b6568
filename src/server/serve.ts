// Starts the gRPC server with its health, reflection and metrics, and shuts it down gracefully.
// A connection goes from tls.ts through connections.ts to grpc-js, and each call to run-function.ts.
import { once } from 'node:events';
import { createServer, type Server as Listener } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Server } from '@grpc/grpc-js';
import { HealthImplementation } from 'grpc-health-check';
import { messageOf } from '../util/error.ts';
import { LIMITS } from '../util/limits.ts';
import { Connections } from './connections.ts';
import { listen } from './listen.ts';
import { createLogger, type Logger } from './log.ts';
import { Metrics } from './metrics.ts';
import type { ServerOptions } from './options.ts';
import { addReflection } from './reflection.ts';
import { refusalReporter } from './refusals.ts';
import { addFunctionRunner } from './run-function.ts';
import { FUNCTION_RUNNER } from './services.ts';
import { createTlsServer } from './tls.ts';

/** The services that the health check knows. The empty name means the server as a whole. */
const HEALTH_NAMES = ['', `${FUNCTION_RUNNER.package}.${FUNCTION_RUNNER.service}`];

/** Serves until SIGTERM or SIGINT. Resolves to the exit code. */
export async function serve(options: ServerOptions, version: string): Promise<number> {
  const stopped = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  const log = createLogger(options.debug);
  const metrics = new Metrics();
  const health = new HealthImplementation(Object.fromEntries(HEALTH_NAMES.map((name) => [name, 'SERVING'])));
  const server = new Server({
    'grpc.max_receive_message_length': options.maxRequestBytes,
    // Calls are answered one at a time. Accepting more at once would only keep more requests in memory.
    'grpc.max_concurrent_streams': LIMITS.openCalls,
    // Channelz would record statistics on every call, and we do not serve them.
    'grpc.enable_channelz': 0,
  });
  addFunctionRunner(server, log, metrics);
  addReflection(server);
  health.addToServer(server);
  const connections = new Connections(server);

  let listener: Listener;
  try {
    const { transport } = options;
    const insecure = transport === 'insecure';
    listener = insecure
      ? createServer(connections.accept)
      : await createTlsServer(transport.certsDir, connections.accept, refusalReporter(log, metrics), log);
    const metricsAddress = options.metricsAddress && (await metrics.listen(options.metricsAddress));
    const address = await listen(listener, options.address);
    listener.on('error', (error) => {
      log.warn({ problem: error.message }, 'Cannot accept a connection');
    });
    log.info({ address, metricsAddress, insecure, version }, 'Serving');
  } catch (error) {
    log.error({ problem: messageOf(error) }, 'Cannot start');
    return 1;
  }

  await stopped;
  for (const name of HEALTH_NAMES) health.setStatus(name, 'NOT_SERVING');
  listener.close();
  await drain(connections, options.shutdownSeconds, log);
  return 0;
}

async function drain(connections: Connections, seconds: number, log: Logger): Promise<void> {
  const drained = connections.drain().then(() => true);
  log.info({ seconds }, 'Draining');
  if (await Promise.race([drained, sleep(seconds * 1000, false)])) log.info('Stopped');
  else log.warn('Stopped with calls still open');
}
