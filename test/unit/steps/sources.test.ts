import {
  composes,
  conditionOf,
  gateways,
  input,
  platform,
  servingStack,
} from '../../../testkit/model/index.ts';
import { chartOf, inObject, MANIFESTS, observing, PIPELINES } from './sources.ts';
import { ADDRESS, settled, STATUS } from './support.ts';

const OTHER = '203.0.113.20';
/** Our engine has no verdict on this, and the provider's passes it. */
const UNJUDGED = 'int(timestamp(0)) == 0';

const gated = (source: string, fields: object = {}, gateway: object = gateways.serving(ADDRESS)) =>
  settled(platform(), (world) => {
    world.pipelines.Platform = PIPELINES[source](world, { status: STATUS, ...fields });
    world.providers.gateway = gateway;
  });

describe.each(Object.keys(PIPELINES))('%s', (source) => {
  test('waits, publishes, follows a change, holds a blink and lets go', async () => {
    const { world, xr, condition, isReady, deleted } = await gated(source, {}, gateways.unassigned);
    const versions = world.record(xr);
    const after = async (gateway: object, seconds = 0) => {
      world.providers.gateway = gateway;
      await world.settle(seconds);
      return [condition('GatewayReady').reason, isReady(), xr.status.gateway?.url];
    };
    expect(await after(gateways.unassigned)).toEqual(['AddressNotAssigned', false, undefined]);
    expect(await after(gateways.serving(ADDRESS))).toEqual(['Available', true, `http://${ADDRESS}`]);
    expect(await after(gateways.serving(OTHER))).toEqual(['Available', true, `http://${OTHER}`]);
    expect(await after(gateways.unassigned)).toEqual(['AddressHeld', false, `http://${OTHER}`]);
    expect(await after(gateways.pending, 60)).toEqual(['AddressHeld', false, `http://${OTHER}`]);
    expect(await after(gateways.unassigned, 60)).toEqual(['AddressNotAssigned', false, undefined]);
    const ready = versions.filter((each) => conditionOf(each, 'Ready').status === 'True');
    expect(ready.filter(({ status }) => !status.gateway?.address)).toEqual([]);
    expect(deleted()).toEqual([]);
  });

  test.each([
    [{ prefer: 'IPv6' }, '2001:db8::10', 'http://[2001:db8::10]'],
    [{ override: 'models.example.com', port: 8080 }, 'models.example.com', 'http://models.example.com:8080'],
  ])('takes %j', async (options, address, url) => {
    const { xr } = await gated(source, { address: options }, gateways.serving(ADDRESS, '2001:db8::10'));
    expect(xr.status.gateway).toMatchObject({ address, url });
  });

  test("names the false clause of a user's query", async () => {
    const celQuery = 'has(object.status) && object.kind == "Other"';
    const { xr, condition, isReady } = await gated(source, { readiness: { celQuery } });
    expect([xr.status.gateway.address, isReady()]).toEqual([ADDRESS, false]);
    expect(condition('GatewayReady').message).toContain('`object.kind == "Other"` is false');
  });
});

describe('composed directly', () => {
  test('it gets no observer, and is passed on as it came', async () => {
    const { pass } = await gated('Service composed directly');
    expect(Object.values<any>(pass().desired.resources).map(({ resource }) => resource)).toEqual([
      MANIFESTS.Service,
    ]);
  });

  test.each([
    [gateways.serving(ADDRESS), 'Available'],
    [gateways.unassigned, 'QueryNotSatisfied'],
  ])('a query with no verdict keeps the readiness that it had', async (before, reason) => {
    const { world, condition } = await gated('Gateway composed directly', {}, before);
    world.pipelines.Platform = PIPELINES['Gateway composed directly'](world, {
      readiness: { celQuery: UNJUDGED },
    });
    world.providers.gateway = gateways.serving(ADDRESS);
    await world.settle();
    expect(condition('GatewayReady').reason).toBe(reason);
  });
});

