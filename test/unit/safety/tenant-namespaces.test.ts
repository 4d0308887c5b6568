// Which of a workload cluster's namespaces a pool may enter.
import {
  answers,
  extensionCrds,
  gateways,
  inferenceCluster,
  manifest,
  modelRoute,
  released,
  scale,
  servingPool,
  startServing,
  tenantNamespace,
  underTest,
  World,
} from '../../../testkit/model/index.ts';
import { fleetOf, isReady, placedOn, statesOf, verdict } from '../steps/fleet.ts';
import { ADDRESS } from '../steps/support.ts';

const TENANT = 'servingstack.fn.crossplane.io/tenant';
const FULL = { crossplane: { compositionRef: { name: 'inference-cluster-full' } } };

async function clusterOf(spec: object = {}, version: Parameters<World['use']>[0] = underTest) {
  const world = new World();
  world.use(version);
  world.providers.gateway = gateways.serving(ADDRESS);
  world.apply(extensionCrds);
  const cluster = world.apply(inferenceCluster('east', spec));
  await world.settle();
  return { world, cluster };
}

async function enter(world: World, namespace: string) {
  const pool = world.apply(servingPool('vllm', { endpointPickerRef: undefined }, namespace));
  const route = world.apply(modelRoute('llama', 'vllm', {}, namespace));
  const from = world.workload.log.length;
  await world.settle();
  await world.settle(120);
  const written = world.workload.log.slice(from).map(({ target }) => target);
  return { pool, route, written };
}

const labelOf = (world: World, name: string) =>
  world.workload.get(`Namespace ${name}`)?.metadata.labels?.[TENANT];

test.each<[string, string, object | undefined, object]>([
  ['it creates', 'ml', undefined, {}],
  ['is default', 'default', undefined, {}],
  ['has the label', 'ml', tenantNamespace('ml'), {}],
  ['allowedNamespaces lists', 'ml', manifest('Namespace', 'ml'), { allowedNamespaces: ['ml'] }],
  ['is reserved, but listed', 'serving-system', undefined, { allowedNamespaces: ['serving-system'] }],
])('a pool enters a namespace that %s', async (_, namespace, existing, spec) => {
  const { world } = await clusterOf(spec);
  if (existing) world.workload.put(existing);
  const { pool, route } = await enter(world, namespace);
  expect([isReady(pool), placedOn(route), labelOf(world, namespace)]).toEqual([true, ['east'], 'true']);
});

test("another team's namespace is left untouched, until its administrator labels it", async () => {
  const { world } = await clusterOf();
  world.workload.put(manifest('Namespace', 'ml'));
  const { pool, route, written } = await enter(world, 'ml');
  expect(verdict(pool, 'PoolsReady')).toMatch(
    new RegExp(
      `^NamespaceNotAllowed: .*east: namespace ml exists .* label it ${TENANT}=true, or list it in allowedNamespaces`,
    ),
  );
  expect([written, placedOn(route), isReady(pool)]).toEqual([[], [], false]);

  world.workload.put(tenantNamespace('ml'));
  await world.settle(60);
  expect([isReady(pool), placedOn(route)]).toEqual([true, ['east']]);
});

test('a namespace that appears before the provider has created it is not entered', async () => {
  const { world } = await clusterOf();
  const pool = world.apply(servingPool('vllm', { endpointPickerRef: undefined }));
  await world.reconcile(pool);
  world.workload.put(manifest('Namespace', 'ml'));
  await world.settle(60);
  expect([verdict(pool, 'PoolsReady'), labelOf(world, 'ml')]).toEqual([
    expect.stringMatching(/^NamespaceNotAllowed/),
    undefined,
  ]);
});

test.each(['kube-system', 'kube-new', 'serving-system', 'envoy-gateway-system', 'monitoring'])(
  'a label does not open %s',
  async (namespace) => {
    const { world } = await clusterOf(FULL);
    if (namespace !== 'kube-new') world.workload.put(tenantNamespace(namespace));
    const { pool, written } = await enter(world, namespace);
    expect([verdict(pool, 'PoolsReady'), written]).toEqual([
      expect.stringMatching(/^NamespaceNotAllowed: .*own components; use another, or .* allowedNamespaces/),
      [],
    ]);
  },
);

test('a refusal on one cluster leaves the pool serving on the others', async () => {
  const { world } = fleetOf('a', 'b');
  world.clusters.get('a')!.put(manifest('Namespace', 'ml'));
  startServing(world.clusters.get('b')!, 'vllm');
  const [pool, route] = [servingPool('vllm'), modelRoute('llama', 'vllm')].map((each) => world.apply(each));
  await world.settle();
  expect([statesOf(pool), statesOf(route)]).toEqual([{ a: 'NotRouted', b: 'Serving' }, { b: 'Serving' }]);
  expect(verdict(pool, 'PoolsReady')).toMatch(/^NamespaceNotAllowed: The pool is ready on 1 of 2/);
});

describe('a pool that the release has placed', () => {
  async function upgraded(namespace: string) {
    const { world, cluster } = await clusterOf({}, released());
    scale(world.workload, 'vllm', 1, { namespace });
    world.workload.put(manifest('Namespace', namespace));
    const { pool, route } = await enter(world, namespace);
    expect(labelOf(world, namespace)).toBeUndefined();
    const versions = world.record(route);
    world.use(underTest);
    await world.settle(600);
    expect([answers(world.workload, 'llama', namespace), world.workload.written('delete')]).toEqual([
      true,
      [],
    ]);
    for (const { status } of versions) expect(status.endpoints).toMatchObject([{ ready: true }]);
    return { world, cluster, pool };
  }

  test('goes on serving, and labels its namespace', async () => {
    const { world, pool } = await upgraded('ml');
    expect([isReady(pool), labelOf(world, 'ml')]).toEqual([true, 'true']);
  });

  test("in a chart's namespace, it never labels that, and takes no edit while the stack has no status", async () => {
    const { world, cluster, pool } = await upgraded('envoy-gateway-system');
    expect(labelOf(world, 'envoy-gateway-system')).toBeUndefined();
    const stack = world.resourcesOf(cluster)['serving-stack'];
    world.pause(stack);
    world.loseStatus(stack);
    world.patch(pool, { spec: { selector: { matchLabels: { app: 'envoy-gateway' } } } });
    await world.settle(60);
    const services = world.workload.all().filter(({ kind }) => kind === 'Service');
    expect(services.map(({ spec }) => spec.selector.app)).toEqual(['vllm']);
  });

  test('in a reserved namespace, it goes on serving, but takes no edit and no new route until that is listed', async () => {
    const { world, cluster, pool } = await upgraded('kube-system');
    const selectors = () =>
      world.workload.all().flatMap(({ kind, spec }) => (kind === 'Service' ? spec.selector.app : []));
    world.patch(pool, { spec: { selector: { matchLabels: { app: 'kube-dns' } } } });
    const second = world.apply(modelRoute('second', 'vllm', {}, 'kube-system'));
    await world.settle(600);
    expect(verdict(pool, 'PoolsReady')).toMatch(/^NamespaceNotAllowed/);
    expect([selectors(), placedOn(second)]).toEqual([['vllm'], []]);

    world.patch(cluster, { spec: { allowedNamespaces: ['kube-system'] } });
    await world.settle(600);
    expect([selectors(), placedOn(second)]).toEqual([['kube-dns'], ['east']]);
  });
});
