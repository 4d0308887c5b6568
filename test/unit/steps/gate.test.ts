import { Ready } from '@crossplane-org/function-sdk-typescript';
import {
  clusterConfigs,
  composes,
  conditionOf,
  gatewayObject,
  gateways,
  input,
  manifest,
  platform,
  secrets,
  type Step,
} from '../../../testkit/model/index.ts';
import { holds } from '../../../testkit/model/gateways.ts';
import { chartOf, inObject, MANIFESTS } from './sources.ts';
import { ADDRESS, settled } from './support.ts';

const gated = (...steps: Step[]) => settled(platform(), (world) => (world.pipelines.Platform = steps));
const earlier = composes({ gateway: gatewayObject() });

test("gates an earlier step's Object, and publishes only the address unless told otherwise", async () => {
  const { xr, resources, isReady } = await gated(earlier, input('Gate'));
  expect(xr.status.gateway).toEqual({ address: ADDRESS });
  expect(resources().gateway.spec).toEqual({
    ...gatewayObject().spec,
    managementPolicies: ['*'],
    watch: true,
    readiness: { policy: 'DeriveFromCelQuery', celQuery: expect.stringContaining('object.status.addresses') },
  });
  expect(isReady()).toBe(true);
});

test('two Gates keep their conditions and their addresses apart', async () => {
  const gate = (resource: string, conditionPrefix: string) =>
    input('Gate', { resource, conditionPrefix, status: { address: `status.${resource}` } });
  const { world, xr, condition, isReady } = await gated(
    composes({ public: gatewayObject('public'), internal: gatewayObject('internal') }),
    gate('public', 'Public'),
    gate('internal', 'Internal'),
  );
  world.providers.gateway = ({ spec }: any) =>
    spec.forProvider.manifest.metadata.name === 'public' ? gateways.unassigned : gateways.serving('10.0.0.7');
  await world.settle();
  expect(xr.status).toMatchObject({ public: ADDRESS, internal: '10.0.0.7' });
  expect([condition('PublicGatewayReady').reason, condition('InternalGatewayReady').reason]).toEqual([
    'AddressHeld',
    'Available',
  ]);
  expect(isReady()).toBe(false);
});

test('takes the cluster-scoped Object, and observes through the same kind and config', async () => {
  const legacy = {
    ...gatewayObject('edge', { providerConfigRef: { name: 'old' } }),
    apiVersion: 'kubernetes.crossplane.io/v1alpha2',
  };
  const { resources } = await settled(platform(), (world) => {
    const [config] = clusterConfigs('old', 'workload');
    world.apply({ ...config, apiVersion: 'kubernetes.crossplane.io/v1alpha1', kind: 'ProviderConfig' });
    world.pipelines.Platform = [composes({ gateway: legacy }), input('Gate')];
  });
  expect(resources()['gateway-observer']).toMatchObject({
    apiVersion: legacy.apiVersion,
    spec: { providerConfigRef: { name: 'old' } },
  });
});

test('waits for a Gateway that is not composed, and names what is not ready', async () => {
  const { condition, isReady } = await settled(platform(), (world) => {
    world.pipelines.Platform = [
      composes({ release: { apiVersion: 'v1', kind: 'Release', spec: { forProvider: {} } } }),
      input('Gate'),
    ];
    world.providers.errors.set('release', 'chart not found');
  });
  expect(condition('GatewayReady')).toMatchObject({
    reason: 'WaitingForDependencies',
    message: expect.stringContaining('release ("chart not found")'),
  });
  expect(isReady()).toBe(false);
});

test("an earlier step's query must go on holding", async () => {
  const readiness = { policy: 'DeriveFromCelQuery', celQuery: 'has(object.metadata.labels)' };
  const { condition, resources } = await gated(
    composes({ gateway: gatewayObject('edge', { readiness }) }),
    input('Gate'),
  );
  expect(condition('GatewayReady')).toMatchObject({
    reason: 'QueryNotSatisfied',
    message: expect.stringContaining(readiness.celQuery),
  });
  expect(resources().gateway.spec.readiness.celQuery).toContain(readiness.celQuery);
});

test("never undoes an earlier step's Ready=False", async () => {
  const veto: Step = (_: any, desired: any) => (desired.resources.gateway.ready = Ready.READY_FALSE);
  const { condition, isReady } = await gated(earlier, veto, input('Gate'));
  expect([condition('GatewayReady').reason, isReady()]).toEqual(['Available', false]);
});

test("removes an earlier step's address when the Gateway has none", async () => {
  const guess: Step = (_: any, desired: any) =>
    (desired.composite.resource = { status: { gateway: { address: '192.0.2.1', owner: 'us' } } });
  const { xr } = await settled(platform(), (world) => {
    world.pipelines.Platform = [earlier, guess, input('Gate')];
    world.providers.gateway = gateways.unassigned;
  });
  expect(xr.status.gateway).toEqual({ owner: 'us' });
});

