// The resources that this step did not compose, such as those of a function that it has replaced. Unless a later step
// asks for one, Crossplane deletes it. This decides which of them the stack carries forward instead.
import { carryForward } from '../../../resources/carry.ts';
import { restorePolicies } from '../../../resources/set-policies.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import type { Component } from '../components/component.ts';
import { isNamedAfter } from '../install/render.ts';
import type { ComposedResource } from '../install/rendered.ts';
import type { InstalledResource } from '../installed.ts';
import type { Stack } from '../stack.ts';
import { isKept, protectedBy, type Undesired } from './undesired.ts';

export interface Foreign {
  readonly carried: readonly ComposedResource[];
  /** The keys of those that only `keepUnclaimed` keeps. */
  readonly unclaimed: readonly string[];
}

export function keepForeign(
  stack: Stack,
  components: readonly Component[],
  { foreign, usages }: Undesired,
): Foreign {
  if (foreign.length === 0) return { carried: [], unclaimed: [] };
  const { keepUnclaimed = false, dependsOn = [] } = stack.input;
  // An earlier step may have dropped something that the stack still runs on.
  const isAskedFor = (key: string): boolean => isKept(stack, key) || dependsOn.includes(key);
  const isProtected = protectedBy(usages);
  // carryForward takes the Delete policy from a namespace or a CRD, so one more pass makes it safe to drop.
  const mustLoseDelete = namedByComponent(components);

  const kept = foreign.filter(
    (each) => keepUnclaimed || isAskedFor(each.key) || isProtected(each) || mustLoseDelete(each),
  );
  return {
    carried: kept.map(({ key, resource }) => ({ key, resource: restorePolicies(carryForward(resource)) })),
    unclaimed: keepUnclaimed ? foreign.map(({ key }) => key).filter((key) => !isAskedFor(key)) : [],
  };
}

/** A test for whether a resource is another function's namespace or CRD, which it would delete, and which a component may name. */
function namedByComponent(components: readonly Component[]): (foreign: InstalledResource) => boolean {
  const nameOf = ({ kind, name }: ResourceView): string => JSON.stringify([kind, name]);
  const inline = components.flatMap(({ content }) => (content.type === 'manifests' ? content.manifests : []));
  const named = new Set(inline.map((manifest) => nameOf(ResourceView.of(manifest))));
  return ({ key, resource }) => {
    const object = resource.as(ObjectView);
    if (!object.holdsSharedKind || !object.may('Delete')) return false;
    return (
      named.has(nameOf(object.manifest)) ||
      components.some(({ name, content }) => isNamedAfter(key, name) || content.type === 'configMap')
    );
  };
}
