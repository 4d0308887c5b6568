import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { readManifests } from '../plane/configuration.ts';
import { projectFile } from '../plane/system/tools.ts';
import { startServer } from '../support/server.ts';
import { compositionOf, exampleFile } from './examples.ts';
import { startStandIns } from './stand-ins.ts';
import { run, tool } from './tools.ts';

/** examples/functions.yaml's Function, once for each server. */
function functionsAt(servers: { name: string; address: string }[]): string {
  const [template] = readManifests('examples/functions.yaml');
  const documents = servers.map(({ name, address }) => {
    const target = { 'render.crossplane.io/runtime-development-target': address };
    return { ...template, metadata: { name, annotations: { ...template.metadata.annotations, ...target } } };
  });
  return documents.map((document) => stringify(document)).join('---\n');
}

/** Starts the built function and the stand-ins on free loopback ports. */
export async function startRenderer() {
  const [cli, core] = [tool('crossplane'), tool('crossplane-core')];
  const servers = [{ ...(await startServer()), name: 'function-serving-stack' }, ...(await startStandIns())];
  const dir = mkdtempSync(join(tmpdir(), 'render-'));
  const functions = join(dir, 'functions.yaml');
  writeFileSync(functions, functionsAt(servers));

  return {
    /** What `crossplane render` prints. */
    render(example: string, flags: string[] = []): Promise<string> {
      const inputs = ['observed', 'required'].flatMap((name) => {
        const file = exampleFile(example, `${name}.yaml`);
        return existsSync(file) ? [`--${name}-resources=${file}`] : [];
      });
      const files = [exampleFile(example, 'xr.yaml'), projectFile(compositionOf(example)), functions];
      return run(cli, ['render', ...files, ...inputs, `--crossplane-binary=${core}`, ...flags]);
    },
    async stop(): Promise<void> {
      await Promise.all(servers.map((server) => server.stop()));
      rmSync(dir, { recursive: true });
    },
  };
}
