import { Ready } from '@crossplane-org/function-sdk-typescript';
import {
  clusterConfigs,
  composes,
  gatewayObject,
  gateways,
  input,
  manifest,
  platform,
  type Step,
} from '../../../testkit/model/index.ts';
import { ADDRESS, settled } from './support.ts';

const gated = (...steps: Step[]) => settled(platform(), (world) => (world.pipelines.Platform = steps));
const earlier = composes({ gateway: gatewayObject() });

test("gates an earlier step's Object, and publishes only the address unless told otherwise", async () => {
  const { xr, resources, isReady } = await gated(earlier, input('Gate'));
  expect(xr.status.gateway).toEqual({ address: ADDRESS });
  expect(resources().gateway.spec).toEqual({
    ...gatewayObject().spec,
    managementPolicies: ['*'],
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

test.each<[string, Step[]]>([
  [
    'is not a provider-kubernetes Object that holds a Gateway',
    [composes({ gateway: manifest('ConfigMap', 'x') })],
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