test("an Object's snapshot of another kind does not count", async () => {
  const { world, condition } = await gated('Service in an Object');
  world.providers.frozen.add('gateway').add('gateway-observer');
  world.pipelines.Platform = [composes({ gateway: inObject(MANIFESTS.Ingress) }), input('Gate')];
  await world.settle();
  expect(condition('GatewayReady').reason).toBe('AddressHeld');
});

describe('observe', () => {
  test('what does not exist is a wait, its loss is held, and nothing is ever written', async () => {
    const { world, xr, condition, isReady } = await settled(platform(), (world) => {
      world.providers.eager = false;
      world.pipelines.Platform = [input('Gate', observing(MANIFESTS.Gateway))];
    });
    expect(condition('GatewayReady')).toMatchObject({
      reason: 'WaitingForDependencies',
      message: expect.stringContaining('Gateway edge/edge does not exist'),
    });
    world.workload.put(MANIFESTS.Gateway);
    // No poll is due, and the provider loses its first snapshot.
    await world.settle(1);
    expect(isReady()).toBe(true);
    world.workload.delete(MANIFESTS.Gateway);
    await world.settle(5);
    expect([condition('GatewayReady').reason, xr.status.gateway.address]).toEqual(['AddressHeld', ADDRESS]);
    world.workload.put(MANIFESTS.Gateway);
    await world.settle(1);
    expect(isReady()).toBe(true);
    world.delete(xr);
    await world.settle();
    expect([world.has(xr), world.workload.log.filter(({ by }) => by)]).toEqual([false, []]);
  });

  test('an unreachable cluster is still SyncFailed', async () => {
    const { world, xr, condition } = await gated('Ingress that is observed');
    world.workload.down = true;
    await world.settle(3600);
    expect([condition('GatewayReady').reason, xr.status.gateway.address]).toEqual(['SyncFailed', ADDRESS]);
  });

  test("only the first look waits for dependsOn, and it goes to the dependency's cluster", async () => {
    const gate = input('Gate', observing(MANIFESTS.Service, { dependsOn: ['chart'] }));
    const { world, resources, condition } = await settled(platform(), (world) => {
      world.workload.put(MANIFESTS.Service);
      world.providers.unready.add('chart');
      world.pipelines.Platform = [composes({ chart: chartOf('edge') }), gate];
    });
    expect([Object.keys(resources()), condition('GatewayReady').message]).toEqual([
      ['chart'],
      'The Service waits for chart (not ready).',
    ]);
    world.providers.unready.clear();
    await world.settle();
    expect(condition('GatewayReady').reason).toBe('Available');
    world.pipelines.Platform = [gate];
    await world.settle();
    expect([Object.keys(resources()), condition('GatewayReady').reason]).toEqual([
      ['address-source', 'address-source-observer'],
      'Available',
    ]);
  });

  test("two Gates observe under keys of their own, in the Input's namespace for a cluster-scoped XR", async () => {
    const { resources, isReady } = await settled({ ...platform(), metadata: { name: 'demo' } }, (world) => {
      world.workload.put(MANIFESTS.Service, MANIFESTS.Ingress);
      world.pipelines.Platform = (['Service', 'Ingress'] as const).map((kind) =>
        input('Gate', {
          ...observing(MANIFESTS[kind]),
          namespace: 'default',
          conditionPrefix: kind,
          status: { address: `status.${kind}` },
        }),
      );
    });
    expect(isReady()).toBe(true);
    expect(
      Object.entries(resources())
        .map(([key, { metadata }]) => `${metadata.namespace}/${key}`)
        .sort(),
    ).toEqual([
      'default/ingress-address-source',
      'default/ingress-address-source-observer',
      'default/service-address-source',
      'default/service-address-source-observer',
    ]);
  });

  test.each([
    [
      'input.observe.kind: Gate cannot read kind Gateway of networking.istio.io/v1; it takes',
      observing({ apiVersion: 'networking.istio.io/v1', kind: 'Gateway' }),
    ],
    [
      'input.observe: cannot be set together with resource',
      { ...observing(MANIFESTS.Gateway), resource: 'x' },
    ],
    ['input.namespace: is only for a cluster-scoped XR', { ...observing(MANIFESTS.Gateway), namespace: 'x' }],
    ['input.namespace: is only for observe', { namespace: 'x' }],
  ])('%s', async (message, fields) => {
    const { pass } = await settled(
      platform(),
      (world) => (world.pipelines.Platform = [input('Gate', fields)]),
    );
    expect(pass().fatal).toContain(message);
  });
});

