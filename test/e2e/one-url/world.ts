import { type ClientOptions, modelClient } from '../../../testkit/plane/data-plane/client.ts';
import {
  eventually,
  kinds,
  type KubeObject,
  ref,
  serversOf,
  startPlane,
  TUTORIAL_MODEL,
} from '../../../testkit/plane/index.ts';
import { apiKeyFor, credentialsOf, modelService } from '../../../testkit/plane/one-url.ts';
import { CERTIFICATE, playCertManager } from '../../../testkit/plane/stand-ins/cert-manager.ts';
import { PATIENCE, until } from '../fleet/expect.ts';
import { ADMIN, modelRoute, only, servingPool } from '../fleet/manifests.ts';
import { deploy } from '../traffic/world.ts';

export const MODEL = TUTORIAL_MODEL;
/** Envoy would read parts of this as a format string, and a header match takes none of it as it is. */
export const ODD_MODEL = '100% "ünï"/模型 %REQ(authorization)% \\';

export const POOL = servingPool('team-a', 'gpus', { endpointPickerRef: undefined });
/** On both clusters, with keys. */
export const CHAT = modelRoute(POOL, 'chat', {
  modelName: MODEL,
  replicas: 2,
  access: 'Key',
  drainSeconds: 15,
});
/** On east alone, with no key of its own, and with one path. */
export const ODD = modelRoute(POOL, 'odd', {
  modelName: ODD_MODEL,
  paths: ['/v1/chat/completions'],
  ...only('east'),
});
export const SERVICE = modelService('team-a', 'models', only('east'));
export const WEB_APP = apiKeyFor(SERVICE, 'web-app');
export const ONLY_ODD = apiKeyFor(SERVICE, 'only-odd', { routes: ['odd'] });

const WEST_HOST = 'west.models.example.com';

/** With the gateway-only stack and one proxy, on the workload cluster of the same name, and labelled with it. */
export const frontDoor = (name: string, gateway: object = {}): KubeObject => ({
  ...kinds.InferenceCluster,
  metadata: { name, labels: { site: name } },
  spec: {
    namespace: ADMIN,
    secrets: [{ type: 'Kubeconfig', name, key: 'kubeconfig' }],
    gateway: { frontDoor: true, replicas: 1, ...gateway },
  },
});

export type World = Awaited<ReturnType<typeof startWorld>>;

/**
 * Two clusters that both serve models and both are front doors. East is private, with plain HTTP on an IP address. West stands
 * for another cloud: it is Public, with HTTPS from a private CA, behind a load balancer that has a hostname.
 */
export async function startWorld() {
  const plane = await startPlane({ name: 'one-url' });
  const { kube, site } = plane;
  const clients: ReturnType<typeof modelClient>[] = [];

  function newClient(options: Partial<ClientOptions> = {}) {
    clients.push(modelClient({ model: MODEL, ca: site.ca, ...options }));
    return clients.at(-1)!;
  }

  async function stop(): Promise<void> {
    await Promise.all(clients.map((client) => client.close()));
    await plane.stop();
  }

  async function joinEast() {
    const workload = await plane.addWorkload('east', { dataPlane: true });
    const xr = await kube.apply(frontDoor('east'));
    return { ...workload, xr, address: await workload.dataPlane.addLoadBalancer() };
  }

  async function joinWest() {
    const workload = await plane.addWorkload('west', { dataPlane: true });
    await playCertManager(site, workload.kube);
    await workload.kube.apply(ref(kinds.Namespace, 'serving-system'));
    const spec = { secretName: 'tls', dnsNames: [WEST_HOST] };
    // The API server takes a moment to serve a new kind.
    await eventually(
      () => workload.kube.apply({ ...ref(CERTIFICATE, 'tls', 'serving-system'), spec }),
      PATIENCE,
    );
    const tls = { certificateRefs: [{ name: 'tls' }] };
    const listeners = [{ name: 'https', port: 443, protocol: 'HTTPS', hostname: WEST_HOST, tls }];
    const xr = await kube.apply(
      frontDoor('west', { exposure: 'Public', listeners, caBundle: String(site.ca) }),
    );
    const address = await workload.dataPlane.addLoadBalancer(undefined, undefined, 'lb-1.cloud.example.com');
    return { ...workload, xr, address };
  }

  async function create(...manifests: KubeObject[]): Promise<void> {
    await kube.apply(ref(kinds.Namespace, manifests[0].metadata.namespace!));
    for (const manifest of manifests) await kube.apply(manifest);
  }

  /** Waits until a route or a service has just these endpoints, and returns them. */
  async function untilStates(xr: KubeObject, states: Record<string, string>): Promise<any[]> {
    const { status } = await until(kube, xr, (object) =>
      expect(object.status.endpoints.map((each: any) => [each.cluster, each.state])).toEqual(
        Object.entries(states),
      ),
    );
    return status.endpoints;
  }

  try {
    const [east, west] = await Promise.all([joinEast(), joinWest()]);
    await create(POOL, CHAT, ODD, SERVICE, WEB_APP, ONLY_ODD);
    for (const cluster of [east, west]) await deploy(cluster, serversOf(POOL, [MODEL, ODD_MODEL]));
    await untilStates(CHAT, { east: 'Serving', west: 'Serving' });
    await untilStates(SERVICE, { east: 'Serving' });
    const { apiKey, url } = await credentialsOf(kube, WEB_APP, PATIENCE);
    /** The one URL of every test. It is never read again. */
    const door = { url, address: east.address };
    const client = newClient({ apiKey });

    /** Waits until these clusters, and no other, answer the requests for MODEL at that URL. */
    async function untilAnsweredBy(clusters: string[], by = client): Promise<void> {
      async function sample(): Promise<void> {
        const answers = await Promise.all(Array.from({ length: 40 }, () => by.chat(door)));
        expect([...new Set(answers)].sort()).toEqual(clusters);
      }
      await eventually(sample, PATIENCE, `answers from ${clusters.join(' and ')}`, 1000);
    }

    await untilAnsweredBy(['east', 'west']);
    return {
      plane,
      kube,
      east,
      west,
      door,
      apiKey,
      client,
      create,
      newClient,
      untilStates,
      untilAnsweredBy,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
