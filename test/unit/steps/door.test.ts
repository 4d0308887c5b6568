// The stack's side of keys, front doors and exposure: Public. test/e2e/one-url shows what Envoy Gateway makes of it.
import { rootCertificates } from 'node:tls';
import {
  apiKey,
  crdOf,
  ENVOY_GATEWAY_CRDS,
  inferenceCluster,
  modelRoute,
  released,
  startServing,
  underTest,
  type World,
} from '../../../testkit/model/index.ts';
import { liveIn } from '../../../testkit/search/plan.ts';
import { reportOf } from '../plan/support.ts';
import { GATEWAY, HTTP_ROUTE, serving, worldForPools } from '../safety/support.ts';
import { isReady, placedOn, verdict } from './fleet.ts';
import { stack } from './support.ts';

const SCRIPT = 'EnvoyExtensionPolicy serving-system/inference-gateway-key-script';
const BUFFER = 'ClientTrafficPolicy serving-system/inference-gateway-request-buffer';
const RELEASE = 'HelmRelease envoy-gateway-system/envoy-gateway';
const PROXY = 'EnvoyProxy serving-system/inference-gateway';
const READY = { ready: true };

const HTTPS = [{ name: 'https', port: 443, protocol: 'HTTPS', tls: { certificateRefs: [{ name: 'tls' }] } }];
const PUBLIC = { exposure: 'Public', listeners: HTTPS };

const policyOf = (kind: string, spec: object = {}, sectionName?: string) => ({
  apiVersion: 'gateway.envoyproxy.io/v1alpha1',
  kind,
  metadata: { name: 'theirs', namespace: 'serving-system' },
  spec: {
    targetRefs: [
      { group: 'gateway.networking.k8s.io', kind: 'Gateway', name: 'inference-gateway', sectionName },
    ],
    ...spec,
  },
});
const withPolicy = (...args: Parameters<typeof policyOf>) => ({
  extraComponents: [
    { name: 'theirs', dependsOn: ['gateway'], celQuery: 'true', manifests: [policyOf(...args)] },
  ],
});
const withApis = (extensionApis: object) => ({
  components: { 'envoy-gateway': { values: { config: { envoyGateway: { extensionApis } } } } },
});

async function clusterWith(spec: object = {}, prepare: (world: World) => unknown = () => {}) {
  const world = worldForPools();
  world.workload.put(crdOf('SecurityPolicy', 'gateway.envoyproxy.io'));
  startServing(world.workload, 'gpus');
  prepare(world);
  const { cluster, route } = await serving({ cluster: spec }, world);
  const { workload } = world;
  return {
    world,
    cluster,
    route,
    tenants: () => cluster.status.tenants,
    present: () => [SCRIPT, BUFFER].filter((target) => workload.get(target)),
    apis: () => workload.get(RELEASE).spec.values?.config?.envoyGateway?.extensionApis,
    service: () => workload.get(PROXY).spec.provider.kubernetes.envoyService,
    /** Returns what the edit wrote to these targets on the workload cluster, in order. */
    async edit(change: object, targets: string[] = []) {
      const before = workload.log.length;
      world.patch(cluster, { spec: change });
      await world.settle(60);
      return workload.log
        .slice(before)
        .flatMap(({ action, target }) => (targets.includes(target) ? `${action} ${target}` : []));
    },
  };
}

