import { answers, scale, send, servingPool, startServing } from '../../../testkit/model/index.ts';
import { isReady, readyOn, statesOf, verdict } from './fleet.ts';
import { CHAT, keyedFleet } from './keyed-fleet.ts';

const canary = (percent: number) => ({ spec: { canary: { poolRef: { name: 'v2' }, percent } } });
const PICKER = (pool: string) => ({ endpointPickerRef: { name: `${pool}-picker`, port: { number: 9002 } } });

/** The pool v2 serves on a, and not on b. It gets 10%. */
async function withCanary({ main = {}, next = {} } = {}) {
  const fleet = await keyedFleet(['a', 'b'], { pool: main });
  const { world, on, route, key } = fleet;
  startServing(on('a'), 'v2');
  const v2 = world.apply(servingPool('v2', { endpointPickerRef: undefined, ...next }));
  world.patch(route, canary(10));
  const allAnswer = () => expect(['a', 'b'].map((name) => answers(on(name), 'llama'))).toEqual([true, true]);
  await world.settle(0, allAnswer);
  const shareOn = (name: string) =>
    Object.entries(send(on(name), CHAT, { key }).shares!).find(([each]) => each.includes('v2'))?.[1] ?? 0;
  return { ...fleet, v2, shareOn, allAnswer };
}

test('it gets its share where it serves, and none elsewhere; its pool knows the route', async () => {
  const { world, on, route, v2, shareOn } = await withCanary();
  expect([shareOn('a'), shareOn('b'), isReady(route)]).toEqual([10, 0, true]);
  expect(verdict(route, 'CanaryApplied')).toBe(
    'WaitingForCanary: Pool v2 gets 10% of the requests on 1 of 2 clusters. b: pool v2 does not serve there (NoServers).',
  );
  expect(verdict(route, 'RoutesReady')).toMatch(/^Available/);
  expect(v2.status.models).toEqual([{ name: 'llama', route: 'llama' }]);

  scale(on('a'), 'v2', 0);
  scale(on('b'), 'v2', 1);
  await world.settle(60);
  expect([shareOn('a'), shareOn('b')]).toEqual([0, 10]);
});

test('the share does not depend on the number of ports, and a port stays while the canary uses it', async () => {
  const ports = (...numbers: number[]) => ({ targetPorts: numbers.map((number) => ({ number })) });
  const { world, v2, shareOn, allAnswer } = await withCanary({ main: ports(1, 2), next: ports(3, 4, 5) });
  expect(shareOn('a')).toBe(10);
  world.patch(v2, { spec: ports(6) });
  await world.settle(0, allAnswer);
  expect(shareOn('a')).toBe(10);
});

test('from 10% to all, and then to poolRef, every request is answered', async () => {
  const { world, on, pool, route, shareOn, allAnswer } = await withCanary();
  startServing(on('b'), 'v2');
  await world.settle(60);
  for (const percent of [0, 50, 100]) {
    world.patch(route, canary(percent));
    await world.settle(0, () => {
      allAnswer();
      if (verdict(route, 'CanaryApplied').startsWith('Available')) expect(shareOn('b')).toBe(percent);
    });
    expect(verdict(route, 'CanaryApplied')).toMatch(/^Available/);
  }
  for (const name of ['a', 'b']) scale(on(name), 'vllm', 0);
  await world.settle(60);
  expect(statesOf(route)).toEqual({ a: 'Serving', b: 'Serving' });

  world.patch(route, { spec: { poolRef: { name: 'v2' }, canary: null } });
  await world.settle(0, () => {
    allAnswer();
    expect(readyOn(route)).toEqual(['a', 'b']);
  });
  expect([shareOn('a'), pool.status.models]).toEqual([100, undefined]);
});

test('it keeps its share while its pool cannot be seen, and loses it when that is deleted', async () => {
  const { world, route, v2, shareOn } = await withCanary();
  world.loseStatus(v2);
  await world.reconcile(route);
  world.runControllers();
  expect(shareOn('a')).toBe(10);
  world.delete(v2);
  await world.settle();
  expect(shareOn('a')).toBe(0);
  expect(verdict(route, 'CanaryApplied')).toContain('a: pool v2 does not exist');
});

test.each([
  ['vllm', { main: PICKER('vllm') }],
  ['v2', { next: PICKER('v2') }],
])('it is refused if pool %s has a picker, and the route goes on', async (name, pools) => {
  const { route, shareOn } = await withCanary(pools);
  expect([shareOn('a'), isReady(route)]).toEqual([0, true]);
  expect(verdict(route, 'CanaryApplied')).toMatch(
    new RegExp(`^CanaryRefused: .* a: pool ${name} has a picker`),
  );
});
