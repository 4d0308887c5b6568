// Decides when a Usage that the order of deletion no longer asks for can go.
import { foundNothing } from '../../../function/lookup.ts';
import { carryForward } from '../../../resources/carry.ts';
import { referenceId, referenceTo } from '../../../resources/reference.ts';
import { userLookup, withReplay } from '../../../resources/usage.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { UsageView } from '../../../resources/views/usage.ts';
import { reachable } from '../../../util/graph.ts';
import type { ComposedResource } from '../install/rendered.ts';
import { idOf, type InstalledResource } from '../installed.ts';
import type { Stack } from '../stack.ts';
import type { Undesired } from './undesired.ts';
import type { DeletionOrder } from './usages.ts';

export interface OldUsages {
  /** Those that stay for now. */
  readonly carried: readonly ComposedResource[];
  /** The components whose removal those are waiting for. */
  readonly waitingFor: readonly string[];
}

interface Decision extends InstalledResource<UsageView> {
  readonly needed: boolean;
  /** Whether it is all that shows that its component has not quite gone. */
  readonly isLastTrace: boolean;
}

export function retireUsages(
  { call }: Stack,
  { usages, leaving }: Undesired,
  order: DeletionOrder,
): OldUsages {
  if (usages.length === 0) return { carried: [], waitingFor: [] };
  const observed = new Set(
    [...call.observed.values()].map((each) => referenceId(referenceTo(new ResourceView(each)))),
  );
  const leavingIds = new Set(leaving.map(idOf));
  const staying = new Map(
    order.resources.map((each, index) => [referenceId(each.reference), { ...each, index }]),
  );
  const isReplaced = order.usages.every(({ key }) => UsageView.observed(call, key)?.isInForce);

  const below = new Map<string, ReadonlySet<string>>();
  const usedBy = (component: string): ReadonlySet<string> => {
    const used = below.get(component) ?? reachable(order.graph, [component]);
    below.set(component, used);
    return used;
  };

  /** Such a Usage does no harm, and to leave it saves a deletion. */
  const agreesWithOrder = (usage: UsageView): boolean => {
    const [of, by] = [staying.get(referenceId(usage.of)), staying.get(referenceId(usage.by))];
    if (!of || !by) return false;
    return of.component === by.component ? of.index < by.index : usedBy(by.component).has(of.component);
  };

  const decided = usages.map((usage): Decision => {
    const { resource, component } = usage;
    const user = referenceId(resource.by);
    const userLeaves = !staying.has(user);
    if (user === undefined || leavingIds.has(user)) return { ...usage, isLastTrace: false, needed: true };

    // The user has been dropped, and may still be deleting its target.
    const lookup = userLeaves && !observed.has(user) ? userLookup(call, resource) : undefined;
    if (lookup) return { ...usage, isLastTrace: true, needed: !foundNothing(call, lookup) };

    // The user stays, or is still observed. Its old Usage goes only once new ones protect what it uses, and only if it is in the way.
    const inTheWay =
      component === undefined ? leavingIds.has(referenceId(resource.of)) : !agreesWithOrder(resource);
    return { ...usage, isLastTrace: userLeaves, needed: !isReplaced || !inTheWay };
  });

  // A Usage that is no longer needed stays for one more pass if it replays, to have that turned off. See resources/usage.ts.
  const kept = decided.filter(({ needed, resource }) => needed || resource.replaysDeletion);
  return {
    carried: kept.map(({ key, resource, needed }) => ({
      key,
      resource:
        needed && !resource.isBeingDeleted
          ? carryForward(resource)
          : withReplay(carryForward(resource), false),
    })),
    waitingFor: kept.flatMap(({ component, isLastTrace }) => (isLastTrace ? (component ?? []) : [])),
  };
}
