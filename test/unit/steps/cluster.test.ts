import { Severity } from '@crossplane-org/function-sdk-typescript';
import {
  composes,
  conditionOf,
  gateways,
  inferenceCluster,
  input,
  secrets,
} from '../../../testkit/model/index.ts';
import { ADDRESS, settled, STATUS } from './support.ts';

const cluster = (spec = {}, prepare?: Parameters<typeof settled>[1]) =>
  settled(inferenceCluster('gpu', spec), prepare);

test('forwards only the fields that were set, and lifts the status', async () => {
  const { xr, resources, condition, isReady } = await cluster({
    gateway: { replicas: 3 },
    allowedNamespaces: ['ml'],
    unknown: 1,
  });
  const { 'serving-stack': stack, 'cluster-provider-config-kubernetes': config } = resources();
  expect(stack.spec).toEqual({
    secrets,
    gateway: { replicas: 3 },
    crossplane: { compositionRef: { name: 'serving-stack-gateway' } },
  });
  expect(config.spec.credentials.secretRef).toEqual({
    namespace: 'default',
    name: 'workload',
    key: 'kubeconfig',
  });
  expect(xr.status).toMatchObject({
    gateway: stack.status.gateway,
    providerConfigRef: { name: config.metadata.name },
    stackRef: { kind: 'ServingStack', name: stack.metadata.name, namespace: 'default' },
  });
  expect([xr.status.gateway.address, condition('Schedulable').status, isReady()]).toEqual([
    ADDRESS,
    'True',
    true,
  ]);
});

test('is never Ready or Schedulable without an address, not even on the first pass', async () => {
  const { world } = await cluster({}, ({ providers }) => (providers.gateway = gateways.unassigned));
  const xr = world.apply(inferenceCluster('second'));
  const seen = new Set<string>();
  await world.settle(0, () =>
    seen.add(['Ready', 'Schedulable'].map((type) => conditionOf(xr, type).status).join()),
  );
  expect([...seen]).toEqual(['False,False']);
});

test.each<[string, string, (providers: any) => unknown]>([
  [
    'AddressNotAssigned',
    'No addresses have been assigned',
    (providers) => (providers.gateway = gateways.unassigned),
  ],
  ['NotAccepted', 'the EnvoyProxy is invalid', (providers) => (providers.gateway = gateways.refused)],
  ['WaitingForDependencies', 'envoy-gateway', (providers) => providers.unready.add('envoy-gateway')],
  [
    'ComponentFailed',
    'chart not found',
    (providers) => providers.errors.set('envoy-gateway', 'chart not found'),
  ],
  ['SyncFailed', 'Unauthorized', (providers) => providers.errors.set('gateway', 'Unauthorized')],
])('Schedulable carries the root cause %s', async (reason, words, arrange) => {
  const { condition } = await cluster({}, ({ providers }) => arrange(providers));
  expect(condition('Schedulable')).toMatchObject({
    status: 'False',
    reason,
    message: expect.stringContaining(words),
  });
});

test("a ServingStack's refusal stops new placements, and leaves Ready and the address as they were", async () => {
  const { edit, xr, resources, condition, isReady } = await cluster();
  await edit({ components: { nothing: { enabled: false } } });
  expect(conditionOf(resources()['serving-stack'], 'Ready').status).toBe('True');
  expect([condition('Schedulable').reason, isReady(), xr.status.gateway.address]).toEqual([
    'InvalidInput',
    true,
    ADDRESS,
  ]);
});

test('the address stays while the ServingStack says nothing, and goes when its hold ends', async () => {
  const { world, xr, resources, condition } = await cluster();
  const stack = resources()['serving-stack'];
  const { status } = stack;
  delete stack.status;
  await world.round();
  expect([xr.status.gateway.address, condition('Schedulable').status]).toEqual([ADDRESS, 'False']);
  stack.status = status;
  world.providers.gateway = gateways.unassigned;
  await world.settle();
  await world.settle(120);
  expect(xr.status.gateway.address).toBeUndefined();
});

test.each<[string, string, object, string | undefined]>([
  ['a listener works', 'HTTP', STATUS, `http://${ADDRESS}`],
  ['no listener takes HTTP', 'TCP', STATUS, undefined],
  ["the ServingStack's Composition publishes no URL", 'HTTP', {}, undefined],
])('the address and the URL when %s', async (_, protocol, status, url) => {
  const { xr } = await cluster(
    { gateway: { listeners: [{ name: 'http', port: 80, protocol }] } },
    (world) => (world.pipelines.ServingStack = [input('Stack', { status })]),
  );
  expect([xr.status.gateway.address, xr.status.gateway.url]).toEqual([ADDRESS, url]);
});

