// An installed cluster becomes a front door, meets an administrator's policies, and turns Public. It runs the oldest
// supported Envoy Gateway, so that its validation sees the script too. The world's own clusters run the newest.
import { setTimeout as sleep } from 'node:timers/promises';
import { type ClientOptions, type Endpoint, modelClient } from '../../../testkit/plane/data-plane/client.ts';
import {
  condition,
  eventually,
  kinds,
  modelServers,
  type Plane,
  ref,
  TUTORIAL_MODEL,
} from '../../../testkit/plane/index.ts';
import { credentialsOf } from '../../../testkit/plane/one-url.ts';
import { CERTIFICATE, playCertManager } from '../../../testkit/plane/stand-ins/cert-manager.ts';
import { PATIENCE, TEST_TIMEOUT, until } from '../fleet/expect.ts';
import { ADMIN, modelRoute, only, servingPool } from '../fleet/manifests.ts';
import { deploy } from '../traffic/world.ts';

const HOST = 'models.example.com';
const NAMESPACE = 'serving-system';
const SCRIPT_POLICY = { apiVersion: 'gateway.envoyproxy.io/v1alpha1', kind: 'EnvoyExtensionPolicy' };
const OURS = ref(SCRIPT_POLICY, 'inference-gateway-key-script', NAMESPACE);

const CLUSTER = {
  ...kinds.InferenceCluster,
  metadata: { name: 'north', labels: { site: 'north' } },
  spec: {
    namespace: ADMIN,
    allowedNamespaces: ['team-north'],
    secrets: [{ type: 'Kubeconfig', name: 'north', key: 'kubeconfig' }],
    versions: { envoyGateway: 'v1.9.1' },
    gateway: {
      apiKeys: false,
      replicas: 1,
      listeners: [
        {
          name: 'https',
          port: 443,
          protocol: 'HTTPS',
          hostname: HOST,
          tls: { certificateRefs: [{ name: 'tls' }] },
        },
      ],
    },
  },
};
const POOL = servingPool('team-north', 'gpus', { endpointPickerRef: undefined, ...only('north') });
const OPEN = modelRoute(POOL, 'open');
const KEYED = modelRoute(POOL, 'keyed', { access: 'Key' });
const WEB_APP = { ...ref(kinds.ApiKey, 'web-app', 'team-north'), spec: { routes: ['keyed'] } };

