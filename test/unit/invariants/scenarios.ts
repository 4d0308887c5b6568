// Generated worlds, one family for each step, and for Gate one for each source of an address.
import fc from 'fast-check';
import * as model from '../../../testkit/model/index.ts';
import { addWorkload, clusterWith } from '../steps/fleet.ts';
import { checkKeys } from '../steps/keyed-fleet.ts';
import { makeFrontDoor } from '../steps/service-fleet.ts';
import { PIPELINES } from '../steps/sources.ts';

const { gateways, input, World } = model;

export interface Scenario {
  world: model.World;
  xr: any;
}

type Build = (world: model.World) => object;

const maybe = <T>(...values: T[]) => fc.constantFrom(undefined, ...values);

const gateway = fc.constantFrom<object>(
  gateways.serving('203.0.113.10'),
  gateways.serving('2001:db8::10', 'lb.example.com', '203.0.113.20'),
  { ...gateways.unassigned, addresses: [{ type: 'IPAddress', value: '203.0.113.30' }] },
  gateways.pending,
  gateways.unassigned,
  gateways.refused,
);

const gateOptions = fc.record({
  readiness: fc.record({
    require: maybe('Programmed'),
    celQuery: maybe('object.status.addresses.size() > 1'),
  }),
  address: fc.record({
    prefer: maybe('IPv6', 'Hostname'),
    override: maybe('models.example.com'),
    holdSeconds: maybe(0, 30),
  }),
  propagation: fc.constantFrom({}, { watch: true }, { waitingPollSeconds: 0, steadyPollSeconds: 0 }),
});

const status = { addresses: 'status.gateway.addresses', url: 'status.gateway.url' };
const { chart, manifest } = model;

const COMPONENTS = [
  chart('base'),
  chart('metrics', { required: false, dependsOn: ['envoy-gateway'] }),
  {
    name: 'app',
    manifests: [manifest('ConfigMap', 'b', 'x'), manifest('Namespace', 'x'), manifest('Secret', 'a', 'x')],
  },
  { name: 'crds', manifestsFrom: { configMapRef: { name: 'inference-extension-crds' } } },
];

const clusters = fc.array(
  fc.tuple(
    fc.constantFrom('Available', 'Available', 'AddressNotAssigned'),
    maybe('Cordoned', 'Draining', undefined, undefined),
  ),
  { minLength: 1, maxLength: 3 },
);

const routeSpec = fc.record({
  replicas: fc.constantFrom(1, 1, 2, 3),
  parentRefs: maybe([{ name: 'internal' }]),
  readiness: maybe({ require: 'Serving' }),
  failoverAfterSeconds: maybe(1, 600),
});

const KEYED = { access: 'Key', paths: ['/v1', '/rerank'], canary: { poolRef: { name: 'v2' }, percent: 10 } };

const poolKind = fc.constantFrom('picker', 'picker', 'no picker');

/** `keyed` adds an ApiKey and a canary, and has the route ask for them. */
const fleet = (last: 'pool' | 'route' | 'key' | 'service', keyed = false) =>
  fc.tuple(clusters, routeSpec, poolKind).map(([states, spec, kind]): Build => (world) => {
    world.pipelines.InferenceCluster = undefined;
    world.pipelines.ServingPool = [input('Pool')];
    world.pipelines.ModelRoute = [input('Route')];
    states.forEach(([reason, scheduling], index) => {
      addWorkload(world, `c${index}`);
      const cluster = world.apply(clusterWith(`c${index}`, reason, { scheduling }));
      if (keyed) checkKeys(world, cluster);
      if (last === 'service' && index < 2) makeFrontDoor(world, cluster);
    });
    const xrs = {
      pool: model.servingPool('vllm', kind === 'no picker' ? { endpointPickerRef: undefined } : {}),
      route: model.modelRoute('llama', 'vllm', keyed ? { ...spec, ...KEYED } : spec),
      key: model.apiKey('web'),
      canary: model.servingPool('v2', {
        endpointPickerRef: undefined,
        selector: { matchLabels: { app: 'vllm' } },
      }),
    };
    for (const xr of keyed ? Object.values(xrs) : [xrs.pool, xrs.route]) world.apply(xr);
    return last === 'service' ? model.modelService('chat') : xrs[last];
  });

