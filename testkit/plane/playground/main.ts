// The playground's outer half. It stays in the user's network namespace, where kubectl runs, and
// relays three loopback ports to the Unix sockets that inside.ts serves.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { forward } from '../system/forward.js';
import { projectFile } from '../system/tools.ts';

const dir = mkdtempSync(join(tmpdir(), 'serving-stack-playground-'));
process.on('exit', () => rmSync(dir, { recursive: true, force: true }));

async function expose(name: string): Promise<string> {
  const server = forward(0, join(dir, `${name}.sock`));
  await once(server, 'listening');
  return String((server.address() as AddressInfo).port);
}

const ports = [await expose('control'), await expose('workload'), await expose('gateway')];
const inside = [process.execPath, '--import=tsx', projectFile('testkit/plane/playground/inside.ts')];
const runner = spawn(
  'setpriv',
  ['--pdeathsig', 'TERM', projectFile('testkit/plane/run.sh'), ...inside, dir, ...ports],
  {
    stdio: 'inherit',
  },
);

let interrupted = false;
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => {
    interrupted = true;
    runner.kill();
  });
}
runner.on('exit', (code) => process.exit(interrupted ? 0 : (code ?? 1)));
