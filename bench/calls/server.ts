// A function's process, and what it costs. Linux only: the figures come from /proc.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createConnection, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, MAIN } from '../../testkit/support/server.ts';

const MS_PER_TICK = 10;

// A signal would skip the handlers that end the servers.
process.on('SIGTERM', () => process.exit(1));

export type Command = (address: string) => string[];
export type Running = Awaited<ReturnType<typeof start>>;

const dockerfile = readFileSync(new URL('../../Dockerfile', import.meta.url), 'utf8');
const entrypoint: string[] = JSON.parse(/^ENTRYPOINT (.+)$/m.exec(dockerfile)![1]!);
const environment = /^ENV (.+)$/m.exec(dockerfile)![1]!.split(' ');

/** With the environment and the flags that the image gives Node. */
export const ours: Command = (address) => [
  ...['env', ...environment, process.execPath, ...entrypoint.slice(1, -1), MAIN, '--insecure'],
  ...['--address', address, '--metrics-address', '127.0.0.1:0'],
];

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}

function isOpen(port: number): Promise<boolean> {
  const socket = createConnection(port, '127.0.0.1');
  return once(socket, 'connect').then(
    () => Boolean(socket.destroy()),
    () => false,
  );
}

/** Resolves once the function has answered `request`. */
export async function start(command: Command, request: Buffer) {
  const port = await freePort();
  const [program, ...args] = command(`127.0.0.1:${port}`);
  const started = performance.now();
  const env = { ...process.env, NODE_OPTIONS: undefined };
  const child = spawn(program!, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const exited = once(child, 'close');
  while (!(await isOpen(port))) {
    if (child.exitCode !== null) throw new Error(`${program} exited: ${log}`);
    await sleep(5);
  }
  const { client, callBytes } = connect(`127.0.0.1:${port}`);
  await callBytes(request);
  const proc = (file: string) => readFileSync(`/proc/${child.pid}/${file}`, 'utf8');
  const megabytes = (field: string) => (parseInt(proc('status').split(`${field}:`)[1]!) * 1024) / 1e6;

  return {
    coldStartMs: performance.now() - started,
    call: (bytes: Buffer) => callBytes(bytes),
    /** User and system time of all its threads. Unlike the clock, it does not count a wait for a core. */
    cpuMs(): number {
      const [user, system] = proc('stat').split(') ')[1]!.split(' ').slice(11, 13);
      return (Number(user) + Number(system)) * MS_PER_TICK;
    },
    memoryMb: () => megabytes('VmRSS'),
    peakMemoryMb: () => megabytes('VmHWM'),
    async stop(): Promise<void> {
      client.close();
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}