test.each([
  [
    'AllTrue',
    'needs Programmed=True. The controller says "NoResources"',
    gateways.serving(ADDRESS).conditions,
  ],
  ['DeriveFromObject', 'needs Ready=True', [holds('Ready', true)]],
])("the Object's own policy %s goes on holding", async (policy, words, conditions) => {
  const serving = gateways.serving(ADDRESS);
  const { world, resources, condition, isReady } = await settled(platform(), (world) => {
    world.pipelines.Platform = [
      composes({ gateway: gatewayObject('edge', { readiness: { policy } }) }),
      input('Gate'),
    ];
    world.providers.gateway = {
      ...serving,
      conditions: [holds('Programmed', false, { reason: 'NoResources' })],
    };
  });
  const both = () => [isReady(), conditionOf(resources().gateway, 'Ready').status];
  expect(both()).toEqual([false, 'False']);
  expect(condition('GatewayReady').message).toContain(`policy, ${policy}, ${words}`);
  world.providers.gateway = { ...serving, conditions };
  await world.settle();
  expect(both()).toEqual([true, 'True']);
});

describe('a status field that the XRD lacks', () => {
  const object = (properties: object) => ({ type: 'object', properties });
  const withStatus = (status: object) => object({ status });
  const text = { type: 'string' };
  const under = (schema: object) =>
    settled(platform(), (world) => {
      world.schemas.Platform = schema;
      world.pipelines.Platform = [earlier, input('Gate', { status: { url: 'status.gateway.url' } })];
    });

  test('is named in the condition, and published once the XRD has it', async () => {
    const { world, xr, condition, isReady, pass } = await under(withStatus(object({})));
    expect(condition('GatewayReady')).toMatchObject({
      reason: 'FieldNotInXRD',
      message: expect.stringContaining('lacks status.gateway.address, status.gateway.url'),
    });
    world.schemas.Platform = withStatus(object({ gateway: object({ address: text }) }));
    await world.settle();
    expect([xr.status.gateway, isReady()]).toEqual([{ address: ADDRESS }, false]);
    world.schemas.Platform = withStatus(object({ gateway: object({ address: text, url: text }) }));
    await world.settle();
    expect([xr.status.gateway.url, isReady()]).toEqual([`http://${ADDRESS}`, true]);
    expect(pass().response?.requirements).toBeUndefined();
  });

  test.each([
    { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
    object({ gateway: { type: 'object', additionalProperties: text } }),
  ])('is not lacking under %j', async (status) => {
    expect((await under(withStatus(status))).isReady()).toBe(true);
  });

  test.each(['Stack', 'Cluster'])('is named by %s too', async (step) => {
    const { condition, isReady } = await settled(platform({ secrets }), (world) => {
      world.schemas.Platform = withStatus(object({ gateway: object({ address: text }) }));
      world.pipelines.Platform = [input(step, { status: { name: 'status.gateway.name' } })];
    });
    expect([condition('GatewayReady').reason, isReady()]).toEqual(['FieldNotInXRD', false]);
  });
});

const istioGateway = { ...MANIFESTS.Gateway, apiVersion: 'networking.istio.io/v1' };

test.each<[string, Step[]]>([
  [
    'gateway is of kind ConfigMap of v1, which Gate cannot read; it takes Gateway (gateway.networking.k8s.io), Service (v1), Ingress (networking.k8s.io), by themselves or in an Object, and XRs',
    [composes({ gateway: manifest('ConfigMap', 'x') })],
  ],
  ['holds kind Gateway of networking.istio.io/v1,', [composes({ gateway: inObject(istioGateway) })]],
  ['gateway holds no manifest;', [composes({ gateway: { ...inObject(istioGateway), spec: undefined } })]],
  ['is of kind Gateway of networking.istio.io/v1,', [composes({ gateway: istioGateway })]],
  ['is of kind Release of helm.m.crossplane.io/v1beta1,', [composes({ gateway: chartOf('edge') })]],
  [
    'is of kind Object of kubernetes.crossplane.io/v1alpha1; Gate needs an Object of',
    [composes({ gateway: { ...gatewayObject(), apiVersion: 'kubernetes.crossplane.io/v1alpha1' } })],
  ],
  [
    'the Service of gateway is of type ClusterIP',
    [composes({ gateway: inObject({ ...MANIFESTS.Service, spec: { ports: [{ port: 80 }] } }) })],
  ],
  [
    'an earlier step composes gateway-observer',
    [composes({ gateway: gatewayObject(), 'gateway-observer': gatewayObject() })],
  ],
  [
    'can never pass',
    [
      composes({
        gateway: gatewayObject('x', { readiness: { policy: 'DeriveFromCelQuery', celQuery: 'size(' } }),
      }),
    ],
  ],
])('refuses a resource where: %s', async (message, steps) => {
  const { pass } = await gated(...steps, input('Gate'));
  expect(pass().fatal).toContain('input.resource: ');
  expect(pass().fatal).toContain(message);
});