describe('keys', () => {
  test('a new cluster checks them, and is no front door', async () => {
    const { present, apis, tenants } = await clusterWith();
    expect([present(), apis()]).toEqual([[SCRIPT], { enableLua: true }]);
    expect([tenants().apiKeys, tenants().frontDoor, tenants().keysOnly]).toEqual([
      READY,
      undefined,
      undefined,
    ]);
  });

  test('a new cluster is Schedulable in as many passes with them as without', async () => {
    async function passes(gateway: object): Promise<number> {
      const world = worldForPools();
      const cluster = world.apply(inferenceCluster('east', { gateway }));
      for (let count = 1; count < 100; count++) {
        await world.reconcile(cluster);
        if (verdict(cluster, 'Schedulable').startsWith('Available')) return count;
        await world.reconcile(world.resourcesOf(cluster)['serving-stack']);
        world.runControllers();
      }
      throw new Error('It never became Schedulable.');
    }
    expect(await passes({})).toBe(await passes({ apiKeys: false }));
  });

  test('a cluster that the last release installed gets nothing, until it asks', async () => {
    const { world, present, apis, tenants, edit } = await clusterWith({}, (world) => world.use(released()));
    const release = world.workload.get(RELEASE);
    world.use(underTest);
    await world.settle(600);
    expect([present(), tenants().apiKeys, world.workload.get(RELEASE)]).toEqual([[], undefined, release]);

    const written = await edit({ gateway: { apiKeys: true } }, [RELEASE, SCRIPT, GATEWAY, PROXY]);
    expect(written).toEqual([`change ${RELEASE}`, `create ${SCRIPT}`]);
    expect([apis(), tenants().apiKeys]).toEqual([{ enableLua: true }, READY]);
  });

  test('the script waits until the chart has Lua on, as it would otherwise fail every request', async () => {
    const { world, present, tenants, edit } = await clusterWith({ gateway: { apiKeys: false } });
    world.providers.frozen.add('envoy-gateway');
    await edit({ gateway: { apiKeys: true } });
    expect([present(), tenants().apiKeys.ready]).toEqual([[], false]);
    world.providers.frozen.clear();
    await world.settle(60);
    expect([present(), tenants().apiKeys]).toEqual([[SCRIPT], READY]);
  });

  test('the script goes before the chart has Lua off, and stays away once the field is removed', async () => {
    const { apis, tenants, edit } = await clusterWith();
    const written = await edit({ gateway: { apiKeys: false } }, [RELEASE, SCRIPT]);
    expect(written).toEqual([`delete ${SCRIPT}`, `change ${RELEASE}`]);
    expect(await edit({ gateway: { apiKeys: null } }, [RELEASE, SCRIPT])).toEqual([]);
    expect([apis(), tenants().apiKeys]).toEqual([undefined, undefined]);
  });

  test("under someone else's Envoy Gateway they are off, until the cluster asks", async () => {
    const { present, tenants, edit } = await clusterWith(
      { components: { 'envoy-gateway': { enabled: false } } },
      (world) => world.workload.put(...ENVOY_GATEWAY_CRDS),
    );
    expect(present()).toEqual([]);
    await edit({ gateway: { apiKeys: true } });
    expect([present(), tenants().apiKeys]).toEqual([[SCRIPT], READY]);
  });

  test('they are checked throughout an upgrade of the chart, a new limit and a lost status', async () => {
    const { world, cluster, edit } = await clusterWith({ gateway: { frontDoor: true } });
    const versions = world.record(cluster);
    await edit({ versions: { envoyGateway: 'v1.10.1' }, gateway: { maxRequestBytes: 1_000_000 } });
    world.loseStatus(world.resourcesOf(world.resourcesOf(cluster)['serving-stack'])['gateway-key-script']);
    await world.settle(60);
    expect(world.workload.get(SCRIPT).spec.lua[0].inline).toContain('MAX_REQUEST_BYTES = 1000000\n');
    const reports = versions.flatMap(({ status }: any) => [status.tenants.apiKeys, status.tenants.frontDoor]);
    expect(new Set(reports.map(({ ready }: any) => ready))).toEqual(new Set([true]));
  });
});

test("a restore changes no route, though the script's Object has no snapshot for a while", async () => {
  const { world, cluster } = await clusterWith({ gateway: { frontDoor: true } });
  const before = world.workload.log.length;
  const slow = ['envoy-gateway', 'gateway-key-script', 'gateway-request-buffer'];
  for (const key of slow) world.providers.frozen.add(key);
  world.restore();
  await world.settle(10);
  expect(cluster.status.tenants).toMatchObject({ apiKeys: READY, frontDoor: READY });
  world.providers.frozen.clear();
  await world.settle(60);
  expect(world.workload.log.slice(before).map(({ target }) => target)).toEqual([]);
});

