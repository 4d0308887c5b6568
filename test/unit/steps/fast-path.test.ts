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
  expect(poll()).toBe('5s');
  world.providers.gateway = gateways.refused;
  await world.settle();
  expect(poll()).toBe('1s');
  world.providers.gateway = gateways.serving(ADDRESS);
  await world.settle();
  expect(poll()).toBe('5s');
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

test('0 for both polls removes the observer, and watch sets spec.watch', async () => {
  const { edit, resources, deleted, isReady } = await stack();
  await edit({ gateway: { propagation: { waitingPollSeconds: 0, steadyPollSeconds: 0, watch: true } } });
  expect([deleted(), resources().gateway.spec.watch, isReady()]).toEqual([['gateway-observer'], true, true]);
});
