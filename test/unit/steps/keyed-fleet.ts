import {
  apiKey,
  crdOf,
  keyIn,
  modelRoute,
  send,
  servingPool,
  startServing,
  type World,
} from '../../../testkit/model/index.ts';
import { fleetOf } from './fleet.ts';

const GROUP = 'gateway.envoyproxy.io';

export const CHAT = '/ml/llama/v1/chat/completions';

/** Gives a cluster of `fleetOf` the script, and the status that says so. */
export function checkKeys(world: World, cluster: any): void {
  const workload = world.clusters.get(cluster.metadata.name)!;
  workload.put(crdOf('HTTPRouteFilter', GROUP), crdOf('EnvoyExtensionPolicy', GROUP));
  workload.put({
    apiVersion: `${GROUP}/v1alpha1`,
    kind: 'EnvoyExtensionPolicy',
    metadata: { name: 'script', namespace: 'default' },
    spec: { lua: [{ type: 'Inline' }] },
  });
  world.patch(cluster, { status: { tenants: { apiKeys: { ready: true } } } });
}

/** The keyed route llama on every one of `names`, which all check keys, and the key web. */
export async function keyedFleet(names = ['a'], { route: routeSpec = {}, pool: poolSpec = {} } = {}) {
  const { world, clusters } = fleetOf(...names);
  const on = (name: string) => world.clusters.get(name)!;
  for (const name of names) {
    checkKeys(world, clusters[name]);
    startServing(on(name), 'vllm');
  }
  const pool = world.apply(servingPool('vllm', { endpointPickerRef: undefined, ...poolSpec }));
  const route = world.apply(
    modelRoute('llama', 'vllm', { access: 'Key', replicas: names.length, ...routeSpec }),
  );
  const web = world.apply(apiKey('web'));
  await world.settle();
  const statusFor = (key?: string, cluster = names[0]) => send(on(cluster), CHAT, { key }).status;
  return { world, clusters, on, pool, route, web, key: keyIn(world, web), statusFor };
}
