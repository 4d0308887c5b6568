import { existsSync, readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { readManifests, shippedConfiguration } from '../plane/configuration.ts';
import { projectFile } from '../plane/system/tools.ts';

/** Every folder but those that hold the manifests of a docs page. */
export const EXAMPLES = readdirSync(projectFile('examples'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !['operations', 'tutorial'].includes(entry.name))
  .map(({ name }) => name);

/** `example` is a name in examples/, or the absolute path of any other folder. */
const pathOf = (example: string, file: string) => join(isAbsolute(example) ? '' : 'examples', example, file);

export const exampleFile = (example: string, file: string) => projectFile(pathOf(example, file));

/** The path from the project's root of the example's own Composition, or else the shipped one that Crossplane would pick for its XR. */
export function compositionOf(example: string): string {
  const own = pathOf(example, 'composition.yaml');
  if (existsSync(projectFile(own))) return own;
  const [xr] = readManifests(pathOf(example, 'xr.yaml'));
  const xrd = shippedConfiguration().find(({ spec }) => spec.names?.kind === xr.kind);
  const { name } = xr.spec.crossplane?.compositionRef ?? xrd?.spec.defaultCompositionRef ?? {};
  return `package/configuration/compositions/${name}.yaml`;
}

/** A state's `since` comes from the clock, so an expected.yaml has this time in its place. */
export const RENDERED_AT = '2024-01-01T00:00:00.000Z';
