// A container's startup and readiness probes.
import { get } from 'node:http';
import { connect } from 'node:net';
import { credentials, makeClientConstructor } from '@grpc/grpc-js';
import { service as health } from 'grpc-health-check';

/** Far above a probe's own timeout, as a busy machine must not make a pod unready. */
const TIMEOUT = 30_000;

const HealthClient = makeClientConstructor(health, 'Health');

/** Returns a check of whether the container is ready. Its readiness probe counts only once its startup probe has passed. */
export function probesOf({ startupProbe, readinessProbe, ports = [] }: any, host: string) {
  let hasStarted = false;
  return async (): Promise<boolean> => {
    hasStarted ||= await passes(startupProbe, ports, host);
    return hasStarted && passes(readinessProbe, ports, host);
  };
}

/** Runs a probe once. One that is not there passes. */
function passes(probe: any, ports: any[], host: string): Promise<boolean> {
  const { httpGet, grpc, tcpSocket, exec } = probe ?? {};
  const numberOf = (port: number | string) =>
    ports.find(({ name }: any) => name === port)?.containerPort ?? port;
  return new Promise((resolve) => {
    if (exec) throw new Error('The plane runs no exec probes.');
    if (httpGet) {
      const options = { host, port: numberOf(httpGet.port), path: httpGet.path, agent: false };
      get({ ...options, signal: AbortSignal.timeout(TIMEOUT) }, (response) =>
        resolve(response.resume().statusCode! < 400),
      ).on('error', () => resolve(false));
    } else if (grpc) {
      const options = { 'grpc.enable_http_proxy': 0, 'grpc.use_local_subchannel_pool': 1 };
      const client = new HealthClient(`${host}:${grpc.port}`, credentials.createInsecure(), options);
      client.check(
        { service: grpc.service },
        { deadline: Date.now() + TIMEOUT },
        (_: unknown, answer: any) => {
          client.close();
          resolve(answer?.status === 'SERVING');
        },
      );
    } else if (tcpSocket) {
      const socket = connect(numberOf(tcpSocket.port), host, () => resolve(Boolean(socket.destroy())));
      socket.on('error', () => resolve(false));
    } else resolve(true);
  });
}
