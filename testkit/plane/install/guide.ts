// Runs the commands of the docs themselves, so that a test fails when a page goes wrong.
import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parseAllDocuments } from 'yaml';
import { blocksOf } from '../../docs/blocks.ts';
import type { KubeObject } from '../kube/objects.ts';
import type { Plane } from '../plane.ts';
import { projectFile } from '../system/tools.ts';
import { userEnvironment } from './packages.ts';
import type { Registry } from './registry.ts';

/** The code blocks of one language in a section, such as `install.md#Private registries`. */
export function blocks(section: string, language: string): string[] {
  const [page, heading] = section.split('#');
  const found = blocksOf(`docs/${page}`).filter(
    (each) => each.heading === heading && each.language === language,
  );
  if (found.length === 0) throw new Error(`docs/${page} has no ${language} block under "${heading}".`);
  return found.map(({ code }) => code);
}

/** A user at a terminal, whose registry is this one and not the docs' ghcr.io/acme. */
export function openGuide(plane: Plane, registry: Registry) {
  const home = join(plane.site.stateDir, 'user');
  mkdirSync(home);
  symlinkSync(projectFile('examples'), join(home, 'examples'));
  symlinkSync(registry.dockerConfig, join(home, '.docker'));
  const env = { ...userEnvironment(registry), HOME: home, KUBECONFIG: plane.kubeconfigFile('harness') };
  const localized = (section: string, language: string) =>
    blocks(section, language).map((code) => code.replaceAll('ghcr.io/acme', registry.repository));
  const shell = async (script: string) =>
    (await promisify(execFile)('bash', ['-ec', script], { cwd: home, env })).stdout;

  return {
    shell,
    /** Puts a file into the user's folder. */
    write: (file: string, content: string) => writeFileSync(join(home, file), content),
    manifests: (section: string): KubeObject[] =>
      localized(section, 'yaml').flatMap((code) => parseAllDocuments(code).map((each) => each.toJS())),
    /** Runs a section's commands, but for downloads and watches, which could not end here. */
    run: (section: string) =>
      shell(
        localized(section, 'sh')
          .join('')
          .replace(/^(curl .*|.* --watch)$/gm, ''),
      ),
  };
}
