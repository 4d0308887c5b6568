// Who can reach a Gateway: what the EnvoyProxy on the workload cluster says of the Service, and what the XR reports.
import { isPrivate } from '../../../src/steps/stack/exposure/ranges.ts';
import {
  conditionOf,
  crdOf,
  gateways,
  inferenceCluster,
  released,
  servingStack,
  underTest,
  type World,
} from '../../../testkit/model/index.ts';
import { liveIn } from '../../../testkit/search/plan.ts';
import { reportOf } from '../plan/support.ts';
import { ADDRESS, settled } from './support.ts';

const PROXY = 'EnvoyProxy serving-system/inference-gateway';
const GATEWAY = 'Gateway serving-system/inference-gateway';
const POLICY = 'SecurityPolicy serving-system/keys';
const PRIVATE = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10'];
const PLAIN = { type: 'LoadBalancer', externalTrafficPolicy: 'Cluster' };
const RANGES_ANNOTATION = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const INTERNAL = {
  'service.beta.kubernetes.io/aws-load-balancer-internal': 'true',
  'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internal',
  'service.beta.kubernetes.io/azure-load-balancer-internal': 'true',
  'networking.gke.io/load-balancer-type': 'Internal',
};
const ADVICE =
  'Only clients with private IP addresses can connect. To let in others, list their ranges in spec.gateway.service.loadBalancerSourceRanges.';

const withService = (service: object) => ({ gateway: { service } });
const withRanges = (...loadBalancerSourceRanges: string[]) => withService({ loadBalancerSourceRanges });
const patched = (key: string, spec: object) => ({
  patches: { [key]: { spec: { forProvider: { manifest: { spec } } } } },
});
const patchedService = (envoyService: object) =>
  patched('gateway-proxy', { provider: { kubernetes: { envoyService } } });

const THE_GATEWAY = { group: 'gateway.networking.k8s.io', kind: 'Gateway', name: 'inference-gateway' };
const API_KEYS = { apiKeyAuth: { credentialRefs: [{ name: 'keys' }] } };
const withPolicy = (spec: object = { targetRefs: [THE_GATEWAY], ...API_KEYS }, component: object = {}) => ({
  extraComponents: [
    {
      name: 'keys',
      dependsOn: ['gateway-namespace'],
      manifests: [
        {
          apiVersion: 'gateway.envoyproxy.io/v1alpha1',
          kind: 'SecurityPolicy',
          metadata: { name: 'keys', namespace: 'serving-system' },
          spec,
        },
      ],
      ...component,
    },
  ],
});

async function cluster(spec: object = {}, prepare: (world: World) => unknown = () => {}) {
  const result = await settled(inferenceCluster('east', spec), (world) => {
    world.workload.put(crdOf('SecurityPolicy', 'gateway.envoyproxy.io'));
    prepare(world);
  });
  const { world, xr, condition } = result;
  return {
    ...result,
    service: () => world.workload.get(PROXY).spec.provider.kubernetes.envoyService,
    exposure: () => xr.status.gateway.exposure,
    message: () => condition('GatewayReady').message,
    async answerPolicy(status: 'True' | 'False', reason?: string) {
      const conditions = [{ type: 'Accepted', status, reason, observedGeneration: 1 }];
      world.workload.report(world.workload.get(POLICY), { ancestors: [{ conditions }] });
      await world.settle(60);
    },
    async upgrade() {
      world.use(underTest);
      await world.settle(60);
    },
  };
}

const installedBy = (release: 'v0.1.0' | 'v0.2.0', spec: object = {}) =>
  cluster(spec, (world) => world.use(released(release)));

