import { Ready, Severity } from '@crossplane-org/function-sdk-typescript';
import fc from 'fast-check';
import { SOURCES } from '../../../src/gateway/registry.ts';
import { STEPS as REGISTRY } from '../../../src/steps/registry.ts';
import { clone, inProcess } from '../../../testkit/model/index.ts';
import { placesIn, rewrite } from './edit.ts';
import { RUNS, type Scenario, scenarios, STEPS } from './scenarios.ts';

const HOUR = 3600;

const lastRequest = ({ world, xr }: Scenario) => clone(world.lastPass(xr).request);

/** Throws unless the world comes to rest, and then writes and says nothing however long it is left. */
async function expectFixedPoint({ world, xr }: Scenario): Promise<void> {
  // The first hour ends a hold, and the second the fast poll that follows it.
  for (let hours = 0; hours < 2; hours++) await world.settle(HOUR);
  const [state, { response }] = [world.state(), world.lastPass(xr)];
  await world.settle(HOUR);
  expect(world.state()).toBe(state);
  expect(world.lastPass(xr).response).toEqual(response);
  expect(response?.results).toEqual([]);
}

test('every step and every source of an address has a scenario', () => {
  expect(STEPS.map((name) => name.split(':')[0])).toEqual(expect.arrayContaining([...REGISTRY.keys()]));
  expect(STEPS).toEqual(expect.arrayContaining(SOURCES.map(({ name }) => `Gate: ${name}`)));
});

