// Builds a release from git's history, with the packages that are installed now.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

export const RELEASES = { 'v0.1.0': '9ff6671', 'v0.2.0': '9f45708' } as const;
export type Release = keyof typeof RELEASES;
export const LAST_RELEASE: Release = 'v0.2.0';

const CACHE = join(ROOT, 'node_modules/.cache');
const BUNDLE = 'function.cjs';

const ENTRY = `
export { handle } from './src/protocol/handle.ts';
export { runStep } from './src/steps/run.ts';`;

function archive(commit: string): Buffer {
  try {
    const args = ['archive', commit, 'src', 'package/configuration'];
    return execFileSync('git', args, { cwd: ROOT, maxBuffer: Infinity, stdio: 'pipe' });
  } catch (cause) {
    const advice = 'In a shallow clone, run: git fetch --unshallow';
    throw new Error(`This test runs a release, and git cannot find its commit ${commit}. ${advice}`, {
      cause,
    });
  }
}

/** The folder with the release's files, and the bundle of its function. */
export function buildRelease(release: Release): { folder: string; bundle: string } {
  const folder = join(CACHE, `release-${RELEASES[release]}`);
  const bundle = join(folder, BUNDLE);
  if (existsSync(bundle)) return { folder, bundle };

  // Several test processes may build at once, so each has its own folder, and the first to finish wins.
  mkdirSync(CACHE, { recursive: true });
  const work = mkdtempSync(`${folder}-`);
  try {
    execFileSync('tar', ['-x', '-C', work], { input: archive(RELEASES[release]) });
    createRequire(import.meta.url)('esbuild').buildSync({
      stdin: { contents: ENTRY, resolveDir: work },
      bundle: true,
      platform: 'node',
      format: 'cjs',
      logLevel: 'error',
      outfile: join(work, BUNDLE),
    });
    renameSync(work, folder);
  } catch (error) {
    rmSync(work, { recursive: true, force: true });
    if (!existsSync(bundle)) throw error;
  }
  return { folder, bundle };
}
