// Builds and pushes our packages, as docs/install.md says.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { LAST_RELEASE, RELEASES } from '../../model/release-build.ts';
import { cacheFile, projectFile } from '../system/tools.ts';
import type { Registry } from './registry.ts';

const run = promisify(execFile);

export interface Build {
  checkout: string;
  image: string;
}

/** The planes of one run share an image, so that it is built once. */
async function buildImage(name: string, checkout: string, ...flags: string[]): Promise<Build> {
  const dir = join(process.env.PLANE_ROOT!, 'state/images');
  mkdirSync(dir, { recursive: true });
  const image = join(dir, `${name}.tar`);
  const script = projectFile('testkit/plane/install/build-image.sh');
  await run(script, [cacheFile('node-24'), checkout, image, ...flags]);
  return { checkout, image };
}

export const buildToday = () => buildImage('today', projectFile(''));

/** The checkout of a release, which tools/release.sh has built. */
export function releaseCheckout(release = LAST_RELEASE): string {
  const commit = RELEASES[release];
  const checkout = cacheFile(`release-${commit}/app`);
  if (existsSync(join(checkout, 'dist/main.js'))) return checkout;
  throw new Error(
    `${release} is not built. Run testkit/plane/tools/release.sh ${commit}, which says why not.`,
  );
}

/** The last release's bundle exists already, so it takes the place of the Dockerfile's build stage. */
export async function buildRelease(): Promise<Build> {
  const checkout = releaseCheckout();
  return buildImage('release', checkout, `--build-context=build=${dirname(checkout)}/`);
}

/** The variables of a user who has the tools on PATH, and is logged in to the registry. */
export const userEnvironment = (registry: Registry) => ({
  ...process.env,
  PATH: [cacheFile('bin'), process.env.PATH].join(delimiter),
  DOCKER_CONFIG: registry.dockerConfig,
});

/** Runs the checkout's own `npm run package`, and returns what it printed. */
export async function push({ checkout, image }: Build, registry: Registry, tag: string, out: string) {
  const flags = [`--repository=${registry.repository}`, `--tag=${tag}`, `--image=${image}`, `--out=${out}`];
  const options = { cwd: checkout, env: userEnvironment(registry) };
  return (await run('npm', ['run', 'package', '--', ...flags, '--push'], options)).stdout;
}
