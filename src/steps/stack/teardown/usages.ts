// The Usages that make a deleted XR come down in the reverse of the order that it went up in.
import { KEY } from '../../../function/names.ts';
import { deletesRemote } from '../../../resources/object.ts';
import { namespaceOf } from '../../../resources/observed.ts';
import { type Reference, reference, referenceTo, usageKey, usageOf } from '../../../resources/usage.ts';
import { essentialEdges, type Graph } from '../../../util/graph.ts';
import { dig } from '../../../util/json.ts';
import type { Member, Stack } from '../components/component.ts';
import type { Progress } from '../install/progress.ts';
import { owned } from './undesired.ts';

/** A resource that takes part in the order of teardown. */
export interface Link {
  readonly key: string;
  readonly unit: string;
  readonly ref: Reference;
}

export interface Teardown {
  readonly graph: Graph;
  /** In order of install. */
  readonly links: readonly Link[];
  readonly usages: readonly Member[];
}

/** Each Usage is a resource to watch and to patch on every pass, so there is none where a chain implies it. */
export function planTeardown(stack: Stack, progress: readonly Progress[]): Teardown {
  // Both configs outlive all else if one outlives the other, which saves a Usage for each Object.
  const graph = new Map(
    progress.map(({ name, dependsOn }) => [
      name,
      name === KEY.helmConfig ? [...dependsOn, KEY.kubernetesConfig] : dependsOn,
    ]),
  );
  const chains = new Map(progress.map((unit) => [unit.name, chainOf(stack, unit)]));
  const linked = new Set([...chains].filter(([, chain]) => chain.length > 0).map(([name]) => name));

  const pairs = [
    ...essentialEdges(graph, linked).map(([user, used]) => [chains.get(used)?.at(-1), chains.get(user)?.[0]]),
    ...[...chains.values()].flatMap((chain) => chain.slice(1).map((by, index) => [chain[index], by])),
  ];
  const usages = pairs.flatMap(([of, by]) => {
    if (!of || !by) return [];
    const key = usageKey(of.key, by.key);
    return [{ key, resource: owned(stack, key, by.unit, usageOf(of.ref, by.ref)) }];
  });
  return { graph, links: [...chains.values()].flat(), usages };
}

function chainOf(stack: Stack, { name: unit, composed }: Progress): Link[] {
  const { call, input } = stack;
  if (input.dependsOn?.includes(unit)) {
    const observed = call.observed.get(unit);
    const ref = referenceTo(observed);
    const namespace = input.namespace === undefined ? undefined : (namespaceOf(observed) ?? '');
    return ref ? [{ key: unit, unit, ref: { ...ref, namespace } }] : [];
  }
  return composed.flatMap(({ key, resource }) => {
    // A resource that deletes nothing goes without its provider config, and takes nothing from its users.
    if (!deletesRemote(dig(resource, ['spec', 'managementPolicies']))) return [];
    const ref = reference(resource.apiVersion, resource.kind, dig(resource, ['metadata', 'name']));
    return ref ? [{ key, unit, ref }] : [];
  });
}
