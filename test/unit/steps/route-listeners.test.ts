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
    return type ? conditionOf(route, type)[field] : [];
  });
  expect(shown).toEqual(
    expect.arrayContaining(['NotRouted', expect.stringContaining('no listener allows it')]),
  );
});