describe('a cluster that cannot check keys', () => {
  const fromHeader = (name: string) => ({ apiKeyAuth: { extractFrom: [{ headers: [name] }] } });
  const WANTS_AUTHORIZATION = /SecurityPolicy theirs wants the Authorization header.*another header/;

  test.each<[object, RegExp]>([
    [
      withPolicy('EnvoyExtensionPolicy'),
      /EnvoyExtensionPolicy theirs cannot share.*patches.gateway-key-script/,
    ],
    [withPolicy('SecurityPolicy', fromHeader('authorization'), 'http'), WANTS_AUTHORIZATION],
    [withPolicy('SecurityPolicy', { jwt: { providers: [{ name: 'sso' }] } }), WANTS_AUTHORIZATION],
    [withPolicy('SecurityPolicy', { basicAuth: {} }), WANTS_AUTHORIZATION],
    [withApis({ enableLua: false }), /switch Lua off; remove enableLua/],
    [withApis({ disableLua: true }), /switch Lua off; remove enableLua and disableLua/],
  ])('case %# gives way quietly, and says why once it is asked to', async (spec, words) => {
    const { world, cluster, present, tenants, edit } = await clusterWith(spec);
    expect([present(), verdict(cluster, 'ComponentsReady')]).toEqual([
      [],
      expect.stringMatching(/^Available/),
    ]);

    const keyed = world.apply(modelRoute('keyed', 'gpus', { access: 'Key' }));
    await edit({ gateway: { apiKeys: true } });
    const message = expect.stringMatching(words);
    expect([present(), tenants().apiKeys, isReady(cluster)]).toEqual([[], { ready: false, message }, true]);
    expect([verdict(cluster, 'ComponentsReady'), verdict(keyed, 'ReplicasScheduled')]).toEqual([
      message,
      message,
    ]);
    expect(verdict(cluster, 'ComponentsReady')).toMatch(/^Degraded/);
  });

  test('is not one whose SecurityPolicy reads another header', async () => {
    const { tenants } = await clusterWith(withPolicy('SecurityPolicy', fromHeader('x-api-key')));
    expect(tenants().apiKeys).toEqual(READY);
  });

  test.each([
    [undefined, /an older EnvoyExtensionPolicy on the Gateway displaces/],
    ['http', /a listener's own EnvoyExtensionPolicy displaces/],
  ])(
    'says so if a policy that was applied by hand, to listener %s, displaces the script',
    async (name, words) => {
      const theirs = policyOf('EnvoyExtensionPolicy', {}, name);
      const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'serving-system' } };
      const { world, cluster, tenants } = await clusterWith({}, (world) =>
        world.workload.put(...ENVOY_GATEWAY_CRDS, namespace, theirs),
      );
      expect([tenants().apiKeys.ready, isReady(cluster)]).toEqual([false, true]);
      expect(verdict(cluster, 'ComponentsReady')).toMatch(words);
      world.workload.delete(theirs);
      await world.settle(60);
      expect(tenants().apiKeys).toEqual(READY);
    },
  );

  test("is not one that gets an administrator's policy later: the script stays, and the cluster says how to have both", async () => {
    const { cluster, present, tenants, edit } = await clusterWith();
    await edit(withPolicy('EnvoyExtensionPolicy'));
    expect([present(), tenants().apiKeys]).toEqual([[SCRIPT], READY]);
    expect(verdict(cluster, 'ComponentsReady')).toMatch(/^Degraded: .*theirs cannot share.*patches/);
  });
});

describe('a front door', () => {
  test('has Backends, a buffer and windows of its limit, and publishes its CA bundle', async () => {
    const caBundle = `# Two CAs\n${rootCertificates[0]}\n${rootCertificates[1]}\n`;
    const { world, apis, tenants } = await clusterWith({ gateway: { frontDoor: true, caBundle } });
    expect(apis()).toEqual({ enableLua: true, enableBackend: true });
    expect(world.workload.get(BUFFER).spec).toMatchObject({
      connection: { bufferLimit: '33554432' },
      http2: { initialStreamWindowSize: '33554432' },
    });
    expect(tenants()).toMatchObject({ apiKeys: READY, frontDoor: READY, caBundle });
  });

  test("gives way to an administrator's ClientTrafficPolicy, and works once the fix is followed", async () => {
    const spec = { gateway: { frontDoor: true }, ...withPolicy('ClientTrafficPolicy') };
    const { cluster, present, tenants, edit } = await clusterWith(spec);
    expect([present(), tenants().apiKeys, tenants().frontDoor.ready]).toEqual([[SCRIPT], READY, false]);
    expect(verdict(cluster, 'ComponentsReady')).toMatch(/^Degraded: .*bufferLimit.*gateway-request-buffer/);
    await edit({ components: { 'gateway-request-buffer': { enabled: false } } });
    expect(tenants().frontDoor).toEqual(READY);
  });

  test.each([
    [withApis({ enableBackend: false }), /switch Backends off/],
    [{ components: { 'gateway-key-script': { enabled: false } } }, /gateway-key-script is switched off/],
  ])('case %# says why it is none', async (spec, words) => {
    const { cluster, tenants } = await clusterWith({ gateway: { frontDoor: true }, ...spec });
    expect(tenants().frontDoor).toEqual({ ready: false, message: expect.stringMatching(words) });
    expect(verdict(cluster, 'ComponentsReady')).toMatch(words);
  });
});

