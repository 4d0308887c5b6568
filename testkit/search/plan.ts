// Asks `function-serving-stack plan` about a World, and compares its answer with what the World then deletes.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeReport, type PlanOptions, type Report } from '../../src/cli/plan/report.ts';
import { numberDocuments } from '../../src/yaml/documents.ts';
import type { World } from '../model/index.ts';
import { ROOT } from '../model/release-build.ts';
import type { Change } from '../model/workload.ts';

const asFile = (file: string, manifests: any[]) =>
  manifests.map((manifest, index) => ({ file, document: index + 1, manifest }));

export const SHIPPED: any[] = ['xrds', 'compositions']
  .map((name) => join(ROOT, 'package/configuration', name))
  .flatMap((folder) => readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8')))
  .flatMap((text) => (numberDocuments(text) as any).value.map(({ manifest }: any) => manifest));

/** A shipped Composition with another Input. */
export function compositionWith(name: string, input: object): object {
  const shipped = SHIPPED.find(({ metadata }) => metadata.name === name);
  return { ...shipped, spec: { ...shipped.spec, pipeline: [{ ...shipped.spec.pipeline[0], input }] } };
}

/** What `kubectl get` would print now. */
export const liveIn = (world: World): any[] =>
  world.store.filter(({ kind }) => kind !== 'Secret').map((object) => ({ ...object }));

/** `files` has each file's documents by its name. */
export function planOf(files: Record<string, any[]>, options: Partial<PlanOptions> = {}) {
  const manifests = Object.entries(files).flatMap(([file, documents]) => asFile(file, documents));
  const defaults = {
    delete: [],
    prune: false,
    namespace: 'default',
    now: Date.parse('2030-01-01T00:00:00Z'),
  };
  return makeReport(manifests, { shipped: asFile('shipped', SHIPPED), ...defaults, ...options });
}

/**
 * What a plan would delete from the workload clusters, such as `Gateway envoy of east (gateway)`. A namespace is left
 * out, as the model drops the stray one of a cluster-scoped manifest. The XR and the key say which object is meant.
 */
export function plannedDeletions({ xrs }: Report): string[] {
  const lines = xrs.flatMap((xr) =>
    xr.changes
      .filter(({ action, cluster }) => action === 'delete' && cluster !== undefined)
      .map(
        ({ kind, name, key }) =>
          `${kind.replace('Helm release', 'HelmRelease')} ${name} of ${xr.name} (${key})`,
      ),
  );
  return lines.sort();
}

/** The same, from the changes on the workload clusters. */
export function actualDeletions(changes: Change[]): string[] {
  const outermost = (xr: any): string => (xr.composer ? outermost(xr.composer) : xr.name);
  return changes
    .filter(({ action, by }) => action === 'delete' && by)
    .map(({ before, by }) => `${before.kind} ${before.metadata.name} of ${outermost(by!.xr)} (${by!.key})`)
    .sort();
}
