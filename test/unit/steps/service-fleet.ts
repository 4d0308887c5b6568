import { crdOf, listModels, modelService, send, type World } from '../../../testkit/model/index.ts';
import { addWorkload, clusterWith } from './fleet.ts';
import { checkKeys, keyedFleet } from './keyed-fleet.ts';

const GROUP = 'gateway.envoyproxy.io';

export const BASE = '/ml.chat/v1';

/** For a cluster that checks keys. */
export function makeFrontDoor(world: World, cluster: any): void {
  world.clusters
    .get(cluster.metadata.name)!
    .put(crdOf('Backend', GROUP), crdOf('BackendTrafficPolicy', GROUP));
  world.patch(cluster, { status: { tenants: { frontDoor: { ready: true } } } });
}

/** A front door with no model servers. */
export function addFrontDoor(world: World, name: string) {
  addWorkload(world, name);
  const cluster = world.apply(clusterWith(name, 'Cordoned', { scheduling: 'Cordoned' }, { site: name }));
  world.patch(cluster, {
    status: {
      conditions: [
        ...cluster.status.conditions.filter(({ type }: any) => type !== 'GatewayReady'),
        { type: 'GatewayReady', status: 'True' },
      ],
    },
  });
  checkKeys(world, cluster);
  makeFrontDoor(world, cluster);
  return cluster;
}

type ByCluster = Record<string, string>;

/** The keyed route llama on the clusters in `addresses`, the key web, and the service chat on the cluster `door`. */
export async function serviceFleet({
  addresses = { a: '10.0.0.1', b: '10.0.0.2' } as ByCluster,
  urls = {} as ByCluster,
  spec = {},
  route = {},
} = {}) {
  const fleet = await keyedFleet(Object.keys(addresses), { route });
  const { world, clusters, on, key } = fleet;
  const setAddress = (name: string, address: string, url = `http://${address}`) =>
    world.patch(clusters[name], {
      metadata: { labels: { site: name } },
      status: { gateway: { address, url } },
    });
  for (const [name, address] of Object.entries(addresses)) setAddress(name, address, urls[name]);
  const doorCluster = addFrontDoor(world, 'door');
  await world.settle();
  const service = world.apply(modelService('chat', spec));
  await world.settle();

  const door = on('door');
  const call = (model?: string, as: string | undefined = key, path = '/chat/completions') =>
    send(door, BASE + path, { key: as, model });
  const backendOf = (name: string) => door.get(`Backend ml/${name}`).spec;
  /** The IP address or the public name that an endpoint of a Backend leads to. */
  function addressOf({ ip, fqdn }: any): string {
    const slice =
      fqdn?.hostname.endsWith('.ml.svc') && door.get(`EndpointSlice ml/${fqdn.hostname.split('.')[0]}`);
    return slice ? slice.endpoints[0].addresses[0] : (ip?.address ?? fqdn.hostname);
  }
  return {
    ...fleet,
    service,
    door,
    doorCluster,
    call,
    setAddress,
    list: (as: string | undefined = key) => listModels(door, BASE, as),
    /** The specs of the Backends that a model's requests go to. */
    backends: (model = 'llama') => Object.keys(call(model).shares ?? {}).map(backendOf),
    /** The share of a model's requests that each address gets, in percent. */
    shares: (model = 'llama') =>
      Object.fromEntries(
        Object.entries(call(model).shares ?? {}).flatMap(([name, share]) => {
          const { endpoints } = backendOf(name);
          return endpoints.map((each: any) => [addressOf(each), Math.round(share / endpoints.length)]);
        }),
      ),
    async edit(xr: any, spec: object) {
      world.patch(xr, { spec });
      await world.settle();
    },
  };
}