describe('exposure: Public', () => {
  const INTERNET = { 'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internet-facing' };

  test('a new cluster faces the internet, and takes only routes with keys', async () => {
    const { world, cluster, route, service } = await clusterWith({ gateway: PUBLIC });
    const keyed = world.apply(modelRoute('keyed', 'gpus', { access: 'Key' }));
    await world.settle();
    expect([service().annotations, service().loadBalancerSourceRanges]).toEqual([INTERNET, undefined]);
    expect([cluster.status.gateway.exposure, placedOn(route), placedOn(keyed)]).toEqual([
      'Public',
      [],
      ['east'],
    ]);
  });

  test('stated source ranges still apply', async () => {
    const ranges = { loadBalancerSourceRanges: ['198.51.100.0/24'] };
    const { cluster, service } = await clusterWith({ gateway: { ...PUBLIC, service: ranges } });
    expect([cluster.status.gateway.exposure, service()]).toMatchObject(['Public', ranges]);
  });

  test('an installed cluster opens only after its open route has gone, and closes before that is back', async () => {
    const { world, cluster, edit } = await clusterWith({ gateway: { listeners: HTTPS } });
    world.apply(apiKey('web-app'));
    world.apply(modelRoute('keyed', 'gpus', { access: 'Key' }));
    await world.settle();
    const targets = [PROXY, HTTP_ROUTE, 'HTTPRoute ml/keyed'];

    world.providers.frozen.add('route-east');
    expect(await edit({ gateway: PUBLIC }, targets)).toEqual([]);
    expect(verdict(cluster, 'GatewayReady')).toMatch(/becomes Public once .* left: ml\/llama\.$/);
    world.providers.frozen.clear();
    expect(await edit({}, targets)).toEqual([`delete ${HTTP_ROUTE}`, `change ${PROXY}`]);
    expect(cluster.status.gateway.exposure).toBe('Public');

    world.providers.frozen.add('gateway-proxy');
    expect(await edit({ gateway: { exposure: null } }, targets)).toEqual([]);
    world.providers.frozen.clear();
    expect(await edit({}, targets)).toEqual([`change ${PROXY}`, `create ${HTTP_ROUTE}`]);
  });

  test('plan shows the new exposure, and the URL that goes', async () => {
    const spec = { gateway: { listeners: HTTPS } };
    const { world } = await clusterWith(spec);
    const git = [inferenceCluster('east', { gateway: PUBLIC }, { gpu: 'h100' })];
    const { outage, xrs } = reportOf({ git, live: liveIn(world) });
    expect(xrs[0].exposure).toEqual({ previous: 'Private', next: 'Public', outage: false });
    expect([outage, xrs.flatMap(({ urls }) => urls)]).toEqual([
      true,
      [{ url: 'https://203.0.113.10/ml/llama/v1', outage: true }],
    ]);
  });
});

describe('bad input', () => {
  const httpByPatch = {
    spec: {
      forProvider: { manifest: { spec: { listeners: [{ name: 'side', port: 80, protocol: 'HTTP' }] } } },
    },
  };
  const key = '-----BEGIN PRIVATE KEY-----\nc2VjcmV0\n-----END PRIVATE KEY-----';

  test.each<[object, RegExp]>([
    [{ gateway: { exposure: 'Public' } }, /spec.gateway.listeners: must all be HTTPS .* remove http/],
    [{ gateway: PUBLIC, patches: { gateway: httpByPatch } }, /must all be HTTPS .* remove side/],
    [{ gateway: { ...PUBLIC, apiKeys: false } }, /spec.gateway.apiKeys: cannot be false on a Public cluster/],
    [
      { gateway: { frontDoor: true, apiKeys: false } },
      /spec.gateway.apiKeys: cannot be false on a front door/,
    ],
    [{ gateway: { maxRequestBytes: 32 } }, /spec.gateway.maxRequestBytes: .*65536/],
    [{ gateway: { caBundle: `${rootCertificates[0]}\n${key}` } }, /spec.gateway.caBundle: .*no private key/],
    [
      { gateway: { caBundle: rootCertificates[0].replace(/\n.+\n/, '\n') } },
      /spec.gateway.caBundle: must hold/,
    ],
  ])('case %# is refused, and the open route stays', async (change, words) => {
    const { world, cluster, route, edit } = await clusterWith();
    const all = world.workload
      .all()
      .map(({ kind, metadata }) => `${kind} ${metadata.namespace}/${metadata.name}`);
    expect([await edit(change, all), placedOn(route)]).toEqual([[], ['east']]);
    expect(verdict(cluster, 'Schedulable')).toMatch(words);
    expect(JSON.stringify(cluster.status)).not.toContain('c2VjcmV0');
  });

  test('a cluster that was let go with an open route cannot be adopted as Public', async () => {
    const { world, cluster, service } = await clusterWith({ deletionPolicy: 'Orphan' });
    const closed = service().loadBalancerSourceRanges;
    world.delete(cluster);
    await world.settle(120);
    const again = world.apply(inferenceCluster('east', { adoptOrphans: true, gateway: PUBLIC }));
    await world.settle(120);
    expect(world.workload.get(HTTP_ROUTE)).toBeDefined();
    expect(service().loadBalancerSourceRanges).toEqual(closed);
    expect(verdict(again, 'Schedulable')).toContain('spec.gateway.exposure: cannot be Public');
  });

  test('a Composition that publishes no status.tenants has no script, and is told if it needs that', async () => {
    const { resources, condition, edit } = await stack();
    expect(Object.keys(resources())).not.toContain('gateway-key-script');
    await edit({ gateway: { frontDoor: true } });
    expect(condition('ComponentsReady').message).toContain('input.status.tenants: is required');
  });
});
