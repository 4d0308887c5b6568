// The Usages that make a stack come down in order: each component before those that it depends on, and within a
// component stage by stage. Crossplane applies every Usage in every pass, so there are as few as that order allows.
import { KEY } from '../../../function/names.ts';
import { type Reference, referenceId, referenceTo } from '../../../resources/reference.ts';
import { USAGE, usageGraph, usageKey, usageOf } from '../../../resources/usage.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { UsageView } from '../../../resources/views/usage.ts';
import { essentialEdges, type Graph, reachable, topologicalOrder } from '../../../util/graph.ts';
import { groupBy } from '../../../util/group.ts';
import { LIMITS } from '../../../util/limits.ts';
import type { ComponentStatus } from '../install/progress.ts';
import { composedFor, type ComposedResource } from '../install/rendered.ts';
import { isFarPastSizeLimit } from '../install/size-limit.ts';
import type { Stack } from '../stack.ts';
import { rankOf, stageOf } from './stages.ts';

/** A resource that has a place in the order of deletion. */
export interface OrderedResource {
  readonly key: string;
  readonly component: string;
  readonly reference: Reference;
  /** Within a component, a lower stage is deleted first. */
  readonly stage: number;
  /** Within a stage, no resource waits for one of a higher rank. */
  readonly rank: number;
}

export interface DeletionOrder {
  /** Each component, with those that it depends on. */
  readonly graph: Graph;
  /** A resource uses only those that come before it here. */
  readonly resources: readonly OrderedResource[];
  readonly usages: readonly ComposedResource[];
  /** False while some Usages wait for old ones that have the opposite order. */
  readonly isComplete: boolean;
}

/** One Usage: `of` is deleted only after `by`. */
interface Link {
  readonly key: string;
  readonly of: OrderedResource;
  readonly by: OrderedResource;
}

export function deletionOrder(stack: Stack, statuses: readonly ComponentStatus[]): DeletionOrder {
  // The Helm config counts as using the Kubernetes config, so that a chart protects both through one Usage.
  const graph: Graph = new Map(
    statuses.map(({ name, dependsOn }) => [
      name,
      name === KEY.helmConfig ? [...dependsOn, KEY.kubernetesConfig] : dependsOn,
    ]),
  );
  const staged = statuses.flatMap((status) =>
    orderedResources(stack, status).sort((a, b) => b.stage - a.stage || b.rank - a.rank),
  );
  const stagedLinks = linksOf(graph, staged);

  // In a very large stack these Usages could make the requests too large. One chain through all of its resources needs
  // the fewest. It is slow, but it keeps the same order.
  const needsChain = stagedLinks.length > LIMITS.stackUsages || isFarPastSizeLimit(stack);
  const resources = needsChain ? staged.map((each, index) => ({ ...each, stage: -index })) : staged;
  const links = needsChain ? chainOf(resources.map((each) => [each])) : stagedLinks;

  const mustWait = closingACycle(stack, links);
  const usages = links.filter(({ key }) => !mustWait.has(key)).map((link) => usageFor(stack, link));
  return { graph, resources, usages, isComplete: mustWait.size === 0 };
}

function orderedResources({ call, input }: Stack, status: ComponentStatus): OrderedResource[] {
  const { name: component, resources } = status;
  if (input.dependsOn?.includes(component)) {
    // This is an earlier step's resource. Under a cluster-scoped XR it may be in another namespace than the Usage.
    const observed = ResourceView.observed(call, component);
    const reference = referenceTo(observed);
    const namespace = input.namespace === undefined ? undefined : (observed?.namespace ?? '');
    return reference
      ? [{ key: component, component, stage: 0, rank: 0, reference: { ...reference, namespace } }]
      : [];
  }
  // A resource that deletes nothing on the workload cluster can go at any time, even without its provider config.
  return resources.flatMap(({ key, resource, deletes }) => {
    const view = ResourceView.of(resource);
    const reference = deletes ? referenceTo(view) : undefined;
    return reference ? { key, component, reference, stage: stageOf(view), rank: rankOf(view) } : [];
  });
}

