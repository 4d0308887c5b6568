// Decides when a resource that the stack no longer asks for can be dropped, and whether its target goes with it.
import { type Ending, retire } from '../../../ownership/lifecycle.ts';
import { healthOf } from '../../../resources/health.ts';
import { describeTarget, isClaim, withoutNamespace } from '../../../resources/target.ts';
import { asManaged } from '../../../resources/views/as-managed.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { ReleaseView } from '../../../resources/views/release.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { type Graph, reachable } from '../../../util/graph.ts';
import type { ComposedResource, RenderedComponent } from '../install/rendered.ts';
import type { InstalledResource } from '../installed.ts';
import type { Stack } from '../stack.ts';
import { heldBy, type LeavingResource, protectedBy, type Undesired, type Wanted } from './undesired.ts';

export interface Removal {
  /** The resources that stay for now. */
  readonly carried: readonly ComposedResource[];
  /** For each component whose removal cannot go on until someone acts, what it waits for. */
  readonly holds: ReadonlyMap<string, string>;
}

export function stageRemoval(
  stack: Stack,
  wanted: Wanted,
  undesired: Undesired,
  leavingComponents: readonly string[],
): Removal {
  const { leaving, usages } = undesired;
  if (leaving.length === 0) return { carried: [], holds: new Map() };
  const byName = new Map(wanted.components.map((component) => [component.name, component]));
  const graph = new Map(wanted.components.map(({ name, dependsOn }) => [name, dependsOn]));
  const isNeeded = neededByLeaving(graph, undesired, leavingComponents);
  const isProtected = protectedBy(usages);
  const unread = wanted.rendered.find(
    ({ name, unavailable }) => unavailable && byName.get(name)?.content.type === 'configMap',
  );
  const isStillWanted = stillWanted(wanted.rendered);

  const staged = leaving.map((each) => {
    const component = byName.get(each.component);
    const ending = isStillWanted(each) ? 'LeaveMarked' : endingOf(stack, each, component?.orphan === true);
    const { canDrop, resource } = retire(stack.call, stack.claimant, each.resource, ending);
    // A manifest that has left the Input may have moved into the ConfigMap that cannot be read.
    const mayHaveMoved = unread !== undefined && component?.enabled !== false && holdsOwnManifest(each);
    const stays = isProtected(each) || isNeeded(each) || mayHaveMoved || !canDrop;
    return { ...each, resource, stays, mayHaveMoved };
  });

  const hold = `it waits until the ConfigMap of ${unread?.name ?? ''} can be read, as its manifests may have moved there`;
  return {
    carried: staged.filter(({ stays }) => stays),
    holds: new Map(
      staged.filter(({ mayHaveMoved }) => mayHaveMoved).map(({ component }) => [component, hold]),
    ),
  };
}

/** A chart and its claim are in no ConfigMap, and to drop a namespace or a CRD changes nothing on the workload cluster. */
function holdsOwnManifest({ resource }: LeavingResource): boolean {
  const { target, holdsSharedKind } = resource.as(ObjectView);
  return target !== undefined && !holdsSharedKind && !isClaim(target);
}

function endingOf({ spec }: Stack, { resource }: LeavingResource, isOrphan: boolean): Ending {
  if (spec.deletionPolicy !== 'Orphan') return isOrphan ? 'LeaveUnmarked' : 'Delete';
  // Orphan must work on a cluster that is gone, so it does not wait to remove a mark there.
  return healthOf(resource).error === undefined ? 'LeaveUnmarked' : 'LeaveMarked';
}

/**
 * A test for whether a resource must wait for a leaving component that depends on its own. The Usages usually see to that,
 * but they lack a dependency that was added in the same edit as the removal.
 */
function neededByLeaving(
  graph: Graph,
  { leaving, usages }: Undesired,
  leavingComponents: readonly string[],
): (each: LeavingResource) => boolean {
  const needed = reachable(graph, leavingComponents);
  const componentsHeldBy = heldBy(usages, leaving);
  const othersHeld = new Map(
    leaving.map((each) => [each, componentsHeldBy(each).filter((name) => name !== each.component)]),
  );
  // The order of the Input, together with the order that the old Usages still enforce.
  const goesBefore = new Map(graph);
  for (const [{ component }, held] of othersHeld)
    goesBefore.set(component, [...new Set([...(goesBefore.get(component) ?? []), ...held])]);

  return (each) => {
    if (!needed.has(each.component)) return false;
    const held = othersHeld.get(each) ?? [];
    const behindHeld = reachable(goesBefore, held);
    if (!behindHeld.has(each.component)) return true;
    // An edit has reversed an order, so the resource would wait for a component that its own old Usage protects. It waits
    // only for the components that are free to go before it.
    const free = leavingComponents.filter((name) => !held.includes(name) && !behindHeld.has(name));
    return reachable(graph, free).has(each.component);
  };
}

/** A test for whether the target of a leaving resource may also be that of a resource which stays. */
function stillWanted(rendered: readonly RenderedComponent[]): (leaving: InstalledResource) => boolean {
  const targets = rendered.flatMap(({ resources }) =>
    resources.flatMap(({ resource }) => asManaged(ResourceView.of(resource))?.target ?? []),
  );
  const [exact, inAnyNamespace] = [
    new Set(targets.map(describeTarget)),
    new Set(targets.map(withoutNamespace)),
  ];
  return ({ resource }) => {
    const managed = asManaged(resource);
    if (!managed?.target) return false;
    // Only a snapshot shows that a kind is namespaced. A cluster-scoped one is the same object under any namespace.
    const isNamespaced = managed instanceof ReleaseView || managed.snapshot?.namespace !== undefined;
    return isNamespaced
      ? exact.has(describeTarget(managed.target))
      : inAnyNamespace.has(withoutNamespace(managed.target));
  };
}