describe('an XR', () => {
  test('a failed component is quoted, and keeps the outer XR from Ready', async () => {
    const { world, condition, isReady } = await gated('XR');
    world.providers.unready.add('envoy-gateway');
    await world.settle();
    expect([condition('GatewayReady').status, isReady()]).toEqual(['True', false]);
    expect(condition('GatewayReady').message).toContain(
      'components are not ready. Waiting for: envoy-gateway',
    );
  });

  test('one that has only just stopped syncing is looked at again soon', async () => {
    const { world, resources, pass } = await gated('XR');
    world.pause(resources().gateway);
    await world.settle();
    expect(pass().ttl).toBe(2);
    await world.settle(300);
    expect(pass().ttl).toBe(60);
  });

  test('a paused one keeps its address and its Ready', async () => {
    const { world, xr, resources, condition, isReady } = await gated('XR');
    world.pause(resources().gateway);
    await world.settle(3600);
    expect([condition('GatewayReady').reason, isReady(), xr.status.gateway.address]).toEqual([
      'SyncFailed',
      true,
      ADDRESS,
    ]);
  });

  test('one that sets no GatewayReady goes by its Ready, and the outer XR holds its address', async () => {
    let address: string | undefined = ADDRESS;
    const { world, xr, condition, isReady } = await settled(platform(), (world) => {
      world.pipelines.Platform = PIPELINES.XR(world, {});
      world.pipelines.ServingStack = [
        (_: any, desired: any) => (desired.composite.resource = { status: { gateway: { address } } }),
      ];
    });
    expect(isReady()).toBe(true);
    address = undefined;
    await world.settle();
    expect([condition('GatewayReady').reason, xr.status.gateway.address]).toEqual(['AddressHeld', ADDRESS]);
    await world.settle(120);
    expect(xr.status.gateway).toBeUndefined();
    expect(condition('GatewayReady').message).toContain('Add Gate to its Composition');
  });

  test.each([
    ['secretName', 'is of kind Certificate of cert-manager.io/v1, which Gate cannot read'],
    ['crossplane', undefined],
  ])('a kind is told from an XR by its schema, whose spec has %s', async (field, refusal) => {
    const { pass, resources } = await settled(platform(), (world) => {
      const spec = { type: 'object', properties: { [field]: {} } };
      world.schemas.Certificate = { type: 'object', properties: { spec } };
      const gateway = { apiVersion: 'cert-manager.io/v1', kind: 'Certificate' };
      world.pipelines.Platform = [composes({ gateway }), input('Gate')];
    });
    expect(pass().fatal).toEqual(refusal && expect.stringContaining(refusal));
    expect('gateway' in resources()).toBe(!refusal);
  });

  test('one whose kind is Gateway is taken if it has spec.crossplane', async () => {
    const { isReady } = await settled(platform(), (world) => {
      const crossplane = { compositionRef: { name: 'serving-stack-gateway' } };
      const gateway = { ...servingStack({ crossplane }), apiVersion: 'example.org/v1', kind: 'Gateway' };
      world.pipelines.Platform = [composes({ gateway }), input('Gate')];
    });
    expect(isReady()).toBe(true);
  });
});