/** Resources that are deleted together. In a list of layers, each uses the one before it, so the last is deleted first. */
type Layer = readonly OrderedResource[];

function linksOf(graph: Graph, resources: readonly OrderedResource[]): Link[] {
  const stagesOf = new Map(
    [...groupBy(resources, ({ component }) => component)].map(([name, own]) => [
      name,
      [...groupBy(own, ({ stage }) => stage).values()],
    ]),
  );
  const edges = groupBy(essentialEdges(graph, new Set(stagesOf.keys())), ([user]) => user);
  const dependedOn = new Set([...graph.values()].flat());

  return [...stagesOf].flatMap(([name, stages]) => {
    const used = (edges.get(name) ?? []).flatMap(([, other]) => stagesOf.get(other)?.at(-1)?.at(-1) ?? []);
    let below: Layer = used;
    return stages.flatMap((stage, index) => {
      const { links, top } = linkStage(stage, below, index < stages.length - 1 || dependedOn.has(name));
      below = top;
      return links;
    });
  });
}

/**
 * A Usage joins one pair, so to join 100 resources to 100 others directly would take 10,000. Instead one resource stands
 * for its stage. The tail is deleted last and is used by the others, so that it alone need use each dependency. The head
 * uses the others, so that what uses the stage need use only the head. It also uses what they use, and so can let go of
 * them once nothing uses the stage (see retire-usages.ts).
 */
function linkStage(stage: Layer, below: Layer, needsHead: boolean): { links: Link[]; top: Layer } {
  const middle = [...stage];
  const tail = below.length > 1 ? middle.splice(0, 1) : [];
  const head = needsHead ? middle.splice(-1) : [];
  const base = tail.length > 0 ? tail : below;
  return {
    links: [...chainOf([below, tail]), ...chainOf([base, middle, head]), ...chainOf([base, head])],
    top: head.length > 0 ? head : tail,
  };
}

/** Every resource of a layer uses every resource of the layer before it. */
function chainOf(layers: readonly Layer[]): Link[] {
  return layers.flatMap((users, index) =>
    users.flatMap((by) => (layers[index - 1] ?? []).map((of) => ({ key: usageKey(of.key, by.key), of, by }))),
  );
}

/**
 * When an edit reverses the order of two resources, the old Usage and the new one would each protect the other's user.
 * An XR that was deleted just then could never finish. So such a new Usage waits until the old one has gone. The other
 * new ones do not wait, as they protect the provider configs meanwhile. Returns the keys of those that wait.
 */
function closingACycle({ call, installed }: Stack, links: readonly Link[]): Set<string> {
  const keys = new Set(links.map(({ key }) => key));
  const old = installed.all
    .filter(({ key, component, resource }) => resource.kind === USAGE.kind && component && !keys.has(key))
    .map(({ resource }) => resource.as(UsageView));
  const usesWith = (some: readonly Link[]): Graph =>
    usageGraph([...old, ...some.map(({ of, by }) => ({ of: of.reference, by: by.reference }))]);
  const mustWait = new Set<string>();
  if (old.length === 0 || topologicalOrder(usesWith(links)).ok) return mustWait;

  const uses = new Map(usesWith(links.filter(({ key }) => call.observed.has(key))));
  for (const { key, of, by } of links.filter((link) => !call.observed.has(link.key))) {
    const [used, user] = [referenceId(of.reference) ?? '', referenceId(by.reference) ?? ''];
    if (reachable(uses, [used]).has(user)) mustWait.add(key);
    else uses.set(user, [...(uses.get(user) ?? []), used]);
  }
  return mustWait;
}

function usageFor(stack: Stack, { key, of, by }: Link): ComposedResource {
  // With `replayDeletion`, Crossplane deletes a resource as soon as its Usage has gone. Without it, each step would wait for
  // the garbage collector's backoff, which grows to minutes. But if someone deletes a Usage while the XR lives, the
  // resource that it protects must stay.
  const replay = stack.installed.atKey(key)?.resource.isBeingDeleted !== true;
  return composedFor(stack, by.component, { key, resource: usageOf(of.reference, by.reference, replay) });
}
