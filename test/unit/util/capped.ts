import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const HEAP_MB = 160;
const KILL_AFTER_MS = 50_000;

/** Runs a script that reads JSON and prints JSON. Throws if it runs out of memory or time. */
export function runCapped(script: URL, input: unknown): any {
  const output = execFileSync(
    process.execPath,
    [`--max-old-space-size=${HEAP_MB}`, '--import=tsx', fileURLToPath(script)],
    { input: JSON.stringify(input), encoding: 'utf8', timeout: KILL_AFTER_MS, killSignal: 'SIGKILL' },
  );
  return JSON.parse(output);
}