test('it warns once when it stops being Schedulable, and neither before nor after', async () => {
  const { world, pass, condition } = await cluster(
    {},
    ({ providers }) => (providers.gateway = gateways.pending),
  );
  const events: any[] = [];
  for (const gateway of [
    gateways.unassigned,
    gateways.serving(ADDRESS),
    gateways.unassigned,
    gateways.refused,
  ]) {
    world.providers.gateway = gateway;
    await world.settle(200, () => events.push(...pass().events));
  }
  expect(condition('Schedulable').reason).toBe('NotAccepted');
  expect(events).toMatchObject([
    {
      severity: Severity.SEVERITY_WARNING,
      reason: 'AddressHeld',
      message: expect.stringContaining('no longer Schedulable'),
    },
  ]);
});

test('a NodePort has a URL only with address.port, and Schedulable says so', async () => {
  const service = { type: 'NodePort' };
  const { xr, edit, condition } = await cluster({ gateway: { service } });
  expect([xr.status.gateway.url, condition('Schedulable').status]).toEqual([undefined, 'True']);
  expect(condition('Schedulable').message).toContain('set address.port');
  await edit({ gateway: { service, address: { port: 30080 } } });
  expect(xr.status.gateway.url).toBe(`http://${ADDRESS}:30080`);
});

test.each(['Cordoned', 'Draining'])('a %s cluster is Ready and not Schedulable', async (scheduling) => {
  const { condition, isReady } = await cluster({ scheduling });
  expect([condition('Schedulable').reason, isReady()]).toEqual([scheduling, true]);
});

test("an earlier step's unready resource keeps it from being Schedulable", async () => {
  const { condition } = await cluster({}, (world) => {
    world.pipelines.InferenceCluster = [
      composes({ nodes: { apiVersion: 'v1', kind: 'NodePool', spec: { forProvider: {} } } }),
      input('Cluster'),
    ];
    world.providers.unready.add('nodes');
  });
  expect(condition('BackendReady').status).toBe('True');
  expect(condition('Schedulable')).toMatchObject({
    status: 'False',
    message: expect.stringContaining('nodes'),
  });
});

test('the names in use win over new defaults', async () => {
  const withDefaults = (name: string) => [
    input('Cluster', { defaults: { gateway: { name }, providerConfigRef: { name } } }),
  ];
  const { world } = await cluster({ secrets: undefined }, (world) => {
    world.addCluster('old');
    world.pipelines.InferenceCluster = withDefaults('old');
  });
  const before = world.state();
  world.pipelines.InferenceCluster = withDefaults('new');
  await world.settle();
  expect(world.state()).toBe(before);
  expect(before).toContain('"type":"Schedulable","status":"True"');
});

test('with providerConfigRef it composes no config, and publishes that one', async () => {
  const { xr, resources } = await cluster({ secrets: undefined, providerConfigRef: { name: 'theirs' } });
  expect([Object.keys(resources()), xr.status.providerConfigRef]).toEqual([
    ['serving-stack'],
    { name: 'theirs' },
  ]);
});

test.each<[string, object]>([
  ['spec.namespace: cannot change from default to other', { namespace: 'other' }],
  ['spec.providerConfigRef: cannot be set', { secrets: undefined, providerConfigRef: { name: 'other' } }],
  ['spec.secrets: needs an entry of type Kubeconfig', { secrets: undefined }],
])('%s', async (message, spec) => {
  const { edit, pass, condition, deleted } = await cluster();
  await edit(spec);
  expect(pass().fatal).toContain(message);
  expect([condition('Schedulable').status, deleted()]).toEqual(['False', []]);
});

test('looks again soon while its stack has only just stopped syncing, as an upgrade can lose the event that ends it', async () => {
  const { world, resources, condition, pass } = await cluster();
  expect(pass().ttl).toBe(60);
  world.pause(resources()['serving-stack']);
  await world.settle();
  expect([condition('Schedulable').reason, pass().ttl]).toEqual(['SyncFailed', 2]);
  await world.settle(300);
  expect([condition('Schedulable').reason, pass().ttl]).toEqual(['SyncFailed', 60]);
});
