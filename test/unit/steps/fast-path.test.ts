import { conditionOf, gateways, inProcess, clone } from '../../../testkit/model/index.ts';
import { ADDRESS, stack } from './support.ts';

const WAKE = 'servingstack.fn.crossplane.io/wake';
const POLL = 'crossplane.io/poll-interval';
const OTHER = '203.0.113.20';

const waiting = (spec = {}) => stack(spec, {}, (world) => (world.providers.gateway = gateways.unassigned));

test('the observer comes only once the gated Object has seen the Gateway', async () => {
  const { world, resources } = await stack({}, {}, ({ providers }) => providers.frozen.add('gateway'));
  expect(resources()['gateway-observer']).toBeUndefined();
  world.providers.frozen.clear();
  await world.settle();
  expect(resources()['gateway-observer'].spec).toMatchObject({ managementPolicies: ['Observe'] });
  expect(resources()['gateway-observer'].spec.readiness).toBeUndefined();
});

test('it polls fast while the gate waits, and slowly after five minutes or once it has passed', async () => {
  const { world, resources } = await waiting();
  const poll = () => resources()['gateway-observer'].metadata.annotations[POLL];
  expect(poll()).toBe('1s');
  await world.settle(300);
  expect(poll()).toBe('30s');
  world.providers.gateway = gateways.refused;
  await world.settle();
  expect(poll()).toBe('1s');
  world.providers.gateway = gateways.serving(ADDRESS);
  await world.settle();
  expect(poll()).toBe('30s');
});

test('what the observer alone has seen is published, and wakes the gated Object', async () => {
  const { world, xr, resources, condition } = await waiting();
  const before = resources().gateway.metadata.annotations[WAKE];
  world.providers.frozen.add('gateway');
  world.providers.gateway = gateways.serving(ADDRESS);
  await world.settle();
  expect([xr.status.gateway.address, condition('GatewayReady').reason]).toEqual([
    ADDRESS,
    'WaitingForProvider',
  ]);
  expect(resources().gateway.metadata.annotations[WAKE]).not.toBe(before);
});

test('a stale observer is not believed', async () => {
  const { world, xr, isReady } = await stack();
  world.providers.frozen.add('gateway-observer');
  world.providers.gateway = gateways.serving(OTHER);
  await world.settle();
  expect([xr.status.gateway.address, isReady()]).toEqual([OTHER, true]);
});

test.each([
  ['resourceVersions compare as numbers', { resourceVersion: '99' }, { resourceVersion: '100' }],
  [
    'a newer Gateway wins whatever its resourceVersion',
    { uid: 'a', resourceVersion: '900', creationTimestamp: '2030-01-01T00:00:00Z' },
    { uid: 'b', resourceVersion: '5', creationTimestamp: '2030-01-02T00:00:00Z' },
  ],
])('%s', async (_, gated, observer) => {
  const { world, pass } = await stack();
  const request = clone(pass().request);
  const live = (key: string) => request.observed.resources[key].resource.status.atProvider.manifest;
  Object.assign(live('gateway').metadata, gated);
  Object.assign(live('gateway-observer').metadata, observer);
  live('gateway-observer').status = gateways.serving(OTHER);
  expect(inProcess(request, world.now).desired?.composite?.resource?.status.gateway.address).toBe(OTHER);
});

test("the observer's failure is reported, warned of once, and wakes the gated Object", async () => {
  const { world, xr, resources, condition, pass } = await stack();
  const before = resources().gateway.metadata.annotations[WAKE];
  world.providers.errors.set('gateway-observer', 'external resource does not exist');
  const events: any[] = [];
  await world.settle(0, () => events.push(...pass().events));
  expect([xr.status.gateway.address, condition('GatewayReady').reason]).toEqual([ADDRESS, 'SyncFailed']);
  expect(events.map(({ reason }) => reason)).toEqual(['SyncFailed']);
  expect(resources().gateway.metadata.annotations[WAKE]).not.toBe(before);
});

test('where the provider passes a query that we do not, the provider wins', async () => {
  const { world, resources, condition } = await stack({
    gateway: { readiness: { celQuery: 'object.kind == "Other"' } },
  });
  expect(condition('GatewayReady').reason).toBe('QueryNotSatisfied');
  world.providers.frozen.add('gateway');
  resources().gateway.status.conditions.find(({ type }: any) => type === 'Ready').status = 'True';
  await world.settle();
  expect(condition('GatewayReady').reason).toBe('Available');
});

