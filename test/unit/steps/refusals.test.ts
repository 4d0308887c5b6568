import {
  chart,
  composes,
  conditionOf,
  inferenceCluster,
  input,
  manifest,
  modelRoute,
  secrets,
  servingPool,
  servingStack,
} from '../../../testkit/model/index.ts';
import { settled, stack } from './support.ts';

const refusalOf = async (spec: object, fields: object = {}) => (await stack(spec, fields)).pass().fatal;
const a = manifest('ConfigMap', 'a', 'x');
const listener = { name: 'http', port: 80, protocol: 'HTTP' };

test('every problem of the Input and the spec is listed, with its path and its fix', async () => {
  const fatal = await refusalOf(
    { gateway: { listeners: [{ ...listener, port: 'eighty' }], readiness: { require: 'Ready' } } },
    { defaults: { gateway: { replicsa: 3 } }, status: { url: 'spec.url' } },
  );
  expect(fatal?.split('\n')).toEqual([
    'input.defaults.gateway.replicsa: unknown field; did you mean "replicas"?',
    'input.status.url: must be a field under status, other than status.conditions',
    'spec.gateway.listeners[0].port: must be a number',
    'spec.gateway.readiness.require: must be Address or Programmed',
  ]);
});

test.each<[string, object]>([
  ['spec.secrets: needs an entry of type Kubeconfig', { secrets: [] }],
  ['spec.secrets: has more than one Kubeconfig', { secrets: [...secrets, ...secrets] }],
  ['spec.providerConfigRef: cannot be set beside secrets', { providerConfigRef: { name: 'x' } }],
  [
    'spec.gateway.listeners[1]: has the same name as entry 0',
    { gateway: { listeners: [listener, { ...listener, port: 81 }] } },
  ],
  [
    'spec.gateway.listeners[0].tls: must be set for TLS',
    { gateway: { listeners: [{ ...listener, protocol: 'TLS' }] } },
  ],
  [
    'spec.gateway.address.override: must be a bare IP address',
    { gateway: { address: { override: 'https://x.example.com' } } },
  ],
  [
    'spec.gateway.service.loadBalancerIP: needs type: LoadBalancer',
    { gateway: { service: { type: 'NodePort', loadBalancerIP: '192.0.2.1' } } },
  ],
  ['spec.gateway.readiness.celQuery: ', { gateway: { readiness: { celQuery: 'object.status.ready' } } }],
  [
    'spec.components.envoy-gatway: is not a component of this Composition; did you mean "envoy-gateway"?',
    { components: { 'envoy-gatway': {} } },
  ],
  ['spec.components.gateway: cannot be switched off', { components: { gateway: { enabled: false } } }],
  ['spec.components.gateway-class: is not a chart', { components: { 'gateway-class': { version: '1' } } }],
])('%s', async (message, spec) => {
  expect(await refusalOf(spec)).toContain(message);
});

test.each<[string, object[]]>([
  [
    'dependsOn has a cycle, a -> b -> a',
    [chart('a', { dependsOn: ['b'] }), chart('b', { dependsOn: ['a'] })],
  ],
  [
    'dependsOn has a cycle, envoy-gateway -> gateway -> envoy-gateway',
    [{ name: 'envoy-gateway', dependsOn: ['gateway'] }],
  ],
  [
    '[1].dependsOn[0]: app depends on bse, which is not a component; did you mean "base"?',
    [chart('base'), chart('app', { dependsOn: ['bse'] })],
  ],
  ['[1]: has the same name as entry 0 (a)', [chart('a'), chart('a')]],
  ['[0].manifests: in app, line 1, column', [{ name: 'app', manifests: 'a: 1\n b: 2\nc: [' }]],
  [
    '[0].manifests: in app, manifest 2 needs metadata.name',
    [{ name: 'app', manifests: [a, { ...a, metadata: {} }] }],
  ],
  [
    'ConfigMap x/a is also in one',
    [
      { name: 'one', manifests: [a] },
      { name: 'two', manifests: [a] },
    ],
  ],
  ['[0].version: is required for the chart of app', [chart('app', { version: undefined })]],
  ['[0]: app needs a chart, manifests or manifestsFrom', [{ name: 'app' }]],
  ['[0].chart: is for a chart, and app has manifests', [chart('app', { manifests: [a] })]],
  ['[0].manifests: cannot be set on gateway', [{ name: 'gateway', manifests: [a] }]],
  ['[0].name: gateway-observer is a key that this step uses itself', [chart('gateway-observer')]],
])('components: %s', async (message, components) => {
  expect(await refusalOf({}, { components })).toContain(message);
});

test.each<[string, any[]]>([
  ['input.kind: is not a step of this function; did you mean "Stack"?', [input('Stak')]],
  ['input.kind: is required; choose from Gate, Stack, Cluster, Pool, Route', [{}]],
  ['input.apiVersion: must be servingstack.fn.crossplane.io/v1alpha1', [{ apiVersion: 'v1', kind: 'Stack' }]],
  [
    "input.dependsOn[0]: envoy-gateway is this step's own",
    [input('Stack', { dependsOn: ['envoy-gateway'] })],
  ],
  ['an earlier step composes gateway', [composes({ gateway: a }), input('Stack')]],
])('%s', async (message, steps) => {
  const { pass } = await settled(servingStack(), (world) => (world.pipelines.ServingStack = steps));
  expect(pass().fatal).toContain(message);
});

test('a mistake is reported at the path of specFrom that holds it', async () => {
  expect(
    await refusalOf({ extra: { gateway: { replicas: -1 } } }, { specFrom: ['spec', 'spec.extra'] }),
  ).toBe('spec.extra.gateway.replicas: must be at least 0');
});

test.each<[string, any, string[]]>([
  ['Stack', servingStack({ secrets: 1 }), ['GatewayReady', 'ComponentsReady']],
  ['Cluster', inferenceCluster('a', { scheduling: 'Off' }), ['Schedulable', 'GatewayReady', 'BackendReady']],
  ['Pool', servingPool('a', { targetPorts: [] }), ['PoolsReady']],
  ['Route', modelRoute('a', 'a', { timeout: '5 minutes' }), ['ReplicasScheduled', 'RoutesReady']],
])("%s's refusal comes with its conditions", async (_, resource, types) => {
  const { xr, pass } = await settled(resource);
  for (const type of types)
    expect(conditionOf(xr, type)).toMatchObject({
      status: 'False',
      reason: 'InvalidInput',
      message: pass().fatal,
    });
});
