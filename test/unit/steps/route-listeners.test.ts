// From a Gateway's listeners, through both XRs of the cluster, to a route's URL.
import { holds } from '../../../testkit/model/gateways.ts';
import {
  conditionOf,
  gateways,
  inferenceCluster,
  modelRoute,
  servingPool,
  World,
} from '../../../testkit/model/index.ts';
import { XR_KINDS } from '../../../scripts/generate/xrds.ts';
import { verdict } from './fleet.ts';
import { TENANT_NAMESPACE, wholeFleet } from './whole-fleet.ts';

const listeners = [
  { name: 'http', port: 80, protocol: 'HTTP' },
  {
    name: 'https',
    port: 443,
    protocol: 'HTTPS',
    hostname: 'api.example.com',
    tls: { certificateRefs: [{ name: 'tls' }] },
  },
];
const own = (sectionName?: string) => ({
  name: 'inference-gateway',
  namespace: 'serving-system',
  sectionName,
});

function statusWith(https: object) {
  const status = gateways.serving('203.0.113.10');
  return { ...status, listeners: [...status.listeners, { name: 'https', conditions: [https] }] };
}

async function routedBy(parentRefs: object[]) {
  const world = new World();
  world.providers.gateway = statusWith(holds('ResolvedRefs', true));
  world.apply(inferenceCluster('gpu', { gateway: { listeners } }));
  world.apply(servingPool('vllm', { endpointPickerRef: undefined }));
  const route = world.apply(modelRoute('llama', 'vllm', { parentRefs }));
  await world.settle();
  await world.settle(30);
  const attached = () => world.resourcesOf(route)['route-gpu'].spec.forProvider.manifest.spec.parentRefs;
  return { world, route, attached };
}

test.each([
  [[], [own()], 'https://api.example.com'],
  [[own('https')], [own('https')], 'https://api.example.com'],
  [[own('http')], [own('http')], 'http://203.0.113.10'],
  [[own('http'), own('https')], [own('http'), own('https')], 'https://api.example.com'],
  [[own('http'), own()], [own()], 'https://api.example.com'],
])('with parentRefs %j, a route attaches to %j and is at %s', async (parentRefs, parents, base) => {
  const { route, attached } = await routedBy(parentRefs);
  expect(attached()).toEqual(parents);
  expect(route.status.endpoints).toMatchObject([
    { ready: true, url: `${base}/${route.metadata.namespace}/llama/v1` },
  ]);
});

test("a route whose listener breaks does not take another listener's URL", async () => {
  const { world, route } = await routedBy([own('https')]);
  world.providers.gateway = statusWith(holds('ResolvedRefs', false, { reason: 'InvalidCertificateRef' }));
  await world.settle(5);
  expect(route.status.endpoints).toMatchObject([{ ready: false, state: 'NotRouted' }]);
  expect(route.status.endpoints[0].url).toBeUndefined();
  expect(conditionOf(route, 'RoutesReady').message).toContain('no listener in parentRefs');
});

test('`kubectl get -o wide` shows why a Gateway refuses a route', async () => {
  const { world, route } = await routedBy([]);
  world.providers.parent = () => [holds('Accepted', false, { message: 'no listener allows it' })];
  await world.settle(60);
  const shown = XR_KINDS.find(({ kind }) => kind === 'ModelRoute')!.columns.flatMap(({ jsonPath }) => {
    const [, type, field] = /type=="(\w+)"\)\]\.(\w+)$/.exec(String(jsonPath)) ?? [];
    return type ? (conditionOf(route, type)?.[field] ?? []) : [];
  });
  expect(shown).toEqual(
    expect.arrayContaining(['NotRouted', expect.stringContaining('no listener allows it')]),
  );
});

describe('a listener whose allowedRoutes may shut the route out', () => {
  const [http, https] = listeners;
  const selecting = (matchLabels: object) => ({
    namespaces: { from: 'Selector', selector: { matchLabels } },
  });
  const SAME = { namespaces: { from: 'Same' } };
  const [OVER_HTTP, OVER_HTTPS] = ['http://203.0.113.10/ml/llama/v1', 'https://api.example.com/ml/llama/v1'];

  async function listeningOn(both: object[], world?: World) {
    const fleet = await wholeFleet({ gateway: { listeners: both } }, {}, world);
    fleet.gatewayStatus.east = statusWith(holds('ResolvedRefs', true));
    await fleet.wait(60);
    return fleet;
  }

  test.each([
    [SAME, OVER_HTTP],
    [{ kinds: [{ kind: 'GRPCRoute' }] }, OVER_HTTP],
    [{ kinds: [{ kind: 'HTTPRoute' }] }, OVER_HTTPS],
    [selecting({ 'kubernetes.io/metadata.name': 'other' }), OVER_HTTP],
    [selecting({ 'kubernetes.io/metadata.name': 'ml' }), OVER_HTTPS],
  ])('with %j gives the URL %s', async (allowedRoutes, url) => {
    const { route } = await listeningOn([http, { ...https, allowedRoutes }]);
    expect(route.status.endpoints).toMatchObject([{ url, ready: true }]);
  });

  test("goes by the namespace's labels on the workload cluster", async () => {
    const { world, workload, pool, route, wait } = await listeningOn([
      http,
      { ...https, allowedRoutes: selecting({ tier: 'public' }) },
    ]);
    world.providers.eager = false;
    expect(route.status.endpoints[0].url).toBe(OVER_HTTP);
    const labels = { ...TENANT_NAMESPACE.metadata.labels, tier: 'public' };
    workload.put({ ...TENANT_NAMESPACE, metadata: { name: 'ml', labels } });
    await wait(60);
    expect(route.status.endpoints[0].url).toBe(OVER_HTTPS);

    world.providers.frozen.add('namespace-east');
    world.loseStatus(world.resourcesOf(pool)['namespace-east']);
    await wait(0);
    expect(route.status.endpoints[0].url).toBe(OVER_HTTPS);
  });

  test('leaves no URL if the only listener that admits the route has none', async () => {
    const { route } = await listeningOn([
      { ...http, allowedRoutes: SAME },
      { ...https, hostname: '*.example.com' },
    ]);
    expect(route.status.endpoints).toEqual([expect.not.objectContaining({ url: expect.anything() })]);
    expect(verdict(route, 'Serving')).toMatch(/^NotRouted: .*allowedRoutes/);
  });

  test('is published without allowedRoutes under an XRD that lacks the field', async () => {
    const world = new World();
    const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
    const within = (properties: object) => ({ ...open, properties });
    const items = { type: 'object', properties: { name: { type: 'string' }, url: { type: 'string' } } };
    world.schemas.InferenceCluster = within({
      status: within({ gateway: within({ listeners: { type: 'array', items } }) }),
    });
    const { cluster } = await listeningOn([http, { ...https, allowedRoutes: SAME }], world);
    expect(cluster.status.gateway.listeners).toEqual([
      { name: 'https', url: 'https://api.example.com' },
      { name: 'http', url: 'http://203.0.113.10' },
    ]);
    expect(conditionOf(cluster, 'Schedulable').status).toBe('True');
  });
});
