// Starts the playground as a reader does, and knows of it only what it prints.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { projectFile } from '../../../testkit/plane/system/tools.ts';
import { PATIENCE } from '../fleet/expect.ts';

export type Playground = Awaited<ReturnType<typeof startPlayground>>;

export async function startPlayground() {
  // The playground's own logs go here too, so that they are kept or removed with this run's.
  const logs = join(process.env.PLANE_ROOT!, 'logs');
  mkdirSync(logs, { recursive: true });
  const log = (text: string) => appendFileSync(join(logs, 'playground.log'), text);
  const playground = spawn('npm', ['run', '--silent', 'playground'], {
    cwd: projectFile('.'),
    env: { ...process.env, PLANE_PREBUILT: '1', PLANE_KEEP_LOGS: '1', TMPDIR: logs },
  });
  const exit = once(playground, 'exit');
  let printed = '';
  await new Promise((resolve, reject) => {
    for (const stream of [playground.stdout, playground.stderr]) {
      stream.on('data', (text) => {
        log(text);
        if (/== Ready.*Logs are in/s.test((printed += text))) resolve(true);
      });
    }
    void exit.then(() => reject(new Error(`The playground ended:\n${printed}`)));
  });
  const [enter, ...commands] = printed.split('== Ready')[1].match(/(?<=^ {2}).+/gm)!;

  /** Runs a script in the playground's shell, up to its first failure. The output includes standard error. */
  async function run(script: string): Promise<{ status: number | null; output: string }> {
    // A block can hold several waits.
    const args = [String((2 * PATIENCE) / 1000), enter, '-eo', 'pipefail', '-c', `exec 2>&1\n${script}`];
    const started = new Date().toISOString();
    const child = spawn('timeout', args, { stdio: ['ignore', 'pipe', 'inherit'] });
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    const [status] = await once(child, 'close');
    log(`\n${started} to ${new Date().toISOString()}, status ${status}:\n${script}\n${output}`);
    return { status, output };
  }

  return {
    printed,
    /** Those that its last message suggests. */
    commands,
    run,
    /** Returns the output of a script that must succeed. */
    async shell(script: string): Promise<string> {
      const { status, output } = await run(script);
      if (status !== 0) throw new Error(`${script} ended with ${status}:\n${output}`);
      return output;
    },
    async stop(): Promise<void> {
      playground.kill();
      await exit;
    },
  };
}
