import { createHash } from 'node:crypto';
import { apiKey, send, startServing, type World } from '../../../testkit/model/index.ts';
import { clusterWith, isReady, placedOn, readyOn, servedBy, statesOf, verdict } from './fleet.ts';
import { CHAT, checkKeys, keyedFleet } from './keyed-fleet.ts';

const HTTP_ROUTE = 'HTTPRoute ml/llama';
const HEALTH = '/ml/llama/healthz';
const OPEN = { route: { access: undefined } };
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

test('only the right key is forwarded, and the server gets the caller and not the key', async () => {
  const { on, route, key, statusFor } = await keyedFleet();
  expect([key, undefined, '', `${key}0`].map((each) => statusFor(each))).toEqual([200, 401, 401, 401]);
  expect(send(on('a'), '/ml/llama/metrics', { key }).status).toBe(401);
  expect(on('a').get(HTTP_ROUTE).spec.rules[0].filters[1].requestHeaderModifier).toEqual({
    set: [{ name: 'x-caller', value: '%DYNAMIC_METADATA(serving-stack:caller)%' }],
    remove: ['authorization', 'x_key_digest'],
  });
  expect(isReady(route)).toBe(true);
});

test('a route that turns keyed is closed by its first write, whatever is late', async () => {
  const { world, on, clusters, route, statusFor } = await keyedFleet(['a'], OPEN);
  expect(statusFor()).toBe(200);
  world.loseStatus(clusters.a);
  world.answer = (found, { kind }) => (kind === 'ApiKey' ? undefined : found);
  world.patch(route, { spec: { access: 'Key' } });
  await world.round();
  expect(statusFor()).toBe(500);
  expect(on('a').written('delete')).toEqual([]);
});

test('a route that turns keyed on a cluster which refuses the edit is shut, until the edit is taken', async () => {
  const { world, on, route, key, statusFor } = await keyedFleet(['a'], OPEN);
  on('a').refuses = (object) => (JSON.stringify(object).includes('ExtensionRef') ? 'no filters' : undefined);
  world.patch(route, { spec: { access: 'Key' } });
  await world.settle();
  await world.settle(60);
  expect([statusFor(), statusFor(key), isReady(route)]).toEqual([500, 500, false]);
  expect(verdict(route, 'RoutesReady')).toContain('no filters');

  on('a').refuses = () => undefined;
  await world.settle(60);
  expect([statusFor(), statusFor(key)]).toEqual([401, 200]);
});

test('a refused edit shuts a keyed route only if it holds up a revocation', async () => {
  const { world, on, route, web, key, statusFor } = await keyedFleet();
  on('a').refuses = (object) => (JSON.stringify(object).includes('"9h"') ? 'too long' : undefined);
  world.patch(route, { spec: { timeout: '9h' } });
  await world.settle(60);
  expect(statusFor(key)).toBe(200);
  world.delete(web);
  await world.settle(60);
  expect(statusFor(key)).toBe(500);
});

test('a route that turns keyed on a cluster that is out of reach says that it is still open', async () => {
  const { world, on, route } = await keyedFleet(['a'], OPEN);
  on('a').down = true;
  world.patch(route, { spec: { access: 'Key' } });
  await world.settle(60);
  expect(verdict(route, 'KeysApplied')).toMatch(/^RevocationPending: a may still take requests with no key/);
  expect(isReady(route)).toBe(false);
});

test('a route that is opened again loses its filter, after its HTTPRoute has stopped using it', async () => {
  const { world, route, statusFor } = await keyedFleet();
  world.patch(route, { spec: { access: null } });
  await world.settle(0, () => expect(statusFor()).not.toBe(500));
  expect(statusFor()).toBe(200);
  expect(Object.keys(world.resourcesOf(route)).sort()).toEqual(['route-a', 'usage-config-by-route-a']);
  expect(route.status.endpoints[0].keys).toBeUndefined();
});

