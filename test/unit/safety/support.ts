import {
  conditionOf,
  crdOf,
  GATEWAY_API_CRDS,
  gateways,
  inferenceCluster,
  modelRoute,
  secretsOf,
  servingPool,
  tenantNamespace,
  World,
} from '../../../testkit/model/index.ts';
import { ADDRESS } from '../steps/support.ts';

export const MARK = 'servingstack.fn.crossplane.io/owner';
export const LOCK = 'servingstack.fn.crossplane.io/lock';
export const GATEWAY = 'Gateway serving-system/inference-gateway';
export const HTTP_ROUTE = 'HTTPRoute ml/llama';
export const POOL = 'InferencePool ml/gpus';
export const CLAIM = 'ConfigMap default/helm-release.envoy-gateway-system.envoy-gateway';
export const SERVICE = 'Service ml/pool-gpus-77fe5478';

/** A world whose workload cluster can take pools. */
export function worldForPools(): World {
  const world = new World();
  world.providers.gateway = gateways.serving(ADDRESS);
  world.workload.put(crdOf('InferencePool', 'inference.networking.k8s.io'), tenantNamespace('ml'));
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

export const selecting = (gpu: string) => ({ clusterSelector: { matchLabels: { gpu } } });

/** A pool that serves on h100, and a second workload cluster with a100 for it to move to. */
export async function besideWest() {
  const world = worldForPools();
  const west = world.addCluster('west');
  west.put(...GATEWAY_API_CRDS, crdOf('InferencePool', 'inference.networking.k8s.io'), tenantNamespace('ml'));
  const { pool } = await serving({ pool: selecting('h100') }, world);
  const cluster = world.apply(inferenceCluster('west', { secrets: secretsOf('west') }, { gpu: 'a100' }));
  await world.settle();
  return { world, west, pool, cluster };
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
