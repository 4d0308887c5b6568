import { clusterConfigs, conditionOf, crdOf, GATEWAY_API_CRDS, World } from '../../../testkit/model/index.ts';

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
