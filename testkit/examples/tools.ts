import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { binary } from '../plane/system/tools.ts';

/** The path of an installed program. `target` is what install.sh calls it. */
export function tool(name: string, target = name): string {
  if (existsSync(binary(name))) return binary(name);
  throw new Error(`${name} is not installed. Run: testkit/plane/tools/install.sh ${target}`);
}

/** Resolves to standard output. It does not block, so servers in this process go on answering. */
export async function run(program: string, args: string[], cwd?: string): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd, maxBuffer: 64 * 1024 * 1024 })).stdout;
}