describe('a new cluster', () => {
  test('takes only private addresses, and asks each cloud for an internal load balancer', async () => {
    const { service, exposure, world } = await cluster();
    expect(service()).toMatchObject({ loadBalancerSourceRanges: PRIVATE, annotations: INTERNAL });
    expect(exposure()).toBe('Private');
    // The Service is closed from its first moment.
    const first = world.workload.log.find(({ after }) => after?.kind === 'EnvoyProxy');
    expect(first?.after.spec.provider.kubernetes.envoyService).toEqual(service());
  });

  test.each([
    ['a public address', [ADDRESS], true],
    ['a hostname', ['lb.example.com'], true],
    ['a private address', ['10.1.2.3'], false],
  ])('with %s, it says who can connect if that is not plain', async (_, addresses, says) => {
    const { message } = await cluster(
      {},
      ({ providers }) => (providers.gateway = gateways.serving(...addresses)),
    );
    expect(message().endsWith(ADVICE)).toBe(says);
  });

  test.each([
    ['everyone', { loadBalancerSourceRanges: ['0.0.0.0/0'] }],
    ['a private range', { loadBalancerSourceRanges: ['10.1.0.0/16'] }],
    ["Kubernetes's annotation", { annotations: { [RANGES_ANNOTATION]: '198.51.100.0/24' } }],
    [
      "Azure's annotation",
      { annotations: { 'service.beta.kubernetes.io/azure-allowed-ip-ranges': '1.2.3.4/32' } },
    ],
  ])('that states %s gets just that', async (_, stated) => {
    for (const spec of [withService(stated), patchedService(stated)]) {
      const { service, exposure, message } = await cluster(spec);
      expect([service(), exposure()]).toEqual([{ ...PLAIN, ...stated }, 'Custom']);
      expect(message()).not.toContain('private');
    }
  });

  test.each([
    ['an empty list', withRanges()],
    ['a patch that removes the ranges', patchedService({ loadBalancerSourceRanges: null })],
    ['a patch that removes the whole Service', patched('gateway-proxy', { provider: null })],
    ['a blank annotation', withService({ annotations: { [RANGES_ANNOTATION]: ' ' } })],
  ])('is not opened by %s', async (_, spec) => {
    const { service, exposure } = await cluster(spec);
    expect([service().loadBalancerSourceRanges, exposure()]).toEqual([PRIVATE, 'Private']);
  });

  test("a user's annotation wins over all of ours for that cloud, and the ranges still close it", async () => {
    const annotations = { 'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internet-facing' };
    const { service } = await cluster(withService({ annotations }));
    const forAws = Object.entries(service().annotations).filter(([key]) => key.includes('aws'));
    expect(Object.fromEntries(forAws)).toEqual(annotations);
    expect(service().annotations['networking.gke.io/load-balancer-type']).toBe('Internal');
    expect(service().loadBalancerSourceRanges).toEqual(PRIVATE);
  });

  test('to restate one of our annotations removes none, which would replace the load balancer', async () => {
    const { service, edit } = await cluster();
    const before = service();
    await edit(
      withService({ annotations: { 'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internal' } }),
    );
    expect(service()).toEqual(before);
  });

  test('a reserved public address is closed by ranges alone, as no internal load balancer could have it', async () => {
    const { service } = await cluster(withService({ loadBalancerIP: ADDRESS }));
    expect(service()).toEqual({ ...PLAIN, loadBalancerIP: ADDRESS, loadBalancerSourceRanges: PRIVATE });
  });

  test('with IPv6, it also takes unique local addresses', async () => {
    const { service } = await cluster(patched('gateway-proxy', { ipFamily: 'DualStack' }));
    expect(service().loadBalancerSourceRanges).toEqual([...PRIVATE, 'fc00::/7']);
  });

  test.each([
    ['ClusterIP', 'Private', withService({ type: 'ClusterIP' })],
    ['NodePort', 'Custom', withService({ type: 'NodePort' })],
    ['NodePort by a patch', 'Custom', patchedService({ type: 'NodePort' })],
    [
      "NodePort by Envoy Gateway's patch",
      'Custom',
      patchedService({ patch: { value: { spec: { type: 'NodePort' } } } }),
    ],
  ])('a Service of type %s gets no options for a load balancer, and is %s', async (_, expected, spec) => {
    const { service, exposure } = await cluster(spec);
    expect([service().loadBalancerSourceRanges, service().annotations]).toEqual([undefined, undefined]);
    expect(exposure()).toBe(expected);
  });
});

describe('an internal load balancer', () => {
  test('stays internal under ranges that are all private, and so keeps its address', async () => {
    const { service, edit, exposure } = await cluster();
    const { annotations } = service();
    await edit(withRanges('10.1.0.0/16'));
    expect(service()).toEqual({ ...PLAIN, annotations, loadBalancerSourceRanges: ['10.1.0.0/16'] });
    expect(exposure()).toBe('Custom');
  });

  test('stops being internal for a public range, and is closed by ranges alone once that goes', async () => {
    const { service, edit } = await cluster();
    await edit(withRanges('10.0.0.0/8', '198.51.100.7/32'));
    expect(service()).toEqual({ ...PLAIN, loadBalancerSourceRanges: ['10.0.0.0/8', '198.51.100.7/32'] });
    await edit({ gateway: {} });
    expect(service()).toEqual({ ...PLAIN, loadBalancerSourceRanges: PRIVATE });
  });

  test('is what a Service gets when it first becomes a load balancer', async () => {
    const { service, edit } = await cluster(withService({ type: 'ClusterIP' }));
    await edit({ gateway: {} });
    expect(service()).toMatchObject({ annotations: INTERNAL, loadBalancerSourceRanges: PRIVATE });
  });
});