test('a new key and a revoked one leave the endpoint ready, and the other keys working', async () => {
  const { world, route, key, statusFor } = await keyedFleet();
  const check = () => expect([readyOn(route), statusFor(key)]).toEqual([['a'], 200]);
  const next = world.apply(apiKey('next'));
  await world.settle(0, check);
  world.delete(next);
  await world.settle(0, check);
});

describe('placement', () => {
  test('a keyed route is closed on a cluster that checks no keys, says why, and moves to one that does', async () => {
    const { world, clusters, on, route, key, statusFor } = await keyedFleet(['a'], OPEN);
    world.patch(clusters.a, { status: { tenants: { apiKeys: null } } });
    world.patch(route, { spec: { access: 'Key', drainSeconds: 0 } });
    await world.settle();
    expect([statusFor(), statusFor(key), statesOf(route)]).toEqual([401, 401, { a: 'NotRouted' }]);
    expect(verdict(route, 'ReplicasScheduled')).toContain(
      'a: it does not check keys; its administrator should set',
    );

    checkKeys(world, world.apply(clusterWith('b')));
    startServing(on('b'), 'vllm');
    await world.settle();
    await world.settle(120);
    expect([placedOn(route), statusFor(key, 'b'), statusFor(key, 'a')]).toEqual([['b'], 200, 404]);
    expect(
      on('a')
        .all()
        .filter(({ kind }) => kind === 'HTTPRouteFilter'),
    ).toEqual([]);
  });

  test('a fault in the check of keys takes the endpoint out, and does not move the route', async () => {
    const { world, clusters, route } = await keyedFleet(['a', 'b'], { route: { replicas: 1 } });
    const [name] = placedOn(route);
    world.patch(clusters[name], { status: { tenants: { apiKeys: { ready: false, message: 'displaced' } } } });
    await world.settle(600);
    expect(statesOf(route)).toEqual({ [name]: 'NotRouted' });
    expect(verdict(route, 'Serving')).toContain('it does not check keys: displaced');
  });

  test('an open route leaves a Public cluster at once, and says why', async () => {
    const { world, clusters, route, statusFor } = await keyedFleet(['a']);
    world.patch(clusters.a, { status: { tenants: { keysOnly: true } } });
    await world.settle();
    expect(placedOn(route)).toEqual(['a']);
    world.patch(route, { spec: { access: 'Anonymous' } });
    await world.settle(0, () => expect(statusFor()).not.toBe(200));
    expect(placedOn(route)).toEqual([]);
    expect(verdict(route, 'ReplicasScheduled')).toContain(
      'a: it is Public, and takes only routes with access: Key',
    );
  });
});

describe('an open route', () => {
  test('on a cluster that checks no keys has nothing new, and looks no ApiKey up', async () => {
    const { world, on, route } = await servedBy(['a']);
    expect(JSON.stringify(on('a').get(HTTP_ROUTE))).not.toMatch(/healthz|Header/);
    expect(Object.keys(route.status.endpoints[0]).sort()).toEqual([
      'cluster',
      'ready',
      'since',
      'state',
      'url',
    ]);
    expect(JSON.stringify(world.lastPass(route).response?.requirements)).not.toContain('ApiKey');
  });

  test('on one that does lets no client say who it is', async () => {
    const { on } = await keyedFleet(['a'], OPEN);
    const { requestHeaderModifier } = on('a').get(HTTP_ROUTE).spec.rules[0].filters[1];
    expect(requestHeaderModifier).toEqual({ remove: ['x-caller', 'x_key_digest'] });
  });
});