export function installedCluster(planeOf: () => Plane): void {
  let plane: Plane;
  let north: Awaited<ReturnType<Plane['addWorkload']>>;
  let open: Endpoint;
  let keyed: Endpoint;
  let apiKey: string;
  const clients: ReturnType<typeof modelClient>[] = [];

  function newClient(options: Partial<ClientOptions> = {}) {
    clients.push(modelClient({ model: TUTORIAL_MODEL, ca: plane.site.ca, ...options }));
    return clients.at(-1)!;
  }

  async function serving(route: typeof OPEN): Promise<Endpoint> {
    const { status } = await until(plane.kube, route, ({ status }) =>
      expect(status.endpoints).toMatchObject([{ state: 'Serving' }]),
    );
    return status.endpoints[0];
  }

  const untilTenants = (expected: object) =>
    until(plane.kube, CLUSTER, ({ status }) => expect(status.tenants).toMatchObject(expected));
  const soon = (check: () => Promise<unknown>) => eventually(check, PATIENCE, "Envoy's answer", 500);

  beforeAll(async () => {
    plane = planeOf();
    north = await plane.addWorkload('north', { dataPlane: true });
    await playCertManager(plane.site, north.kube);
    await north.kube.apply(ref(kinds.Namespace, NAMESPACE));
    const certificate = {
      ...ref(CERTIFICATE, 'tls', NAMESPACE),
      spec: { secretName: 'tls', dnsNames: [HOST] },
    };
    // The API server takes a moment to serve a new kind.
    await eventually(() => north.kube.apply(certificate), PATIENCE);
    for (const each of [CLUSTER, ref(kinds.Namespace, 'team-north'), POOL, OPEN, KEYED, WEB_APP])
      await plane.kube.apply(each);
    await north.dataPlane.addLoadBalancer();
    await deploy(north, modelServers(POOL));
    open = await serving(OPEN);
    await soon(() => newClient().chat(open));
  }, TEST_TIMEOUT);

  afterAll(() => Promise.all(clients.map((client) => client.close())));

  test(
    'becomes a front door and takes a keyed route, and no request to its open route fails',
    async () => {
      await until(plane.kube, KEYED, (route) =>
        expect(condition(route, 'ReplicasScheduled')?.message).toContain('gateway.apiKeys'),
      );
      const client = newClient();
      const requests: Promise<string>[] = [];
      const send = () => (requests.length % 2 === 0 ? client.chat(open) : client.stream(open));
      const timer = setInterval(() => requests.push(send().catch((error) => error.message)), 200);
      try {
        await plane.kube.patch(CLUSTER, { spec: { gateway: { apiKeys: null, frontDoor: true } } });
        await untilTenants({ apiKeys: { ready: true }, frontDoor: { ready: true } });
        keyed = await serving(KEYED);
        ({ apiKey } = await credentialsOf(plane.kube, WEB_APP, PATIENCE));
        await soon(() => newClient({ apiKey }).chat(keyed));
        await sleep(2000);
      } finally {
        clearInterval(timer);
      }
      expect(new Set(await Promise.all(requests))).toEqual(new Set(['north']));
      expect(await newClient({ apiKey }).headersReceived(keyed)).toMatchObject({ 'x-caller': 'web-app' });
    },
    TEST_TIMEOUT,
  );

  test.each([
    ["a listener's own", 'https'],
    ['an older', undefined],
  ])(
    'lets no key in under %s EnvoyExtensionPolicy, and says so with the fix',
    async (words, sectionName) => {
      const target = {
        group: 'gateway.networking.k8s.io',
        kind: 'Gateway',
        name: 'inference-gateway',
        sectionName,
      };
      const lua = [{ type: 'Inline', inline: 'function envoy_on_request(handle) end' }];
      // Of two that are created in one second, the first by name counts as the older.
      const theirs = { ...ref(SCRIPT_POLICY, 'audit', NAMESPACE), spec: { targetRefs: [target], lua } };
      await north.kube.apply(theirs);
      if (!sectionName) await north.kube.delete(OURS);

      const message = expect.stringMatching(`${words} EnvoyExtensionPolicy.*patches.gateway-key-script`);
      await untilTenants({ apiKeys: { ready: false, message }, frontDoor: { ready: false } });
      // Crossplane writes an XR's conditions a moment after the rest of its status.
      await until(plane.kube, CLUSTER, (cluster) =>
        expect(condition(cluster, 'ComponentsReady')).toMatchObject({ reason: 'Degraded', message }),
      );
      for (const options of [{ apiKey }, {}])
        await soon(() => expect(newClient(options).chat(keyed)).rejects.toMatchObject({ status: 401 }));
      expect(await newClient().chat(open)).toBe('north');

      await north.kube.delete(theirs);
      await untilTenants({ apiKeys: { ready: true } });
      await soon(() => newClient({ apiKey }).chat(keyed));
    },
    TEST_TIMEOUT,
  );

  test(
    'turns Public, and the internet reaches its keyed route but never its open one',
    async () => {
      const localAddress = await north.dataPlane.addClient('198.51.100.7');
      const stranger = newClient({ localAddress });
      await expect(stranger.chat(open)).rejects.toThrow('Connection error');

      await plane.kube.patch(CLUSTER, { spec: { gateway: { exposure: 'Public' } } });
      const firstAnswer = async () => {
        const status = await stranger.chat(open).then(
          () => 200,
          (error) => error.status,
        );
        if (status === undefined) throw new Error('The load balancer is still closed.');
        return status;
      };
      expect(await eventually(firstAnswer, PATIENCE, 'an open load balancer', 100)).toBe(404);

      await until(plane.kube, CLUSTER, ({ status }) => expect(status.gateway.exposure).toBe('Public'));
      await soon(() => newClient({ apiKey, localAddress }).chat(keyed));
      await expect(stranger.chat(keyed)).rejects.toMatchObject({ status: 401 });
    },
    TEST_TIMEOUT,
  );
}
