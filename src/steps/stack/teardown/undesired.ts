// Sorts the observed resources that the stack does not ask for in this pass. They are not all the stack's to remove:
// the observed state also holds the resources of later steps, and those of a function that this one has replaced.
import { KEY, observerKey } from '../../../function/names.ts';
import { referenceId } from '../../../resources/reference.ts';
import { USAGE, usageGraph } from '../../../resources/usage.ts';
import { UsageView } from '../../../resources/views/usage.ts';
import { reachable } from '../../../util/graph.ts';
import type { Component } from '../components/component.ts';
import type { ComponentStatus } from '../install/progress.ts';
import { isNamedAfter } from '../install/render.ts';
import type { RenderedComponent } from '../install/rendered.ts';
import { idOf, type InstalledResource } from '../installed.ts';
import type { Stack } from '../stack.ts';

/** What the stack asks for in this pass. */
export interface Wanted {
  readonly components: readonly Component[];
  readonly rendered: readonly RenderedComponent[];
  readonly statuses: readonly ComponentStatus[];
  /** The keys of the resources that this step has composed so far. */
  readonly keys: ReadonlySet<string>;
}

export interface LeavingResource extends InstalledResource {
  readonly component: string;
}

export interface Undesired {
  /** The resources of components that have been switched off or removed, and manifests that have left a component. */
  readonly leaving: readonly LeavingResource[];
  /** The resources that this step did not compose. */
  readonly foreign: readonly InstalledResource[];
  /** This step's own Usages, and another function's that the Input keeps. Crossplane deletes any other Usage. */
  readonly usages: readonly InstalledResource<UsageView>[];
}

export function sortUndesired(
  stack: Stack,
  components: readonly Component[],
  wantedKeys: ReadonlySet<string>,
): Undesired {
  // src/gateway decides whether the Gateway has an observer, so the observer is never carried forward from here.
  const observer = observerKey(stack.installed.ofComponent(KEY.gateway)?.key ?? KEY.gateway);
  const all = stack.installed.all
    .filter(({ key }) => !wantedKeys.has(key) && key !== observer)
    .map((each) => ({ ...each, component: each.component ?? switchedOffOwner(stack, components, each.key) }));
  const isUsage = ({ resource }: InstalledResource): boolean => resource.kind === USAGE.kind;
  const others = all.filter((each) => !isUsage(each));
  return {
    leaving: others.flatMap(({ component, ...rest }) =>
      component === undefined ? [] : { ...rest, component },
    ),
    foreign: others.filter(({ component }) => component === undefined),
    usages: all
      .filter(isUsage)
      .filter(
        ({ key, component }) => component !== undefined || isKept(stack, key) || stack.input.keepUnclaimed,
      )
      .map((each) => ({ ...each, resource: each.resource.as(UsageView) })),
  };
}

/** A test for whether one of these Usages protects a resource. A Usage that is dropped in this pass still counts. */
export function protectedBy(usages: Undesired['usages']): (each: InstalledResource) => boolean {
  const ids = new Set(usages.flatMap(({ resource }) => referenceId(resource.of) ?? []));
  return (each) => ids.has(idOf(each) ?? '');
}

/** For a resource, names the components whose leaving resources it uses, directly or not, and so holds up. */
export function heldBy(
  usages: Undesired['usages'],
  leaving: Undesired['leaving'],
): (each: InstalledResource) => string[] {
  const uses = usageGraph(usages.map(({ resource }) => resource));
  const components = new Map(leaving.map((each) => [idOf(each), each.component]));
  return (each) => [...reachable(uses, [idOf(each) ?? ''])].flatMap((id) => components.get(id) ?? []);
}

/** Whether the Input's `keep` names this key. */
export function isKept({ input }: Stack, key: string): boolean {
  return (input.keep ?? []).some((pattern) =>
    pattern.endsWith('*') ? key.startsWith(pattern.slice(0, -1)) : key === pattern,
  );
}

/** Switching a component off also removes what another function composed under that component's keys. */
function switchedOffOwner(stack: Stack, components: readonly Component[], key: string): string | undefined {
  const owns = ({ name, enabled, content }: Component): boolean =>
    !enabled && (key === name || (content.type !== 'chart' && isNamedAfter(key, name)));
  return isKept(stack, key) ? undefined : components.find(owns)?.name;
}
