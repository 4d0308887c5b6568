// The Usages that make a deleted XR come down in the reverse of the order that it went up in.
import { KEY } from '../../../function/names.ts';
import { type Reference, referenceId, referenceTo } from '../../../resources/reference.ts';
import { USAGE, usageGraph, usageKey, usageOf } from '../../../resources/usage.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { UsageView } from '../../../resources/views/usage.ts';
import { essentialEdges, type Graph, reachable, topologicalOrder } from '../../../util/graph.ts';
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

/** One Usage: `of` is deleted only after `by`. */
export interface Link<R = Pick<OrderedResource, 'key' | 'component'>> {
  readonly key: string;
  readonly of: R;
  readonly by: R;
}

export function deletionOrder(stack: Stack, statuses: readonly ComponentStatus[]): DeletionOrder {
  const graph = graphOf(statuses);
  const chains = new Map(statuses.map((status) => [status.name, chainOf(stack, status)]));
  const links = linksOf(graph, chains);
  const mustWait = closingACycle(stack, links);
  const usages = links
    .filter(({ key, by }) => stack.call.observed.has(key) || !mustWait.has(key))
    .map((link) => usageFor(stack, link));
  return { graph, resources: [...chains.values()].flat(), usages };
}

/**
 * When an edit reverses the order of two resources, the old Usage and the new one would each protect the other's user.
 * An XR that was deleted just then could never finish. So such a new Usage waits until the old one has gone. The other
 * new ones do not wait, as they are what keeps the provider configs meanwhile. Returns the keys of those that wait.
 */
function closingACycle({ call, installed }: Stack, links: readonly Link<OrderedResource>[]): Set<string> {
  const added = links.filter(({ key }) => !call.observed.has(key));
  if (added.length === 0) return new Set();
  const keys = new Set(links.map(({ key }) => key));
  const old = installed.all
    .filter(({ key, component, resource }) => resource.kind === USAGE.kind && component && !keys.has(key))
    .map(({ resource }) => resource.as(UsageView));
  if (old.length === 0) return new Set();

  const uses = usageGraph([...old, ...links.map(({ of, by }) => ({ of: of.reference, by: by.reference }))]);
  if (topologicalOrder(uses).ok) return new Set();
  const closing = added.filter(({ of, by }) =>
    reachable(uses, [referenceId(of.reference) ?? '']).has(referenceId(by.reference) ?? ''),
  );
  return new Set(closing.map(({ key }) => key));
}

function graphOf(components: readonly Pick<ComponentStatus, 'name' | 'dependsOn'>[]): Graph {
  // The Helm config counts as using the Kubernetes config, so that a chart protects both through one Usage.
  return new Map(
    components.map(({ name, dependsOn }) => [
      name,
      name === KEY.helmConfig ? [...dependsOn, KEY.kubernetesConfig] : dependsOn,
    ]),
  );
}

/**
 * A component's resources form a chain, in which each uses the one before it. The first of a chain uses the last of
 * each component that it depends on. Crossplane watches and patches every Usage, so none is made that others imply.
 */
function linksOf<R extends { readonly key: string }>(
  graph: Graph,
  chains: ReadonlyMap<string, readonly R[]>,
): Link<R>[] {
  const withChain = new Set([...chains].filter(([, chain]) => chain.length > 0).map(([name]) => name));
  const betweenChains = essentialEdges(graph, withChain).map(([user, used]) => ({
    of: chains.get(used)?.at(-1),
    by: chains.get(user)?.[0],
  }));
  const withinChains = [...chains.values()].flatMap((chain) =>
    chain.slice(1).map((by, index) => ({ of: chain[index], by })),
  );
  return [...betweenChains, ...withinChains].flatMap(({ of, by }) =>
    of && by ? { key: usageKey(of.key, by.key), of, by } : [],
  );
}

function usageFor(stack: Stack, { key, of, by }: Link<OrderedResource>): ComposedResource {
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