const gateOn = (source: string) =>
  gateOptions.map((options): Build => (world) => {
    world.pipelines.Platform = PIPELINES[source](world, { ...options, status });
    return model.platform();
  });

const BUILDS: Record<string, fc.Arbitrary<Build>> = {
  ...Object.fromEntries(Object.keys(PIPELINES).map((source) => [`Gate: ${source}`, gateOn(source)])),
  Stack: fc.tuple(gateOptions, fc.subarray(COMPONENTS)).map(([options, components]) => (world) => {
    world.pipelines.ServingStack = [input('Stack', { components, status })];
    world.apply(model.extensionCrds);
    return model.servingStack({ gateway: options });
  }),
  Cluster: fc.tuple(gateOptions, maybe('Cordoned')).map(([options, scheduling]) => (world) => {
    world.pipelines.InferenceCluster = [model.shippedInput('inference-cluster-gateway')];
    return model.inferenceCluster('gpu', { gateway: options, scheduling });
  }),
  Pool: fleet('pool'),
  'Pool: with a ClusterSet': fleet('pool').map((build) => (world) => {
    const pool = build(world);
    world.pipelines.ServingPool = [input('Pool', { clusterSetFrom: 1 })];
    return pool;
  }),
  ClusterSet: fleet('pool').map((build) => (world) => {
    world.apply(build(world));
    return { ...model.servingPool('vllm'), kind: 'ClusterSet', spec: {} };
  }),
  Route: fleet('route'),
  'Route: keyed, with a canary': fleet('route', true),
  ApiKey: fleet('key', true),
  Service: fleet('service', true),
};

export const STEPS = Object.keys(BUILDS);

const KEYS = [
  'envoy-gateway',
  'gateway-class',
  'gateway',
  'gateway-observer',
  'address-source',
  'address-source-observer',
  'base',
  'app-x',
  'pool-c0',
  'headless-service-c0',
  'servers-observer-c0',
  'picker-observer-c1',
  'route-c0',
  'route-c1',
  'front-door-c0',
  'model-route-llama_c0',
];

const NOISY_ERROR = 'read tcp 192.0.2.5:51234->192.0.2.9:443: connection reset (request id: 7f3a9c1e)';

/** What the providers report for a while, and on which clusters the pool's pods are Ready. */
const weather = fc.record({
  gateway,
  unready: fc.oneof(fc.constant([]), fc.subarray(KEYS, { maxLength: 3 })),
  failing: fc.oneof(fc.constant([]), fc.subarray(KEYS, { maxLength: 3 })),
  pods: fc.array(fc.constantFrom('all', 'all', 'servers', 'none'), { minLength: 3, maxLength: 3 }),
});

function runPods(cluster: model.Workload | undefined, which: string): void {
  if (!cluster) return;
  model.startServing(cluster, 'vllm');
  if (which !== 'all') model.scale(cluster, 'vllm-picker', 0);
  if (which === 'none') model.scale(cluster, 'vllm', 0);
}

/** Each gives a world that has settled after one or two spells of weather. */
export function scenarios(step: string) {
  return fc
    .tuple(BUILDS[step], fc.array(weather, { minLength: 1, maxLength: 2 }))
    .map(
      ([build, spells]) =>
        async (transport?: ConstructorParameters<typeof World>[0]): Promise<Scenario> => {
          const world = new World(transport);
          const scenario = { world, xr: world.apply(build(world)) };
          for (const { gateway, unready, failing, pods } of spells) {
            const { providers } = world;
            providers.gateway = gateway;
            providers.unready.clear();
            providers.errors.clear();
            for (const key of unready) providers.unready.add(key);
            for (const key of failing) providers.errors.set(key, NOISY_ERROR);
            pods.forEach((which, index) => runPods(world.clusters.get(`c${index}`), which));
            await world.settle();
          }
          return scenario;
        },
    );
}

/** Set FUZZ_SEED and FUZZ_RUNS to look further. */
export const RUNS = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 20),
  endOnFailure: true,
};
