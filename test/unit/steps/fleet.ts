import {
  clusterConfigs,
  conditionOf,
  crdOf,
  GATEWAY_API_CRDS,
  modelRoute,
  servingPool,
  startServing,
  World,
} from '../../../testkit/model/index.ts';

const TYPE = { apiVersion: 'inference.fn.crossplane.io/v1alpha1', kind: 'InferenceCluster' };

/** An InferenceCluster with the status that the Cluster step writes. */
export function clusterWith(name: string, reason = 'Available', spec: object = {}, labels: object = {}) {
  const status = reason === 'Available' ? 'True' : 'False';
  return {
    ...TYPE,
    metadata: { name, labels },
    spec,
    status: {
      gateway: { name: 'inference-gateway', namespace: 'serving-system', url: `http://${name}.example.com` },
      providerConfigRef: { name: `${name}-config` },
      stackRef: {
        apiVersion: TYPE.apiVersion,
        kind: 'ServingStack',
        name: `${name}-stack`,
        namespace: 'default',
      },
      conditions: [
        { type: 'ComponentsReady', status: 'True' },
        { type: 'GatewayReady', status, reason },
        { type: 'Schedulable', status, reason },
      ],
    },
  };
}

/** The workload cluster behind `clusterWith(name)`, with the CRDs that a stack would have installed. */
export function addWorkload(world: World, name: string): void {
  world.addCluster(name).put(...GATEWAY_API_CRDS, crdOf('InferencePool', 'inference.networking.k8s.io'));
  for (const config of clusterConfigs(`${name}-config`, name)) world.apply(config);
}

/** A world whose InferenceClusters keep the status that they are given. Workload clusters a to d await them. */
export function fleetOf(...names: string[]) {
  const world = new World();
  world.pipelines.InferenceCluster = undefined;
  for (const name of new Set(['a', 'b', 'c', 'd', ...names])) addWorkload(world, name);
  const clusters = Object.fromEntries(names.map((name) => [name, world.apply(clusterWith(name))]));
  return { world, clusters };
}

export const placedOn = (route: any): string[] =>
  (route.status.endpoints ?? []).map(({ cluster }: any) => cluster);

export const verdict = (xr: any, type: string) => {
  const { reason, message } = conditionOf(xr, type);
  return `${reason}: ${message}`;
};

export const REQUIRE_SERVING = { readiness: { require: 'Serving' } };

/** The pool vllm on `clusters`, with pods on those in `servers`, and the route llama. */
export async function servedBy(
  servers: string[],
  { clusters: names = servers, pool: poolSpec = {}, route: routeSpec = {} } = {},
) {
  const { world, clusters } = fleetOf(...names);
  const on = (name: string) => world.clusters.get(name)!;
  for (const name of servers) startServing(on(name), 'vllm');
  const pool = world.apply(servingPool('vllm', poolSpec));
  const route = world.apply(modelRoute('llama', 'vllm', routeSpec));
  await world.settle();
  const schedule = (name: string, scheduling: string) =>
    world.patch(clusters[name], { spec: { scheduling } });
  /** Lets time pass in steps, as a TTL would, and not in one jump. */
  async function wait(seconds: number, step = 100) {
    await world.settle();
    for (const end = world.now + seconds * 1000; world.now < end;)
      await world.settle(Math.min(step, (end - world.now) / 1000));
  }
  return { world, clusters, on, pool, route, schedule, wait };
}

/** A route's or a pool's states, by cluster. */
export const statesOf = ({ status }: any) =>
  Object.fromEntries(
    (status.endpoints ?? status.clusters ?? []).map((each: any) => [each.cluster ?? each.name, each.state]),
  );

export const isReady = (xr: any) => conditionOf(xr, 'Ready')?.status === 'True';

/** The clusters that a client of the route's endpoints would use. */
export const readyOn = (route: any): string[] =>
  (route.status.endpoints ?? []).flatMap(({ cluster, ready }: any) => (ready ? cluster : []));
