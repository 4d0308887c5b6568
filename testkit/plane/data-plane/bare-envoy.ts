// One Envoy on loopback with a static configuration, for tests that need no control plane.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isListening } from '../system/ports.ts';
import { binary } from '../system/tools.ts';

/** `name` is that of a program from install.sh. This returns once Envoy listens on `port`. */
export async function startEnvoy(name: string, bootstrap: object, port: number) {
  const dir = mkdtempSync(join(tmpdir(), 'envoy-'));
  const config = join(dir, 'envoy.json');
  writeFileSync(config, JSON.stringify(bootstrap));
  const args = ['-c', config, '--concurrency', '1', '--disable-hot-restart', '--log-level', 'error'];
  const child = spawn(binary(name), args, { stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  await once(child, 'spawn');
  const exited = once(child, 'close');

  while (!(await isListening(port))) {
    if (child.exitCode !== null || child.signalCode !== null)
      throw new Error(`${name} did not start: ${log}`);
    await sleep(50);
  }
  return {
    /** Only errors are logged, such as a script's. */
    log: () => log,
    async stop() {
      child.kill('SIGKILL');
      await exited;
      rmSync(dir, { recursive: true });
    },
  };
}
