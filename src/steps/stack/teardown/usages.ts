// The Usages that make a deleted XR come down in the reverse of the order that it went up in.
import { KEY } from '../../../function/names.ts';
import { type Reference, referenceTo } from '../../../resources/reference.ts';
import { usageKey, usageOf } from '../../../resources/usage.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { essentialEdges, type Graph } from '../../../util/graph.ts';
import type { ComponentStatus } from '../install/progress.ts';
import { composedFor, type ComposedResource } from '../install/rendered.ts';
import type { Stack } from '../stack.ts';

/** A resource that has a place in the order of deletion. */
export interface OrderedResource {
  readonly key: string;
  readonly component: string;
  readonly reference: Reference;
}

export interface DeletionOrder {
  /** Each component, with those that it depends on. */
  readonly graph: Graph;
  /** In order of install. */
  readonly resources: readonly OrderedResource[];
  readonly usages: readonly ComposedResource[];
}

/**
 * A component's resources form a chain, in which each uses the one before it. The first of a chain uses the last of
 * each component that it depends on. Crossplane watches and patches every Usage, so none is made that others imply.
 */
export function deletionOrder(stack: Stack, statuses: readonly ComponentStatus[]): DeletionOrder {
  // If the Kubernetes config outlives the Helm one, then all that outlives a chart is protected with no Usage of its own.
  const graph = new Map(
    statuses.map(({ name, dependsOn }) => [
      name,
      name === KEY.helmConfig ? [...dependsOn, KEY.kubernetesConfig] : dependsOn,
    ]),
  );
  const chains = new Map(statuses.map((status) => [status.name, chainOf(stack, status)]));
  const withChain = new Set([...chains].filter(([, chain]) => chain.length > 0).map(([name]) => name));

  const betweenChains = essentialEdges(graph, withChain).map(([user, used]) => ({
    of: chains.get(used)?.at(-1),
    by: chains.get(user)?.[0],
  }));
  const withinChains = [...chains.values()].flatMap((chain) =>
    chain.slice(1).map((by, index) => ({ of: chain[index], by })),
  );
  const usages = [...betweenChains, ...withinChains].flatMap(({ of, by }) =>
    of && by ? usageBetween(stack, of, by) : [],
  );
  return { graph, resources: [...chains.values()].flat(), usages };
}

function usageBetween(stack: Stack, of: OrderedResource, by: OrderedResource): ComposedResource {
  const key = usageKey(of.key, by.key);
  // Without a replay, each link of a chain would wait out the garbage collector's backoff, which grows to minutes. But a
  // Usage that someone has deleted while the XR lives must not take along what it protects.
  const replay = stack.installed.atKey(key)?.resource.isBeingDeleted !== true;
  return composedFor(stack, by.component, { key, resource: usageOf(of.reference, by.reference, replay) });
}

function chainOf({ call, input }: Stack, { name: component, resources }: ComponentStatus): OrderedResource[] {
  if (input.dependsOn?.includes(component)) {
    // This is an earlier step's resource. Under a cluster-scoped XR it may be in another namespace than the Usage.
    const observed = ResourceView.observed(call, component);
    const reference = referenceTo(observed);
    const namespace = input.namespace === undefined ? undefined : (observed?.namespace ?? '');
    return reference ? [{ key: component, component, reference: { ...reference, namespace } }] : [];
  }
  // A resource that deletes nothing needs no provider config to go, and takes nothing from its users.
  return resources.flatMap(({ key, resource, deletes }) => {
    const reference = deletes ? referenceTo(ResourceView.of(resource)) : undefined;
    return reference ? { key, component, reference } : [];
  });
}
