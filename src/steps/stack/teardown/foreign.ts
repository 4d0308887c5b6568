// An XR can have resources that this step did not compose, such as those of a function that it has replaced. Crossplane
// deletes any that no step asks for. This file decides which of them the stack carries forward, so that they stay.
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
  /** The keys of the resources that stay only because the Input sets `keepUnclaimed`. */
  readonly unclaimed: readonly string[];
}

export function keepForeign(
  stack: Stack,
  components: readonly Component[],
  { foreign, usages }: Undesired,
): Foreign {
  if (foreign.length === 0) return { carried: [], unclaimed: [] };
  const { keepUnclaimed = false, dependsOn = [] } = stack.input;
  // A resource that `dependsOn` names stays even if its own step has dropped it, as the stack still needs it.
  const isAskedFor = (key: string): boolean => isKept(stack, key) || dependsOn.includes(key);
  const isProtected = protectedBy(usages);
  // Carrying a namespace or a CRD forward removes its Delete policy, so that it can be dropped safely in the next pass.
  const mustLoseDelete = namedByComponent(components);

  const kept = foreign.filter(
    (each) => keepUnclaimed || isAskedFor(each.key) || isProtected(each) || mustLoseDelete(each),
  );
  return {
    carried: kept.map(({ key, resource }) => ({ key, resource: restorePolicies(carryForward(resource)) })),
    unclaimed: keepUnclaimed ? foreign.map(({ key }) => key).filter((key) => !isAskedFor(key)) : [],
  };
}

/**
 * A test for whether another function's Object would delete a namespace or a CRD that one of our components may hold. A
 * component that reads a ConfigMap may hold any.
 */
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
