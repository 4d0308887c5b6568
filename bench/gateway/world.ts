// Two clusters with plain HTTP, each a front door with one proxy, and the tenants that the benchmark calls.
import { readdirSync, readFileSync } from 'node:fs';
import { modelRoute, only, servingPool } from '../../test/e2e/fleet/manifests.ts';
import { frontDoor } from '../../test/e2e/one-url/world.ts';
import { eventually, kinds, type KubeObject, ref, serversOf, startPlane } from '../../testkit/plane/index.ts';
import { apiKeyFor, credentialsOf, modelService } from '../../testkit/plane/one-url.ts';

export const PATIENCE = 1_200_000;

export const MODEL = 'model';

export type World = Awaited<ReturnType<typeof startWorld>>;
export type Site = World['east'];
export type Tenant = Awaited<ReturnType<World['addTenant']>>;

/** The run has a PID namespace of its own, so /proc holds only its processes. */
function pidWith(words: string): number {
  const commandOf = (pid: string) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return Number(
    readdirSync('/proc').find(
      (pid) => commandOf(pid).includes(words) && commandOf(pid).includes('--service-node'),
    ),
  );
}

export async function startWorld() {
  const plane = await startPlane({ name: 'gateway' });
  const { kube } = plane;

  async function join(name: string) {
    const workload = await plane.addWorkload(name, { dataPlane: true });
    await kube.apply(frontDoor(name));
    const address = await workload.dataPlane.addLoadBalancer();
    const podWith = (labels: string, namespace?: string) =>
      eventually(
        async () =>
          (await workload.kube.list(kinds.Pod, { labels, namespace })).find(({ status }) => status.podIP) ??
          null,
        PATIENCE,
      );
    const proxy = await podWith('app.kubernetes.io/component=proxy');
    return { ...workload, address, podWith, proxy, proxyPid: () => pidWith(`/clusters/${name}/`) };
  }
  const [east, west] = await Promise.all([join('east'), join('west')]);

  /** A namespace with a keyed route for MODEL on `sites`, a service on the first of them, and a key. */
  async function addTenant(namespace: string, sites: (typeof east)[], models = [MODEL]) {
    const pool = servingPool(namespace, 'gpus', {
      endpointPickerRef: undefined,
      ...(sites.length === 1 && only(sites[0].name)),
    });
    const route = modelRoute(pool, MODEL, { access: 'Key', replicas: sites.length });
    const service = modelService(namespace, 'models', only(sites[0].name));
    const key = apiKeyFor(service, 'bench');
    for (const each of [ref(kinds.Namespace, namespace) as KubeObject, pool, route, service, key])
      await kube.apply(each);
    for (const site of sites) {
      await site.kube.waitFor(ref(kinds.Namespace, namespace), () => true, PATIENCE);
      await site.kube.apply(serversOf(pool, models));
    }
    const serves = ({ status }: KubeObject) =>
      status?.endpoints?.filter(({ state }: any) => state === 'Serving').length;
    await kube.waitFor(route, (xr) => serves(xr) === sites.length, PATIENCE);
    await kube.waitFor(service, serves, PATIENCE);
    const server = (await sites[0].podWith('app=gpus', namespace)).status.podIP;
    return {
      pool,
      route,
      service,
      sites,
      serverUrl: `http://${server}:8000/v1`,
      ...(await credentialsOf(kube, key, PATIENCE)),
    };
  }

  return { plane, kube, east, west, addTenant };
}
