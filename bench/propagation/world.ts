// One plane and one workload cluster for all variants, and when each address was first seen where.
import { isTrue, kinds, type KubeObject, type Plane } from '../../testkit/plane/index.ts';
import { installRelease } from '../plane/release.ts';
import { installVariants } from './variants.ts';

export type World = Awaited<ReturnType<typeof startWorld>>;

export const addressOf = (xr: KubeObject | undefined): string | undefined => xr?.status?.gateway?.address;

function stopwatch() {
  const times = new Map<string | undefined, number>();
  return {
    note: (address: string | undefined) => times.has(address) || times.set(address, Date.now()),
    timeOf: (address: string) => times.get(address),
  };
}

export async function startWorld(plane: Plane) {
  // The clock starts at the Gateway's status, so the benchmark writes that itself. Envoy Gateway would
  // rewrite every Gateway's proxies on each change to one, and take the processor from what is measured.
  const [workload] = await Promise.all([
    plane.addWorkload('workload', { controller: false }),
    installVariants(plane),
    installRelease(plane),
  ]);
  await workload.envoyGateway.install();

  const seen = { onGateway: stopwatch(), onCluster: stopwatch(), schedulable: stopwatch() };
  // Watches spare the API servers our polling.
  const gateways = new Map<string | undefined, KubeObject>();
  const stacks = new Map<string | undefined, KubeObject>();
  const clusters = new Map<string, KubeObject>();
  await workload.kube.watch(kinds.Gateway, (gateway) => {
    gateways.set(gateway.metadata.namespace, gateway);
    seen.onGateway.note(gateway.status?.addresses?.[0]?.value);
  });
  await plane.kube.watch(kinds.ServingStack, (stack) => stacks.set(stack.metadata.namespace, stack));
  await plane.kube.watch(kinds.InferenceCluster, (cluster) => {
    clusters.set(cluster.metadata.name, cluster);
    seen.onCluster.note(addressOf(cluster));
    if (isTrue(cluster, 'Schedulable')) seen.schedulable.note(addressOf(cluster));
  });

  let names = 0;
  let addresses = 0;
  return {
    plane,
    workload,
    seen,
    gateways,
    stacks,
    clusters,
    /** No name is the start of another. */
    newName: (variant: string) => `${variant}-${String(++names).padStart(3, '0')}`,
    /** From the range that is set aside for benchmarks. */
    newAddress: () => `198.18.${Math.floor(++addresses / 250)}.${(addresses % 250) + 1}`,
  };
}
