// Decides when a Usage that the order of deletion no longer asks for can go. Either its user is being removed, or the
// order has changed.
import { foundNothing } from '../../../function/lookup.ts';
import { carryForward } from '../../../resources/carry.ts';
import { referenceId, referenceTo } from '../../../resources/reference.ts';
import { usageGraph, userLookup, withReplay } from '../../../resources/usage.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { UsageView } from '../../../resources/views/usage.ts';
import { type Graph, reachable } from '../../../util/graph.ts';
import { groupBy } from '../../../util/group.ts';
import type { ComposedResource } from '../install/rendered.ts';
import { idOf, type InstalledResource } from '../installed.ts';
import type { Stack } from '../stack.ts';
import { stageOf } from './stages.ts';
import type { Undesired } from './undesired.ts';
import type { DeletionOrder } from './usages.ts';

export interface RetiringUsages {
  /** The Usages that stay for now. */
  readonly carried: readonly ComposedResource[];
  /** The components that have a resource which has been dropped, and may still be deleting its target. */
  readonly waitingFor: readonly string[];
}

/** A Usage must lose `replayDeletion` a pass before it goes (see resources/usage.ts), so one that goes next loses it now. */
type Fate = 'Stays' | 'GoesNext' | 'Goes';

export function retireUsages(
  { call }: Stack,
  { usages, leaving }: Undesired,
  order: DeletionOrder,
): RetiringUsages {
  if (usages.length === 0) return { carried: [], waitingFor: [] };
  const existing = new Set([
    ...[...call.observed.values()].map((each) => referenceId(referenceTo(new ResourceView(each)))),
    ...order.resources.map(({ reference }) => referenceId(reference)),
  ]);
  const userOf = ({ resource }: InstalledResource<UsageView>): string => referenceId(resource.by) ?? '';

  // A user that has been dropped is no longer observed, so only a lookup shows whether it has really gone.
  const dropped = new Map(
    usages.flatMap((usage) => {
      const lookup = existing.has(userOf(usage)) ? undefined : userLookup(call, usage.resource);
      return lookup ? [[userOf(usage), { isGone: foundNothing(call, lookup) }] as const] : [];
    }),
  );
  const leavingIds = new Set(leaving.flatMap((each) => idOf(each) ?? []));
  const stillDeleting = [...dropped].flatMap(([user, { isGone }]) => (isGone ? [] : user));
  const uses = usageGraph(usages.map(({ resource }) => resource));
  const usedByLeaving = reachable(uses, [...leavingIds, ...stillDeleting]);
  const onlyJoins = joiningAStage(leaving, uses);
  const areNewOnesInForce = order.usages.every(({ key }) => UsageView.observed(call, key)?.isInForce);
  const fitOf = fitInto(order);

  function fateOf(usage: InstalledResource<UsageView>): Fate {
    const { resource, component } = usage;
    const user = userOf(usage);
    if (dropped.get(user)?.isGone) return 'Goes';
    if (onlyJoins(resource)) return usedByLeaving.has(user) ? 'GoesNext' : 'Goes';
    // What is being removed also needs all that it uses through other resources.
    if (resource.by === undefined || usedByLeaving.has(user)) return 'Stays';
    if (leavingIds.has(user) || dropped.has(user)) return 'GoesNext';

    // The user stays. Another function's Usage goes only if it protects something that is being removed.
    const fit = fitOf(resource);
    const mayStay =
      component === undefined ? !leavingIds.has(referenceId(resource.of) ?? '') : fit === 'Implied';
    if (mayStay) return 'Stays';
    // It goes once the new Usages have taken over. Only one that is in their way cannot wait for all of them.
    return areNewOnesInForce && (order.isComplete || fit === 'InTheWay') ? 'Goes' : 'GoesNext';
  }

  const kept = usages
    .map((usage) => ({ ...usage, fate: fateOf(usage) }))
    .filter(({ fate, resource }) => fate !== 'Goes' || resource.replaysDeletion);
  return {
    carried: kept.map(({ key, resource, fate }) => ({
      key,
      resource:
        fate === 'Stays' && !resource.isBeingDeleted
          ? carryForward(resource)
          : withReplay(carryForward(resource), false),
    })),
    waitingFor: kept.flatMap((usage) => (dropped.has(userOf(usage)) ? (usage.component ?? []) : [])),
  };
}

/**
 * A test for whether a Usage only lets the head of a leaving stage stand for another of its resources. It is needed while
 * something that is leaving uses the head. After that the whole stage can go together, which saves two passes.
 */
function joiningAStage(leaving: Undesired['leaving'], uses: Graph): (usage: UsageView) => boolean {
  const stages = new Map(leaving.map((each) => [idOf(each), `${each.component}/${stageOf(each.resource)}`]));
  return (usage) => {
    const [of = '', by = ''] = [referenceId(usage.of), referenceId(usage.by)];
    if (!stages.has(by) || stages.get(by) !== stages.get(of)) return false;
    // The head must go on protecting all that it protected through the other.
    return (uses.get(of) ?? []).every((used) => uses.get(by)?.includes(used));
  };
}

/**
 * How an old Usage fits into the order:
 * - `InTheWay`: it has the opposite order, or protects something that is no longer in the order.
 * - `Implied`: it repeats what the order says. It may stay, so that an upgrade or a new dependency deletes nothing. That
 *   holds only for a user that is alone in its stage, or many such Usages could pile up.
 * - `Needless`: any other.
 */
type Fit = 'InTheWay' | 'Implied' | 'Needless';

function fitInto({ graph, resources }: DeletionOrder): (usage: UsageView) => Fit {
  const byId = new Map(resources.map((each, index) => [referenceId(each.reference), { ...each, index }]));
  const stages = groupBy(resources, ({ component, stage }) => `${component}/${stage}`);
  const dependencies = new Map<string, ReadonlySet<string>>();
  return (usage) => {
    const [of, by] = [byId.get(referenceId(usage.of)), byId.get(referenceId(usage.by))];
    if (!of || !by || by.index < of.index) return 'InTheWay';
    if (stages.get(`${by.component}/${by.stage}`)?.length !== 1) return 'Needless';
    const used = dependencies.get(by.component) ?? reachable(graph, [by.component]).add(by.component);
    dependencies.set(by.component, used);
    return used.has(of.component) ? 'Implied' : 'Needless';
  };
}