describe.each(STEPS)('%s', (step) => {
  const check = (property: fc.IAsyncProperty<any>) => fc.assert(property, RUNS);

  test('fixed point: fed its own output, it returns the same thing', () =>
    check(fc.asyncProperty(scenarios(step), async (play) => expectFixedPoint(await play()))));

  test('no accidental delete: whatever is observed stays desired', async () => {
    const damage = fc.array(
      fc.tuple(fc.nat(), fc.constantFrom<any>(undefined, null, 7, true, '', [], {}, [null])),
      { minLength: 1, maxLength: 12 },
    );
    let [tried, refused, checked] = [0, 0, 0];
    await check(
      fc.asyncProperty(
        scenarios(step),
        fc.array(fc.tuple(damage, fc.boolean()), { minLength: 10, maxLength: 10 }),
        async (play, attempts) => {
          const scenario = await play();
          expect(scenario.world.log.filter((line) => line.startsWith('deleted'))).toEqual([]);
          for (const [edits, unanswered] of attempts) {
            const request = lastRequest(scenario);
            const { composite, resources } = request.observed;
            const places = [
              composite.resource.status,
              ...Object.values<any>(resources).map(({ resource }) => resource),
            ].flatMap(placesIn);
            for (const [index, value] of edits) {
              const [parent, key] = places[index % places.length];
              parent[key] = value;
            }
            if (unanswered) request.requiredResources = {};
            const { desired, results } = inProcess(clone(request), scenario.world.now);
            tried++;
            // After a Fatal result Crossplane deletes nothing.
            if (results.some(({ severity }) => severity === Severity.SEVERITY_FATAL)) {
              refused++;
              continue;
            }
            expect(Object.keys(resources).filter((key) => !desired?.resources[key])).toEqual([]);
            if (Object.keys(resources).length > 0) checked++;
          }
        },
      ),
    );
    // A Fatal result proves nothing, and nor does an XR with nothing to lose.
    expect(refused).toBeLessThan(tried / 10);
    // A ClusterSet composes nothing.
    if (step === 'ClusterSet') expect(checked).toBe(0);
    else expect(checked).toBeGreaterThan(tried / 4);
  });

  test("good neighbour: earlier steps' work passes through", () => {
    const json = fc.dictionary(
      fc.stringMatching(/^[a-z]{1,6}$/),
      fc.oneof(fc.string(), fc.integer(), fc.array(fc.boolean())),
      { noNullPrototype: true },
    );
    const ready = fc.constantFrom(Ready.READY_UNSPECIFIED, Ready.READY_TRUE, Ready.READY_FALSE);
    return check(
      fc.asyncProperty(
        scenarios(step),
        json,
        ready,
        ready,
        async (play, data, resourceReady, compositeReady) => {
          const scenario = await play();
          const request = lastRequest(scenario);
          const alone = inProcess(request, scenario.world.now);
          const theirs = { resource: { apiVersion: 'v1', kind: 'ConfigMap', data }, ready: resourceReady };
          const resource = {
            metadata: { labels: { a: 'b' } },
            status: { theirs: data, gateway: { theirs: data } },
          };
          request.desired = {
            composite: { resource, ready: compositeReady },
            resources: { ...request.desired.resources, theirs },
          };
          const { desired, context, conditions } = inProcess(
            { ...request, context: { theirs: data } },
            scenario.world.now,
          );

          expect(context).toEqual({ theirs: data });
          expect(desired?.resources).toEqual({
            ...alone.desired?.resources,
            theirs: { ...theirs, connectionDetails: {} },
          });
          expect(desired?.composite?.resource).toMatchObject(resource);
          expect(desired?.composite?.ready).toBe(alone.desired?.composite?.ready || compositeReady);
          // Crossplane keeps earlier steps' conditions unless one of the same type is returned.
          expect(conditions.map(({ type }) => type)).toEqual(alone.conditions.map(({ type }) => type));
        },
      ),
    );
  });

  test('noise is not change', () =>
    check(
      fc.asyncProperty(scenarios(step), fc.integer({ min: 1, max: 9999 }), async (play, n) => {
        const scenario = await play();
        // Past the few seconds in which a route's Object is woken by the clock.
        await scenario.world.settle(20);
        const request = lastRequest(scenario);
        const before = inProcess(request, scenario.world.now);
        request.observed.composite.resource.status.conditions.reverse();
        rewrite([request.observed.resources, request.requiredResources], (key, value) => {
          if (key === 'lastTransitionTime') return new Date(Date.parse(value) - n * 1000).toISOString();
          if (key === 'resourceVersion') return String(Number(value) + n);
          if (key === 'attachedRoutes') return n;
          if (key === 'conditions' || key === 'items') return value.toReversed();
          if (key === 'message')
            return value.replace('51234', String(40000 + n)).replace('7f3a9c1e', `abcd${n}`);
        });
        expect(inProcess(request, scenario.world.now)).toEqual(before);
      }),
    ));

  test('bounded: lists and messages have caps, and requeues end', () =>
    check(
      fc.asyncProperty(scenarios(step), fc.integer({ min: 70, max: 200 }), async (play, size) => {
        const scenario = await play();
        const { world, xr } = scenario;
        const request = lastRequest(scenario);
        const many = <T>(make: (index: number) => T) =>
          Array.from({ length: size }, (_, index) => make(index));
        rewrite([request.observed.resources, request.requiredResources], (key, value) => {
          if (key === 'message') return 'a long story '.repeat(size * 10);
          if (key === 'addresses')
            return many((index) => ({ type: 'IPAddress', value: `10.0.0.${index + 1}` }));
          if (key === 'ingress') return many((index) => ({ ip: `10.0.0.${index + 1}` }));
          if (key === 'parents' && value[0])
            return many((index) => ({ ...value[0], parentRef: { name: `gateway-${index}` } }));
        });
        const { desired, conditions, results } = inProcess(request, world.now);
        for (const { message } of [...conditions, ...results])
          expect(message?.length).toBeLessThanOrEqual(2000);
        for (const [parent, key] of placesIn(desired?.composite?.resource)) {
          if (Array.isArray(parent[key])) expect(parent[key].length).toBeLessThanOrEqual(32);
        }

        xr.status.conditions.push({
          type: 'Responsive',
          status: 'False',
          lastTransitionTime: new Date(world.now).toISOString(),
        });
        await world.settle();
        expect(world.lastPass(xr).ttl).toBeLessThan(60);
        await world.settle(HOUR);
        expect(world.lastPass(xr).ttl).toBe(60);
      }),
    ));
});

describe('the fixed-point harness catches a step that stamps', () => {
  const [play] = fc.sample(scenarios('Stack'), { seed: 1, numRuns: 1 });
  const stamping = (stamp: (now: number) => unknown) => (request: any, now: number) => {
    const response = inProcess(request, now);
    response.desired!.composite!.resource = {
      status: { ...response.desired?.composite?.resource?.status, checked: stamp(now) },
    };
    return response;
  };

  test('the time', async () => {
    await expect(play(stamping(String))).rejects.toThrow('No fixed point');
  });

  test('only the hour', async () => {
    const scenario = await play(stamping((now) => new Date(now).getUTCHours()));
    await expect(expectFixedPoint(scenario)).rejects.toThrow('checked');
  });
});