describe('a SecurityPolicy', () => {
  test.each([
    ['by name', { targetRefs: [THE_GATEWAY] }],
    ['by the older field', { targetRef: THE_GATEWAY }],
    ['by its only listener', { targetRefs: [{ ...THE_GATEWAY, sectionName: 'http' }] }],
    ['by a selector', { targetSelectors: [{ kind: 'Gateway', matchLabels: {} }] }],
  ])('that targets the Gateway %s leaves the Service as it is stated', async (_, target) => {
    const { service, exposure } = await cluster(withPolicy({ ...target, ...API_KEYS }));
    expect([service(), exposure()]).toEqual([PLAIN, 'Custom']);
  });

  const listeners = [80, 81].map((port) => ({ name: `on-${port}`, port, protocol: 'HTTP' }));
  const [keys] = withPolicy().extraComponents;
  const cors = {
    ...keys.manifests[0],
    metadata: { name: 'cors', namespace: 'serving-system' },
    spec: { targetRefs: [{ ...THE_GATEWAY, sectionName: 'http' }], cors: { allowOrigins: ['*'] } },
  };
  const corsOnListener = { ...keys, name: 'cors', manifests: [cors] };
  test.each([
    ['checks no client', withPolicy({ targetRefs: [THE_GATEWAY], cors: { allowOrigins: ['*'] } })],
    [
      'only denies some',
      withPolicy({ targetRefs: [THE_GATEWAY], authorization: { defaultAction: 'Allow' } }),
    ],
    ['takes clients with no token', withPolicy({ targetRefs: [THE_GATEWAY], jwt: { optional: true } })],
    ["is replaced by a listener's own, which checks no client", { extraComponents: [keys, corsOnListener] }],
    ['targets another Gateway', withPolicy({ targetRefs: [{ ...THE_GATEWAY, name: 'other' }], ...API_KEYS })],
    ['targets a route', withPolicy({ targetRefs: [{ ...THE_GATEWAY, kind: 'HTTPRoute' }], ...API_KEYS })],
    [
      'selects other labels',
      withPolicy({ targetSelectors: [{ kind: 'Gateway', matchLabels: { a: 'b' } }], ...API_KEYS }),
    ],
    ['is in another namespace', { ...withPolicy(), gateway: { namespace: 'elsewhere' } }],
    ['is switched off', withPolicy(undefined, { enabled: false })],
    ['is optional, and not accepted yet', withPolicy(undefined, { required: false })],
    [
      'covers one listener of two',
      {
        ...withPolicy({ targetRefs: [{ ...THE_GATEWAY, sectionName: 'on-80' }], ...API_KEYS }),
        gateway: { listeners },
      },
    ],
  ])('that %s opens nothing', async (_, spec) => {
    const { world, exposure } = await cluster(spec);
    const proxy = world.workload.all().find(({ kind }) => kind === 'EnvoyProxy');
    expect(proxy.spec.provider.kubernetes.envoyService.loadBalancerSourceRanges).toEqual(PRIVATE);
    expect(exposure()).toBe('Private');
  });

  test('that loses to another policy, and so checks no one, brings the ranges back', async () => {
    const { service, answerPolicy } = await cluster(withPolicy());
    await answerPolicy('False', 'Invalid');
    expect(service().loadBalancerSourceRanges).toBeUndefined();
    await answerPolicy('False', 'Conflicted');
    expect(service().loadBalancerSourceRanges).toEqual(PRIVATE);
  });

  test('lifts the ranges of a closed cluster only once it is accepted, and its removal brings them back', async () => {
    const { service, edit, answerPolicy } = await cluster();
    const closed = service();
    await edit(withPolicy());
    expect(service()).toEqual(closed);
    await answerPolicy('True');
    expect(service()).toEqual({ ...PLAIN, annotations: closed.annotations });
    await edit({ extraComponents: [] });
    expect(service()).toEqual(closed);
  });
});

describe("without the stack's own EnvoyProxy", () => {
  const off = (...names: string[]) => ({
    components: Object.fromEntries(names.map((name) => [name, { enabled: false }])),
  });
  const theirs = { group: 'gateway.envoyproxy.io', kind: 'EnvoyProxy', name: 'theirs' };

  test.each([
    [{}, PRIVATE.join(), 'Private'],
    [withRanges('198.51.100.0/24'), '198.51.100.0/24', 'Custom'],
  ])('the Gateway carries the ranges, given %j', async (spec, ranges, expected) => {
    const { world, exposure } = await cluster({ ...spec, ...off('gateway-proxy') });
    expect(world.workload.get(GATEWAY).spec.infrastructure).toEqual({
      annotations: { [RANGES_ANNOTATION]: ranges },
    });
    expect(exposure()).toBe(expected);
  });

  test.each([
    ["another's class", off('gateway-proxy', 'gateway-class')],
    [
      "another's EnvoyProxy on the Gateway",
      patched('gateway', { infrastructure: { parametersRef: theirs } }),
    ],
    ["another's EnvoyProxy on the class", patched('gateway-class', { parametersRef: theirs })],
  ])('%s decides, and the XR does not claim to be Private', async (_, spec) => {
    const { exposure, message } = await cluster(spec);
    expect([exposure(), message()]).toEqual([
      'Custom',
      expect.stringContaining("does not use this stack's EnvoyProxy"),
    ]);
  });

  test("under another's class, our EnvoyProxy on the Gateway still closes it", async () => {
    const { service, exposure } = await cluster(off('gateway-class'));
    expect([service().loadBalancerSourceRanges, exposure()]).toEqual([PRIVATE, 'Private']);
  });
});