describe('the health rule', () => {
  const picker = { endpointPickerRef: { name: 'vllm-picker', port: { number: 9002 } } };

  test.each([{}, picker])("takes only HEAD, and goes to the pool's Service: %j", async (pool) => {
    const { on, route } = await keyedFleet(['a'], { pool });
    const { status, path, shares = {} } = send(on('a'), HEALTH, { method: 'HEAD' });
    expect([status, path, Object.keys(shares)]).toEqual([
      200,
      '/health',
      [expect.stringMatching(/^pool-vllm-/)],
    ]);
    expect(send(on('a'), HEALTH, { method: 'GET' }).status).toBe(401);
    expect(route.status.endpoints[0].healthUrl).toBe(`http://a.example.com${HEALTH}`);
  });

  test('always names a port that the Service has', async () => {
    const { world, on, pool } = await keyedFleet(['a'], { pool: picker });
    const ref = () => on('a').get(HTTP_ROUTE).spec.rules.at(-1).backendRefs[0];
    const ports = () =>
      on('a')
        .get(`Service ml/${ref().name}`)
        .spec.ports.map(({ port }: any) => port);
    world.patch(pool, { spec: { targetPorts: [{ number: 9000 }] } });
    await world.settle(0, () => expect(ports()).toContain(ref().port));
    expect(ports()).toEqual([9000]);
  });
});

describe('many keys', () => {
  /** ApiKeys that keep the status which they are given, as a thousand passes would be slow. */
  function addKeys(world: World, count: number): string[] {
    world.pipelines.ApiKey = undefined;
    world.now += 1000;
    return Array.from({ length: count }, (_, index) => {
      const name = `k${1000 + index}`;
      const digest = sha256(`${name}:${sha256(`sk-${name}_x`)}`).slice(0, 32);
      world.apply({ ...apiKey(name), status: { digest, routes: ['*'] } });
      return `sk-${name}_x`;
    });
  }
  const pathsOf = (count: number) => [
    '/v1',
    ...Array.from({ length: count - 1 }, (_, index) => `/p${index}`),
  ];

  test.each([
    [1, 1000],
    [2, 1000],
    [13, 1000],
    [15, 991],
  ])("%i paths and %i keys stay within Gateway API's limits, and all work", async (count, keyCount) => {
    const paths = pathsOf(count);
    const { world, on, route, key, statusFor } = await keyedFleet(['a'], { route: { paths } });
    const keys = addKeys(world, keyCount);
    await world.settle(0, () => expect(statusFor(key)).toBe(200));

    const { rules } = on('a').get(HTTP_ROUTE).spec;
    const matches = rules.flatMap((rule: any) => rule.matches);
    expect(rules.length).toBeLessThanOrEqual(16);
    expect(matches.length).toBeLessThanOrEqual(128);
    for (const { headers } of matches) expect(headers?.[0].value.length ?? 0).toBeLessThanOrEqual(4096);
    for (const each of [0, 122, 123, keyCount - 1].map((index) => keys[index]))
      for (const path of paths)
        expect(send(on('a'), `/ml/llama${path}/x`, { key: each })).toMatchObject({ path: `${path}/x` });
    expect(send(on('a'), CHAT).status).toBe(401);
    expect(verdict(route, 'KeysApplied')).toMatch(/^Available/);
  });

  test('past the limit the newest are left out, and the route says so', async () => {
    const { world, route, key, statusFor } = await keyedFleet();
    const keys = addKeys(world, 1241);
    await world.settle();
    expect([key, keys[1238], keys[1239]].map((each) => statusFor(each))).toEqual([200, 200, 401]);
    expect(verdict(route, 'KeysApplied')).toMatch(
      /^TooManyKeys: There is room for 1240 keys, so the newest 2/,
    );
  });

  test('a status that holds no digest, or no routes, opens nothing', async () => {
    const { world, statusFor } = await keyedFleet();
    const [key] = addKeys(world, 1);
    world.patch(apiKey('k1000'), { status: { routes: null } });
    world.apply({ ...apiKey('wild'), status: { digest: '.*', routes: ['*'] } });
    await world.settle();
    expect(statusFor(key)).toBe(401);
  });
});
