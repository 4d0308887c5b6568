import { join } from 'node:path';
import { type PlaneOptions, startPlane } from '../plane.ts';
import { openGuide } from './guide.ts';
import { playKubelet } from './kubelet.ts';
import { type Build, push } from './packages.ts';
import { startRegistry } from './registry.ts';

export { buildRelease, buildToday } from './packages.ts';

export type PackagePlane = Awaited<ReturnType<typeof startPackagePlane>>;

/** A plane with nothing of ours on it, and all that Crossplane's package manager needs to install it. */
export async function startPackagePlane(options: PlaneOptions) {
  const plane = await startPlane({ ...options, bare: true });
  try {
    const registry = await startRegistry(plane.site);
    return {
      ...plane,
      registry,
      kubelet: await playKubelet(plane),
      guide: openGuide(plane, registry),
      push: (build: Build, tag: string) => push(build, registry, tag, join(plane.site.stateDir, tag)),
    };
  } catch (error) {
    await plane.stop();
    throw error;
  }
}