describe.each(['v0.1.0', 'v0.2.0'] as const)('a cluster that %s installed', (release) => {
  test('is closed by ranges alone, and so keeps its load balancer', async () => {
    const { service, upgrade, exposure, message, xr } = await installedBy(release);
    expect(service()).toEqual(PLAIN);
    await upgrade();
    expect(service()).toEqual({ ...PLAIN, loadBalancerSourceRanges: PRIVATE });
    expect([exposure(), xr.status.gateway.address]).toEqual(['Private', ADDRESS]);
    expect(message()).toContain(ADVICE);
  });

  test('keeps its Service if it stated its ranges', async () => {
    const { service, upgrade } = await installedBy(release, withRanges('0.0.0.0/0'));
    await upgrade();
    expect(service()).toEqual({ ...PLAIN, loadBalancerSourceRanges: ['0.0.0.0/0'] });
  });
});

describe('an upgrade from v0.2.0', () => {
  test('leaves the Service of a cluster with a SecurityPolicy as it is', async () => {
    const { service, upgrade } = await installedBy('v0.2.0', withPolicy());
    await upgrade();
    expect(service()).toEqual(PLAIN);
  });

  test('does not report Private until the ranges are on the workload cluster', async () => {
    const { world, service, upgrade, exposure, message } = await installedBy('v0.2.0');
    world.providers.frozen.add('gateway-proxy');
    await upgrade();
    expect([service(), exposure()]).toEqual([PLAIN, undefined]);
    expect(message()).toContain('others can still connect');
    world.providers.frozen.clear();
    await world.settle(60);
    expect(exposure()).toBe('Private');
  });

  test('is shown by plan beforehand, for the clusters that it closes', async () => {
    const changedFields = async (spec: object) =>
      reportOf({ live: liveIn((await installedBy('v0.2.0', spec)).world) })
        .xrs.flatMap(({ changes }) => changes)
        .filter(({ kind }) => kind === 'EnvoyProxy')
        .flatMap(({ fields = [] }) => fields.filter((field) => field.startsWith('spec')));
    expect(await changedFields({})).toEqual([
      'spec.provider.kubernetes.envoyService.loadBalancerSourceRanges',
    ]);
    expect(await changedFields(withRanges('0.0.0.0/0'))).toEqual([]);
  });

  test('keeps the load balancer also if the XR is made again, and finds its EnvoyProxy there', async () => {
    const { world, xr, service } = await installedBy('v0.2.0', { deletionPolicy: 'Orphan' });
    world.delete(xr);
    await world.settle(60);
    world.use(underTest);
    world.apply(inferenceCluster('east', { adoptOrphans: true }));
    await world.settle(60);
    expect(service()).toEqual({ ...PLAIN, loadBalancerSourceRanges: PRIVATE });
    const written = world.workload.log.filter(({ after }) => after?.kind === 'EnvoyProxy');
    expect(written.filter(({ after }) => after.spec.provider.kubernetes.envoyService.annotations)).toEqual(
      [],
    );
  });
});

test('an XRD that lacks the field gets no exposure, and its XR is Ready all the same', async () => {
  const fields = ['address', 'addresses', 'url', 'listeners', 'name', 'namespace'];
  const object = (properties: object) => ({ type: 'object', properties });
  const gateway = object(Object.fromEntries(fields.map((field) => [field, {}])));
  const { xr } = await settled(
    servingStack(),
    ({ schemas }) => (schemas.ServingStack = object({ status: object({ gateway }) })),
  );
  expect([xr.status.gateway.exposure, conditionOf(xr, 'Ready').status]).toEqual([undefined, 'True']);
});

test.each([
  ['10.255.255.255', true],
  ['172.31.0.0/16', true],
  ['100.127.0.1', true],
  ['fd12::/64', true],
  ['172.32.0.1', false],
  ['100.128.0.1', false],
  ['10.0.0.0/7', false],
  ['0.0.0.0/0', false],
  ['::/0', false],
  ['2001:db8::1', false],
  ['internal.example.com', false],
])('whether %s is private: %s', (range, expected) => {
  expect(isPrivate(range)).toBe(expected);
});
