import type { Call, Requirement } from '../../../function/plan.ts';
import { referenceId, referenceTo, usageEnd, userIsGone } from '../../../resources/usage.ts';
import type { Document } from '../../../util/document.ts';
import { reachable } from '../../../util/graph.ts';
import type { Spare } from './undesired.ts';
import type { Teardown } from './usages.ts';

export function idOf(resource: Document): string | undefined {
  return referenceId(referenceTo(resource));
}

export function endOf({ observed }: Spare, end: 'of' | 'by'): string | undefined {
  return referenceId(usageEnd(observed, end));
}

/** Of the Usages that the graph no longer asks for, those that must stay. */
export function stillNeeded(
  call: Call,
  old: readonly Spare[],
  { graph, links, usages }: Teardown,
  leaving: readonly Spare[],
  requirements: Map<string, Requirement>,
): Spare[] {
  if (old.length === 0) return [];
  const observedIds = new Set([...call.observed.values()].map(idOf));
  const leavingIds = new Set(leaving.map(({ observed }) => idOf(observed)));
  const staying = new Map(links.map((link, index) => [referenceId(link.ref), { ...link, index }]));
  const replacementsExist = usages.every(({ key }) => call.observed.has(key));

  const agreesWithGraph = (usage: Spare): boolean => {
    const [of, by] = [staying.get(endOf(usage, 'of')), staying.get(endOf(usage, 'by'))];
    if (!of || !by) return false;
    return of.unit === by.unit ? of.index < by.index : reachable(graph, [by.unit]).has(of.unit);
  };

  return old.filter((usage) => {
    const user = endOf(usage, 'by');
    if (user === undefined || leavingIds.has(user)) return true;
    const dropped = !observedIds.has(user) && !staying.has(user);
    if (dropped) return !userIsGone(call, usage.key, usage.observed, requirements);
    // The user stays. Its Usage goes only once others protect what it uses, and only if it is in the way.
    if (!replacementsExist) return true;
    return usage.owner === undefined ? !leavingIds.has(endOf(usage, 'of')) : agreesWithGraph(usage);
  });
}
