// Runs the XRs and the providers in turn, until nothing more would ever happen.
import { ENVOY_CONTROLLER } from '../../function/names.ts';
import { asList, asText } from '../../util/json.ts';
import { ok, type Result } from '../../util/result.ts';
import type { Compositions } from './compositions.ts';
import type { ControlPlane } from './control-plane.ts';
import type { Files } from './files.ts';
import type { Providers } from './providers.ts';
import { type Pass, reconcile } from './reconcile.ts';
import type { Stored } from './stored.ts';

/** Longer than any hold, drain or pause. */
const LONG_WAIT_MILLISECONDS = 366 * 24 * 3600 * 1000;
/** Enough for the largest stack to be removed in stages. */
const MAX_ROUNDS = 10_000;

export interface Simulation {
  readonly files: Files;
  readonly compositions: Compositions;
  readonly plane: ControlPlane;
  readonly providers: Providers;
}

/** The last pass over each XR by its id, or else why it has no Composition. */
export type Passes = ReadonlyMap<string, Result<Pass>>;

/** The outermost of our XRs above a resource, or else the resource itself. Another function's XR may compose that one. */
export function rootOf({ compositions, plane }: Simulation, resource: Stored): Stored {
  const ancestors = plane.ancestorsOf(resource);
  const firstForeign = ancestors.findIndex((xr) => !compositions.isXr(xr));
  return (firstForeign < 0 ? ancestors : ancestors.slice(0, firstForeign)).at(-1) ?? resource;
}

export function isRoot(simulation: Simulation, resource: Stored): boolean {
  return simulation.compositions.isXr(resource) && rootOf(simulation, resource) === resource;
}

export function settle(simulation: Simulation, start: number): Passes {
  const { files, compositions, plane, providers } = simulation;
  const passes = new Map<string, Result<Pass>>();
  let now = start;

  /** All that a pass over an XR reads. If a pass wrote nothing, the XR is not run again until one of these changes. */
  const inputsOf = (xr: Stored): unknown[] => {
    const pass = passes.get(xr.id);
    const lookups = pass?.ok ? pass.value.requirements : [];
    return [now, xr, ...plane.composedBy(xr), ...lookups.flatMap((lookup) => plane.find(lookup))];
  };
  const lastQuietPass = new Map<string, readonly unknown[]>();

  /** An XR runs before those that it composes, so that they never act on a spec that is about to change. */
  const run = (xr: Stored): void => {
    if (!isSameList(lastQuietPass.get(xr.id), inputsOf(xr))) {
      const { writes } = plane;
      const composition = compositions.select(xr, files.live.get(xr.id)?.resource);
      passes.set(xr.id, composition.ok ? ok(reconcile(plane, xr, composition.value, now)) : composition);
      lastQuietPass.set(xr.id, plane.writes === writes ? inputsOf(xr) : []);
    }
    for (const each of plane.composedBy(xr)) if (compositions.isXr(each)) run(each);
  };

  const roots = plane.all().filter((each) => isRoot(simulation, each));
  let hasWaited = false;
  for (let rounds = 0; rounds < MAX_ROUNDS; rounds++) {
    const { writes } = plane;
    for (const { id } of roots) {
      const xr = plane.get(id);
      if (xr) run(xr);
    }
    providers.run();
    const isAtRest = plane.writes === writes;
    // Missing pods start last, so that a plan shows both a failover that they cause and a drain that waits for them.
    if (isAtRest && hasWaited && !providers.startPods()) return passes;
    hasWaited = isAtRest;
    if (isAtRest) now += LONG_WAIT_MILLISECONDS;
  }
  throw new Error(`the XRs are still changing after ${MAX_ROUNDS} passes; please report this.`);
}

function isSameList(a: readonly unknown[] | undefined, b: readonly unknown[]): boolean {
  return a?.length === b.length && a.every((item, index) => item === b[index]);
}

/** Every Gateway controller that a Route step goes by. */
export function controllerNames({ all }: Compositions): string[] {
  const stated = all.flatMap(({ pipeline }) =>
    pipeline.flatMap(({ input }) => asList(input?.controllerNames)),
  );
  return [...new Set([ENVOY_CONTROLLER, ...stated.flatMap((name) => asText(name) ?? [])])];
}
