import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { eventually } from './eventually.ts';
import type { Client } from './kube/client.ts';
import type { KubeObject } from './kube/objects.ts';
import { projectFile } from './system/tools.ts';

/** The documents of a YAML file, by its path from the project's root. */
export const readManifests = (path: string): KubeObject[] =>
  parseAllDocuments(readFileSync(projectFile(path), 'utf8'))
    .map((document) => document.toJS())
    .filter(Boolean);

/** The XRDs and Compositions, as shipped. */
export function shippedConfiguration(): KubeObject[] {
  const root = 'package/configuration';
  return readdirSync(projectFile(root), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.yaml') && basename(file) !== 'crossplane.yaml')
    .flatMap((file) => readManifests(join(root, file)));
}

/** Applies manifests, and waits until the XRDs and Compositions among them can be used. */
export async function applyConfiguration(kube: Client, manifests: KubeObject[]): Promise<void> {
  for (const manifest of manifests) await kube.apply(manifest);
  for (const manifest of manifests) {
    if (manifest.kind === 'CompositeResourceDefinition') await kube.waitFor(manifest, 'Established', 120_000);
    if (manifest.kind !== 'Composition') continue;
    const revision = { apiVersion: manifest.apiVersion, kind: 'CompositionRevision' };
    const labels = `crossplane.io/composition-name=${manifest.metadata.name}`;
    const exists = async () => (await kube.list(revision, { labels })).length > 0;
    await eventually(exists, 120_000, `a revision of Composition ${manifest.metadata.name}`);
  }
}
