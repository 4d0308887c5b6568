import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from '../../testkit/examples/tools.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';
import { CLUSTER_RESOURCES, serveOneRequest } from './processes.ts';

const checkout = projectFile('');

const SOURCES = {
  'npm pack': async (dir: string) => {
    const output = await run('npm', ['pack', '--silent', `--pack-destination=${dir}`], checkout);
    return join(dir, output.trim().split('\n').at(-1)!);
  },
  // This installs the last commit, not the working tree.
  'a git URL': async () => `git+${pathToFileURL(checkout).href}`,
};

test.each(Object.entries(SOURCES))(
  'installed from %s outside the checkout, the bin serves a request with no other package',
  async (_, source) => {
    const dir = mkdtempSync(join(tmpdir(), 'install-'));
    try {
      writeFileSync(join(dir, 'package.json'), '{ "private": true }');
      await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', await source(dir)], dir);
      const installed = readdirSync(join(dir, 'node_modules')).filter((name) => !name.startsWith('.'));
      expect(installed).toEqual(['function-serving-stack']);
      const bin = join(dir, 'node_modules/.bin/function-serving-stack');
      expect((await serveOneRequest([bin], { cwd: dir })).composed).toEqual(CLUSTER_RESOURCES);
    } finally {
      rmSync(dir, { recursive: true });
    }
  },
  600_000,
);