test("but an Object's Ready from before the query changed does not count", async () => {
  const { world, edit, condition } = await stack();
  world.providers.frozen.add('gateway');
  await edit({ gateway: { readiness: { celQuery: 'object.kind == "Other"' } } });
  expect(condition('GatewayReady').reason).toBe('QueryNotSatisfied');
});

test.each([{}, { require: 'Programmed' }, { celQuery: 'int(timestamp(0)) == 0' }])(
  'under %j, an upgrade that rewrites the query does not disturb a Ready XR',
  async (readiness: any) => {
    const { world, xr, resources } = await stack({ gateway: { readiness } });
    const query = () => resources().gateway.spec.readiness.celQuery;
    const today = query();
    // An earlier version asked the same of the Gateway, in other words.
    const celQuery = `has(object.status) && ${today}`;
    world.patch(resources().gateway, { spec: { readiness: { celQuery } } });
    world.runControllers();

    const versions = world.record(xr);
    // The second pass comes before the provider has seen the new query.
    for (let passes = 0; passes < 2; passes++) await world.reconcile(xr);
    await world.settle();
    expect([query(), conditionOf(xr, 'Ready').status, versions]).toEqual([today, 'True', []]);
  },
);

test('the TTL is short only while the circuit breaker is open', async () => {
  const { world, xr, pass } = await waiting();
  expect(pass().ttl).toBe(60);
  xr.status.conditions.push({
    type: 'Responsive',
    status: 'False',
    lastTransitionTime: new Date(world.now).toISOString(),
  });
  await world.settle();
  expect(pass().ttl).toBeLessThanOrEqual(2);
  world.providers.gateway = gateways.serving(ADDRESS);
  await world.settle();
  expect(pass().ttl).toBeLessThanOrEqual(5);
  await world.settle(330);
  expect(pass().ttl).toBe(60);
});

test('the TTL ends a hold on time', async () => {
  const { world, pass } = await stack({ gateway: { address: { holdSeconds: 30 } } });
  world.providers.gateway = gateways.unassigned;
  await world.settle();
  await world.settle(10);
  expect(pass().ttl).toBeLessThanOrEqual(20);
  expect(pass().ttl).toBeGreaterThan(0);
});

test('0 for both polls removes the observer, and the watch stays until it is switched off', async () => {
  const { edit, resources, deleted, isReady } = await stack();
  await edit({ gateway: { propagation: { waitingPollSeconds: 0, steadyPollSeconds: 0 } } });
  expect([deleted(), resources().gateway.spec.watch, isReady()]).toEqual([['gateway-observer'], true, true]);
  await edit({ gateway: { propagation: { watch: false } } });
  expect(resources().gateway.spec.watch).toBeUndefined();
});

describe("on the provider's real watches and polls", () => {
  async function installed() {
    const made = await stack();
    const { world, xr, resources } = made;
    world.providers.eager = false;
    await world.settle(600);
    /** The seconds until both the XR and the gated Object have a new address. */
    async function secondsFor(address: string): Promise<number> {
      world.providers.gateway = gateways.serving(address);
      const gated = () => resources().gateway.status.atProvider.manifest.status.addresses[0].value;
      const start = world.now;
      while ((xr.status.gateway.address !== address || gated() !== address) && world.now < start + 700_000)
        await world.settle(1);
      return (world.now - start) / 1000;
    }
    return { ...made, secondsFor };
  }

  test('a change costs one write to each Object, and waits for no poll', async () => {
    const { world, resources, secondsFor } = await installed();
    const versions = ['gateway', 'gateway-observer'].map((key) => world.record(resources()[key]));
    expect(await secondsFor(OTHER)).toBeLessThanOrEqual(5);
    expect(versions.map(({ length }) => length)).toEqual([1, 0]);
    await world.settle(60);
    expect(versions.map(({ length }) => length)).toEqual([1, 1]);
  });

  test('a dead watch costs one poll, also for an address that was there before', async () => {
    const { world, secondsFor } = await installed();
    for (let round = 0; round < 2; round++) {
      world.providers.watches = true;
      await secondsFor(OTHER);
      await world.settle(30);
      world.providers.watches = false;
      const seconds = await secondsFor(ADDRESS);
      // A round of the model takes a second.
      expect([seconds > 15, seconds <= 35]).toEqual([true, true]);
    }
  });
});
