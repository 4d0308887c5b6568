import {
  conditionOf,
  crdOf,
  gateways,
  inferenceCluster,
  manifest,
  modelRoute,
  servingPool,
  World,
} from '../../../testkit/model/index.ts';
import { ADDRESS } from '../steps/support.ts';

export const MARK = 'servingstack.fn.crossplane.io/owner';
export const GATEWAY = 'Gateway serving-system/inference-gateway';
export const HTTP_ROUTE = 'HTTPRoute ml/llama';
export const POOL = 'InferencePool ml/gpus';
export const CLAIM = 'ConfigMap default/helm-release.envoy-gateway-system.envoy-gateway';
export const SERVICE = 'Service ml/pool-gpus-77fe5478';

/** A world whose workload cluster can take pools. */
export function worldForPools(): World {
  const world = new World();
  world.providers.gateway = gateways.serving(ADDRESS);
  world.workload.put(crdOf('InferencePool', 'inference.networking.k8s.io'), manifest('Namespace', 'ml'));
  return world;
}

/** One cluster, one pool and one route, at rest. */
export async function serving({ cluster = {}, pool = {}, route = {} } = {}, world = worldForPools()) {
  const xrs = {
    cluster: world.apply(inferenceCluster('east', cluster, { gpu: 'h100' })),
    pool: world.apply(servingPool('gpus', pool)),
    route: world.apply(modelRoute('llama', 'gpus', route)),
  };
  await world.settle();
  return { world, ...xrs, stack: world.resourcesOf(xrs.cluster)['serving-stack'] };
}

/** A pass of the XR, during which the provider syncs the Object with the policies that it had before. */
export async function reconcileWhileSyncing(world: World, xr: any, object: any): Promise<void> {
  const { transport } = world;
  world.transport = (request, now) => {
    world.transport = transport;
    world.control(object);
    return transport(request, now);
  };
  await world.reconcile(xr);
}

export const reasonOf = (xr: any, type: string) => conditionOf(xr, type)?.reason;
export const messageOf = (xr: any, type: string) => conditionOf(xr, type)?.message;

/** The kinds of what is left on the control plane, apart from the samples' own Secrets and configs. */
export const leftOver = (world: World) =>
  [...world.objects.values()].filter(({ metadata }) => metadata.name !== 'workload').map(({ kind }) => kind);

export const stackOf = (world: World, cluster: any) => world.resourcesOf(cluster)['serving-stack'];
export const objectsOf = (world: World, cluster: any) =>
  world.resourcesOf(stackOf(world, cluster) ?? cluster);

/** The XRs that have written to a target on the workload cluster, or for a pool the keys of its Objects. */
export const writersOf = (world: World, target: string) => [
  ...new Set(
    world.workload.log
      .filter((each) => each.by && each.target === target)
      .map(({ by }: any) => by.xr.composer?.name ?? by.key),
  ),
];

/** The spec of an InferenceCluster that shares a workload cluster, and the Envoy Gateway there, with another. */
export const besideAnother = (name: string) => ({
  gateway: { name, className: name },
  components: { 'envoy-gateway': { enabled: false } },
});
