import { type ClientOptions, modelClient } from '../../../testkit/plane/data-plane/client.ts';
import {
  condition,
  endpointPicker,
  eventually,
  kinds,
  type KubeObject,
  modelServers,
  readManifests,
  ref,
  startPlane,
  TUTORIAL_MODEL,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { playCertManager } from '../../../testkit/plane/stand-ins/cert-manager.ts';
import { PATIENCE, until } from '../fleet/expect.ts';
import { SPARE } from '../fleet/fleet.ts';
import { extensionCrds, fullCluster, modelRoute, only, servingPool, switched } from '../fleet/manifests.ts';

export const API_KEY = 'key-of-team-a';

/** How long Envoy may take to follow what an endpoint's state already says, on a busy machine. */
const SETTLING = 60_000;

/** A namespace with one pool, and one route that begins on `site`. */
export function tenant(namespace: string, site: string, picker: boolean) {
  const pool = servingPool(namespace, 'gpus', {
    pollSeconds: 3,
    ...(!picker && { endpointPickerRef: undefined }),
  });
  return { pool, picker, route: routeOn(pool, 'chat', site) };
}
export type Tenant = ReturnType<typeof tenant>;

export const routeOn = (pool: KubeObject, name: string, site: string, spec: object = {}) =>
  modelRoute(pool, name, { ...only(site), readiness: { require: 'Serving' }, ...spec });

export const PICKED = tenant('picked', 'east', true);
export const PLAIN = tenant('plain', 'east', false);
export const TENANTS = [PICKED, PLAIN];

export type World = Awaited<ReturnType<typeof startWorld>>;

/** Two clusters with the full stack. East has two plain HTTP listeners, and west is examples/https-api-key. */
export async function startWorld() {
  const plane = await startPlane({ name: 'traffic' });
  const { kube } = plane;
  const clients: ReturnType<typeof modelClient>[] = [];

  function newClient(options: Partial<ClientOptions> = {}) {
    clients.push(modelClient({ model: TUTORIAL_MODEL, apiKey: API_KEY, ca: plane.site.ca, ...options }));
    return clients.at(-1)!;
  }

  async function stop(): Promise<void> {
    await Promise.all(clients.map((client) => client.close()));
    await plane.stop();
  }

  async function join(name: string, spec: object) {
    const workload = await plane.addWorkload(name, { dataPlane: true });
    await playCertManager(plane.site, workload.kube);
    const xr = await kube.apply(fullCluster(name, { ...spec, ...switched(false, SPARE) }));
    return { ...workload, xr, address: await workload.dataPlane.addLoadBalancer() };
  }

  async function create(...manifests: KubeObject[]): Promise<void> {
    await kube.apply(ref(kinds.Namespace, manifests[0].metadata.namespace!));
    for (const manifest of manifests) await kube.apply(manifest);
  }

  /** Waits until a route has just these endpoints, and its Serving condition says some words. Returns the endpoints. */
  async function untilStates(route: KubeObject, states: Record<string, string>, words = '') {
    const { status } = await until(kube, route, (object) => {
      const found = object.status.endpoints.map((each: any) => [each.cluster, each.state, each.ready]);
      // Each endpoint that turns Unknown here was ready before.
      const ready = Object.values(states).includes('Serving') ? 'Serving' : 'Unknown';
      expect(found).toEqual(Object.entries(states).map((each) => [...each, each[1] === ready]));
      expect(condition(object, 'Serving')?.message).toContain(words);
    });
    return status.endpoints;
  }

  /** Waits for an endpoint to say Serving, and to settle. From then on, every request must be answered. */
  async function expectServing(route: KubeObject, cluster: string, others: Record<string, string> = {}) {
    const states = Object.fromEntries(Object.entries({ ...others, [cluster]: 'Serving' }).sort());
    const endpoint = (await untilStates(route, states)).find((each: any) => each.cluster === cluster);
    // With a client each, the requests take connections of their own, and so reach both proxies.
    const ask = () =>
      Promise.all([1, 2, 3].flatMap(() => [newClient().chat(endpoint), newClient().stream(endpoint)]));
    await eventually(ask, SETTLING, `the first answers from ${endpoint.url}`, 1000);
    for (let round = 0; round < 3; round++) expect(new Set(await ask())).toEqual(new Set([cluster]));
    return endpoint;
  }

  try {
    await kube.apply(extensionCrds());
    const [{ gateway, extraComponents }] = readManifests('examples/https-api-key/xr.yaml').map(
      ({ spec }) => spec,
    );
    // The example admits one namespace to each listener. Here, all but team-b share team-a's listener, and so its key.
    gateway.listeners[0].allowedRoutes.namespaces.selector = {
      matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: ['team-b'] }],
    };
    const listeners = [
      { name: 'http', port: 80, protocol: 'HTTP' },
      { name: 'internal', port: 8080, protocol: 'HTTP' },
    ];
    const [east, west] = await Promise.all([
      join('east', { gateway: { listeners } }),
      join('west', { gateway, extraComponents }),
    ]);
    return { plane, kube, east, west, create, newClient, untilStates, expectServing, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Applies a tenant's own manifests to a workload cluster, once its pool has made the namespace. */
export async function deploy(cluster: Workload, ...manifests: KubeObject[]): Promise<void> {
  await eventually(() => cluster.kube.get(ref(kinds.Namespace, manifests[0].metadata.namespace!)), PATIENCE);
  for (const manifest of manifests) await cluster.kube.apply(manifest);
}

export const startPods = (cluster: Workload, { pool, picker }: Tenant) =>
  deploy(cluster, ...(picker ? endpointPicker(pool) : []), modelServers(pool));
