// A plan is told one outermost XR at a time, together with all that it composes, however indirectly.
import { groupBy } from '../../util/group.ts';
import { byText } from '../../util/text.ts';
import { isRoot, type Passes, rootOf, type Simulation } from './settle.ts';
import type { Stored } from './stored.ts';

export interface Family {
  readonly root: Stored;
  /** The root and what it composes in the end, in order of install. Empty if the root is deleted. */
  readonly staying: readonly Stored[];
  /** In order of deletion, each as it was at that moment. */
  readonly deleted: readonly Stored[];
}

/** These come last, as they are placed on the clusters of the others. */
const TENANTS = ['ServingPool', 'ModelRoute', 'ModelService', 'ApiKey'];

export function familiesOf(simulation: Simulation, passes: Passes): Family[] {
  const { plane } = simulation;
  const withComposed = (resource: Stored): Stored[] => {
    const pass = passes.get(resource.id);
    const composed = (pass?.ok ? pass.value.composed : []).flatMap((id) => plane.get(id) ?? []);
    const isXr = (each: Stored): number => Number(passes.has(each.id));
    return [resource, ...composed.sort((a, b) => isXr(a) - isXr(b)).flatMap(withComposed)];
  };
  const rank = ({ kind = '' }: Stored): number => TENANTS.indexOf(kind);
  const deleted = groupBy([...plane.deleted.values()], (each) => rootOf(simulation, each).id);

  return [...plane.all(), ...plane.deleted.values()]
    .filter((each) => isRoot(simulation, each))
    .sort((a, b) => rank(a) - rank(b) || byText(a.id, b.id))
    .map((root) => ({
      root,
      staying: plane.get(root.id) ? withComposed(root) : [],
      deleted: deleted.get(root.id) ?? [],
    }));
}
