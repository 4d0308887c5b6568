import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { BinaryReader } from '@bufbuild/protobuf/wire';
import {
  FunctionRunnerServiceService,
  RunFunctionRequest,
  RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import { Client, credentials, type ChannelCredentials } from '@grpc/grpc-js';

export const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));
export const RUN_FUNCTION = FunctionRunnerServiceService.runFunction.path;

export interface Options {
  /** The bundle to run. */
  main?: string;
  env?: NodeJS.ProcessEnv;
  nodeArgs?: string[];
  /** What `call` connects with. */
  credentials?: ChannelCredentials;
  /** The process is killed after this many milliseconds. */
  timeout?: number;
}

export type LogLine = Record<string, any>;
export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** Takes a request in protobuf's JSON form: enums by name or number, bytes in base64. */
export function encodeRequest(request: object): Buffer {
  return Buffer.from(RunFunctionRequest.encode(RunFunctionRequest.fromJSON(request)).finish());
}

export function decodeResponse(bytes: Uint8Array): RunFunctionResponse {
  // Starts the SDK's depth counter low, or it would refuse a real CRD.
  return RunFunctionResponse.decode(Object.assign(new BinaryReader(bytes), { __tsProtoDecodeDepth: -1000 }));
}

/** Runs the built function on loopback, without waiting for it to serve. */
export function launch(args: string[], options: Options = {}) {
  const loopback = ['--address', '127.0.0.1:0', '--metrics-address', '127.0.0.1:0'];
  const child = spawn(
    process.execPath,
    [...(options.nodeArgs ?? []), options.main ?? MAIN, ...loopback, ...args],
    {
      env: { ...process.env, TLS_SERVER_CERTS_DIR: undefined, ...options.env },
      stdio: ['ignore', 'ignore', 'pipe'],
      timeout: options.timeout,
      killSignal: 'SIGKILL',
    },
  );
  /** A line that is not JSON appears as `{ text }`. */
  const logs: LogLine[] = [];
  const lines = new EventEmitter();
  createInterface(child.stderr).on('line', (text) => {
    logs.push(text.startsWith('{"') ? JSON.parse(text) : { text });
    lines.emit('line');
  });
  const exited: Promise<number | null> = once(child, 'close').then(([code]) => code);

  /** The first line with this message, among those after the first `skip` lines. */
  async function logged(msg: string, skip = 0): Promise<LogLine> {
    for (let running = true; ;) {
      const line = logs.slice(skip).find((entry) => entry.msg === msg);
      if (line) return line;
      if (!running) throw new Error(`The server exited without logging "${msg}": ${JSON.stringify(logs)}`);
      running = await Promise.race([once(lines, 'line').then(() => true), exited.then(() => false)]);
    }
  }

  return { child, logs, logged, exited };
}

/** A client on a connection of its own. */
export function connect(address: string, channel?: ChannelCredentials) {
  const client = new Client(address, channel ?? credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
    'grpc.use_local_subchannel_pool': 1,
    ...(channel && { 'grpc.ssl_target_name_override': 'localhost' }),
  });
  const same = (bytes: Buffer) => bytes;
  const callBytes = (request: Buffer, path: string = RUN_FUNCTION) =>
    new Promise<Buffer>((resolve, reject) => {
      client.makeUnaryRequest(path, same, same, request, (error, bytes) =>
        bytes ? resolve(bytes) : reject(error),
      );
    });
  const call = async (request: object) => decodeResponse(await callBytes(encodeRequest(request)));
  return { client, call, callBytes };
}

/** Runs the built function on free loopback ports, and resolves once it serves. */
export async function startServer(args: string[] = ['--insecure'], options: Options = {}) {
  const server = launch(args, options);
  const { address, metricsAddress } = await server.logged('Serving');
  const connection = connect(address, options.credentials);
  return {
    ...server,
    ...connection,
    address: String(address),
    metricsAddress: String(metricsAddress),
    /** Sends SIGTERM, and resolves to the exit code. */
    stop(): Promise<number | null> {
      connection.client.close();
      server.child.kill('SIGTERM');
      return server.exited;
    },
  };
}
