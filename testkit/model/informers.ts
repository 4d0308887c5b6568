// provider-kubernetes's watches: one informer for each provider config, kind and namespace of an Object. It starts when an
// Object with spec.watch is first observed, and stays with the cluster that the kubeconfig then led to.
import { configIdOf } from './configs.ts';
import { Refused, type Workload } from './workload.ts';
import type { World } from './world.ts';

function informerOf(object: any): string {
  const { apiVersion, kind } = object.spec.forProvider.manifest;
  return [configIdOf(object), object.metadata.namespace, apiVersion, kind].join(' ');
}

export function startInformer({ providers }: World, object: any, cluster: Workload): void {
  if (object.spec.watch && !providers.informers.has(informerOf(object)))
    providers.informers.set(informerOf(object), cluster.name);
}

/** An Object's target as its informer has it. Undefined if there is no informer, or it gets no events. */
export function informerView(world: World, object: any, manifest: any): { live: any } | undefined {
  const { providers, clusters } = world;
  if (!object.spec.watch || !providers.watches) return undefined;
  const cluster = clusters.get(providers.informers.get(informerOf(object)) ?? '');
  if (!cluster || cluster.down) return undefined;
  try {
    const found = cluster.read(manifest);
    return { live: found && providers.answer(cluster, found, object) };
  } catch (error) {
    if (error instanceof Refused) return undefined;
    throw error;
  }
}
