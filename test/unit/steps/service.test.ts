import fc from 'fast-check';
import {
  apiKey,
  keyIn,
  modelRoute,
  modelService,
  relay,
  scale,
  send,
  servingPool,
  startServing,
} from '../../../testkit/model/index.ts';
import { fleetOf, isReady, statesOf, verdict } from './fleet.ts';
import { addFrontDoor, BASE, serviceFleet } from './service-fleet.ts';

const on = (site: string) => ({ clusterSelector: { matchLabels: { site } } });
const EVEN = { '10.0.0.1': 50, '10.0.0.2': 50 };

describe('requests', () => {
  test("go by the body's model to the route's clusters, and the status says where to send them", async () => {
    const { service, call, shares, list } = await serviceFleet();
    expect(call('llama')).toMatchObject({ status: 200, path: '/ml/llama/v1/chat/completions' });
    expect(shares()).toEqual(EVEN);
    expect(list()).toEqual(['llama']);
    expect([call('other').status, call(undefined).status, call('llama', '').status, list('')]).toEqual([
      404, 400, 401, 401,
    ]);
    const url = 'http://door.example.com/ml.chat/v1';
    expect(service.status).toMatchObject({
      url,
      endpoints: [{ cluster: 'door', url, ready: true, state: 'Serving', healthUrl: `${url}/healthz` }],
      models: [{ name: 'llama', route: 'llama', state: 'Serving' }],
    });
    expect([isReady(service), verdict(service, 'KeysApplied')]).toEqual([
      true,
      'Available: Every endpoint accepts 1 key, and no other.',
    ]);
  });

  test("are forwarded only on the route's paths", async () => {
    const { route, door, key, edit } = await serviceFleet({
      route: { paths: ['/v1/embeddings', '/rerank'] },
    });
    const sentTo = (path: string) => send(door, `/ml.chat${path}`, { key, model: 'llama' }).path;
    const paths = ['/v1/embeddings', '/rerank/x', '/v1/chat/completions', '/sleep'];
    expect(paths.map(sentTo)).toEqual([
      '/ml/llama/v1/embeddings',
      '/ml/llama/rerank/x',
      undefined,
      undefined,
    ]);
    await edit(route, { paths: ['/'] });
    expect(paths.map(sentTo)).toEqual(paths.map((path) => `/ml/llama${path}`));
  });

  test('find a model whatever its name holds', async () => {
    const { route, call, list, edit, door } = await serviceFleet({ addresses: { a: '10.0.0.1' } });
    const drawn = fc.sample(fc.string({ unit: 'binary', minLength: 1, maxLength: 60 }), {
      seed: 1,
      numRuns: 8,
    });
    for (const modelName of [
      '100%',
      '%REQ(authorization)%',
      '"\\u0025\n',
      '.*',
      '模'.repeat(253),
      ...drawn,
    ]) {
      await edit(route, { modelName });
      expect([call(modelName).status, call(`${modelName}x`).status, list()]).toEqual([200, 404, [modelName]]);
      expect(JSON.stringify(door.all().filter(({ kind }) => kind === 'HTTPRoute'))).toMatch(/^[ -~]+$/);
    }
  });

  test('of two routes with one name go to the older, also after a restore', async () => {
    const { world, on, service, call } = await serviceFleet();
    await world.settle(60);
    startServing(on('a'), 'other');
    world.apply(servingPool('other', { endpointPickerRef: undefined }));
    world.apply(modelRoute('a-copy', 'other', { modelName: 'llama' }));
    for (let round = 0; round < 2; round++) {
      await world.settle();
      const stored = world.store.find(service);
      expect(call('llama').path).toMatch('/ml/llama/');
      expect(stored.status.models).toContainEqual({
        name: 'llama',
        route: 'a-copy',
        state: 'DuplicateModel',
      });
      expect(verdict(stored, 'Serving')).toContain('an older one has their modelName: a-copy.');
      const clusters = [...world.objects.values()]
        .filter(({ kind }) => kind === 'InferenceCluster')
        .map((each) => structuredClone(each));
      world.restore();
      for (const { status, ...cluster } of clusters) world.patch(cluster, { status });
    }
  });

  test("reach only the routes that it selects, and never another namespace's", async () => {
    const { world, on, route, service, call, edit } = await serviceFleet();
    startServing(on('a'), 'vllm', 'rival');
    world.apply(servingPool('vllm', { endpointPickerRef: undefined }, 'rival'));
    world.apply(modelRoute('secret', 'vllm', {}, 'rival'));
    world.apply(modelService('chat', {}, 'rival'));
    const theirs = world.apply(apiKey('web', {}, 'rival'));
    await world.settle();
    expect([call('secret').status, call('llama', keyIn(world, theirs)).status]).toEqual([404, 401]);

    world.apply(modelRoute('small', 'vllm'));
    world.patch(route, { metadata: { labels: { tier: 'prod' } } });
    await world.settle();
    expect(call('small').status).toBe(200);
    await edit(service, { routeSelector: { matchExpressions: [{ key: 'tier', operator: 'Exists' }] } });
    expect([call('llama').status, call('small').status]).toEqual([200, 404]);
  });

  test.each([
    ['none', {}],
    ['another', { routeSelector: { matchLabels: { tier: 'prod' } } }],
  ])(
    'go on if a routeSelector that matches nothing replaces %s, but not if a route is relabelled',
    async (_, spec) => {
      const { world, route, service, call, edit } = await serviceFleet({ spec });
      const tier = (value: string) => ({ routeSelector: { matchLabels: { tier: value } } });
      const label = (value: string) => world.patch(route, { metadata: { labels: { tier: value } } });
      label('prod');
      await world.settle();
      world.patch(service, { spec: tier('prdo') });
      await world.settle(600, () => expect(call('llama').status).toBe(200));
      expect(verdict(service, 'FrontDoorsReady')).toMatch(/^Degraded: .*routeSelector matches no ModelRoute/);

      await edit(service, tier('prod'));
      expect(verdict(service, 'FrontDoorsReady')).toMatch(/^Available/);
      label('test');
      await world.settle();
      expect(call('llama').status).toBe(404);
    },
  );

  test('no ModelRoute can take the name of one of its HTTPRoutes', async () => {
    const { door } = await serviceFleet();
    const lengths = door
      .all()
      .filter(({ kind }) => kind === 'HTTPRoute')
      .map(({ metadata }) => metadata.name.length);
    expect(lengths).toEqual([64, 64, 64]);
  });
});

describe('keys', () => {
  test('open, and list, only the routes that they name, until they are deleted', async () => {
    const { world, call, list, edit } = await serviceFleet();
    world.apply(modelRoute('small', 'vllm'));
    const [batch, stray] = [
      apiKey('batch', { routes: ['small'] }),
      apiKey('stray', { routes: ['gone'] }),
    ].map((each) => world.apply(each));
    await world.settle();
    const key = keyIn(world, batch);
    expect([call('small', key).status, call('llama', key).status, list(key), list()]).toEqual([
      200,
      404,
      ['small'],
      ['llama', 'small'],
    ]);
    expect([isReady(batch), call('small', keyIn(world, stray)).status]).toEqual([true, 401]);

    await edit(batch, { routes: ['llama'] });
    expect([call('small', key).status, call('llama', key).status, list(key)]).toEqual([404, 200, ['llama']]);
    world.delete(batch);
    await world.settle();
    expect([call('llama', key).status, list(key)]).toEqual([401, 401]);
  });

  test('a key is Ready only once it works at the front door', async () => {
    const { world, call, list } = await serviceFleet();
    for (const spec of [{}, { routes: ['llama'] }]) {
      const next = world.apply(apiKey(`next-${Object.keys(spec).length}`, spec));
      await world.settle(0, () => {
        if (isReady(next))
          expect([call('llama', keyIn(world, next)).status, list(keyIn(world, next))]).toEqual([
            200,
            ['llama'],
          ]);
      });
      expect(isReady(next)).toBe(true);
    }
  });

  test("do not reach an Anonymous service's open route if it also has a keyed one", async () => {
    const { world, route, door, edit } = await serviceFleet({ spec: { access: 'Anonymous' } });
    world.apply(modelRoute('small', 'vllm'));
    await world.settle();
    const strips = (name: string) =>
      door
        .all()
        .find(({ kind, metadata }) => kind === 'HTTPRoute' && metadata.name.startsWith(`chat.${name}-`))
        .spec.rules[0].filters.at(-1)
        .requestHeaderModifier.remove.includes('authorization');
    expect([strips('llama'), strips('small')]).toEqual([false, true]);
    // With no keyed route, the header may be meant for the model server.
    await edit(route, { access: 'Anonymous' });
    expect([strips('llama'), strips('small')]).toEqual([false, false]);
  });

  test('go on to a keyed route, and never to an open one', async () => {
    const { route, door, edit } = await serviceFleet();
    const removed = () =>
      door
        .all()
        .find(({ kind, metadata }) => kind === 'HTTPRoute' && metadata.name.endsWith('.model'))
        .spec.rules[0].filters.at(-1).requestHeaderModifier.remove;
    expect(removed()).toEqual(['x_key_digest', 'x_model', 'x_key_scope']);
    await edit(route, { access: 'Anonymous' });
    expect(removed()).toContain('authorization');
  });

  describe.each([
    ['Key', 'Anonymous'],
    ['Anonymous', 'Key'],
  ])('reach no model server while a route goes from %s to %s', (from, to) => {
    test.each(['door', 'a'])('and %s is out of reach', async (late) => {
      const fleet = await serviceFleet({ addresses: { a: '10.0.0.1' }, route: { access: from } });
      const { world, route, door, key, edit } = fleet;
      const answer = () => relay(door, fleet.on('a'), `${BASE}/chat/completions`, { key, model: 'llama' });
      fleet.on(late).down = true;
      await edit(route, { access: to });
      expect(answer().showsKey).toBe(false);
      fleet.on(late).down = false;
      await world.settle(60);
      expect(answer()).toEqual({ status: 200, showsKey: false });
    });
  });

  test('go to no cluster that has no script, while a route there is still open', async () => {
    const fleet = await serviceFleet({ route: { access: 'Anonymous' } });
    const { world, clusters, route, service, shares, edit } = fleet;
    world.patch(clusters.b, { status: { tenants: { apiKeys: null } } });
    await world.settle();
    expect(shares()).toEqual(EVEN);
    fleet.on('b').down = true;
    await edit(route, { access: 'Key' });
    expect(shares()).toEqual({ '10.0.0.1': 100 });
    expect(verdict(service, 'Serving')).toContain('b gets no requests, as');
  });

  /** The cluster b has no script. */
  async function withScriptless(options: object) {
    const fleet = await serviceFleet(options);
    const { world, clusters, door, key } = fleet;
    const b = fleet.on('b');
    b.delete(b.all().find(({ kind }) => kind === 'EnvoyExtensionPolicy'));
    world.patch(clusters.b, { status: { tenants: { apiKeys: null } } });
    await world.settle();
    const viaB = () => relay(door, fleet.on('b'), `${BASE}/chat/completions`, { key, model: 'llama' });
    return { ...fleet, viaB };
  }

  test('go to no cluster that has lost its script, as the route may be opened there at any time', async () => {
    const { door, route, edit, viaB } = await withScriptless({ addresses: { b: '10.0.0.2' } });
    door.down = true;
    await edit(route, { access: 'Anonymous' });
    expect(viaB().showsKey).toBe(false);
  });

  test('still go to no such cluster once it is out of sight', async () => {
    const { world, route, shares, on } = await withScriptless({});
    on('b').down = true;
    await world.settle(60);
    expect(route.status.endpoints.map(({ state }) => state)).toEqual(['Serving', 'Unknown']);
    expect(shares()).toEqual({ '10.0.0.1': 100 });
  });

  test('are not passed on while a Backend is on its way to replace one with no script', async () => {
    const addresses = { a: '10.0.0.1', b: 'lb.example.com' };
    const { world, route, shares, viaB, ...fleet } = await withScriptless({
      addresses,
      route: { access: 'Anonymous' },
    });
    fleet.on('b').down = true;
    world.patch(route, { spec: { access: 'Key' } });
    await world.settle(0, () => expect(addresses.b in shares() && viaB().showsKey).toBe(false));
    expect(shares()).toEqual({ '10.0.0.1': 100 });
  });

  test('are left out for a route that has failed over to a cluster with no script, and no longer needs them', async () => {
    const { route, edit, shares, viaB, ...fleet } = await withScriptless({});
    fleet.on('a').down = true;
    await edit(route, { access: 'Anonymous' });
    await fleet.world.settle(60);
    expect([shares(), viaB()]).toEqual([{ '10.0.0.2': 100 }, { status: 200, showsKey: false }]);
  });

  test.each([
    ['every route', {}],
    ['two routes', { routes: ['llama', 'small'] }],
  ])('narrowing a key from %s to one is pending while a front door is out of reach', async (_, spec) => {
    const { world, door, service, call, edit } = await serviceFleet();
    world.apply(modelRoute('small', 'vllm'));
    const batch = world.apply(apiKey('batch', spec));
    await world.settle();
    const seen = () => [call('small', keyIn(world, batch)).status, verdict(service, 'KeysApplied')];
    door.down = true;
    await edit(batch, { routes: ['llama'] });
    await world.settle(60);
    expect(seen()).toEqual([200, expect.stringMatching(/^RevocationPending: door still lets 1 key call/)]);
    door.down = false;
    await world.settle(60);
    expect(seen()).toEqual([404, expect.stringMatching(/^Available/)]);
  });

  test('a front door that is out of reach is named while it holds up a revocation', async () => {
    const { world, web, door, service, call } = await serviceFleet();
    door.down = true;
    world.delete(web);
    await world.settle(60);
    expect(verdict(service, 'KeysApplied')).toMatch(/^RevocationPending: door still accepts 1 revoked key/);
    expect(service.status).toMatchObject({
      url: expect.any(String),
      endpoints: [{ state: 'Unknown', ready: true }],
    });
    door.down = false;
    await world.settle(60);
    expect(call('llama').status).toBe(401);
  });

  test('so is one that the service has left', async () => {
    const { world, web, door, doorCluster, service, edit } = await serviceFleet();
    door.down = true;
    await edit(doorCluster, { allowedNamespaces: ['other'] });
    world.delete(web);
    await world.settle(60);
    expect(verdict(service, 'KeysApplied')).toMatch(/^RevocationPending: door .* the service has left it/);
  });

  test('are revoked, and asked for, on a front door whose InferenceCluster has lost its status', async () => {
    const { world, web, service, doorCluster, call, list, edit } = await serviceFleet({
      spec: { access: 'Anonymous' },
    });
    const batch = world.apply(apiKey('batch'));
    await world.settle();
    world.loseStatus(doorCluster);
    await edit(service, { access: 'Key' });
    expect([call('llama', '').status, list(''), call('llama').status]).toEqual([401, 401, 200]);
    world.delete(web);
    await world.settle();
    expect([call('llama').status, list(), call('llama', keyIn(world, batch)).status]).toEqual([
      401, 401, 200,
    ]);
    expect(verdict(service, 'KeysApplied')).toMatch(/^Available: Every endpoint accepts 1 key/);
  });

  test('nothing else changes on such a front door, also in a restore', async () => {
    const { world, clusters, door, doorCluster } = await serviceFleet({
      urls: { b: 'https://b.example.com' },
    });
    world.patch(clusters.b, { status: { tenants: { caBundle: 'PEM' } } });
    await world.settle();
    const writes = () => (['create', 'change', 'delete'] as const).map((action) => door.written(action));
    const before = writes();
    world.loseStatus(doorCluster, clusters.b);
    await world.settle(60);
    expect(writes()).toEqual(before);
    world.restore();
    await world.settle(3600);
    expect(writes()).toEqual(before);
  });

  test('an Anonymous service lets all in, lists keyed routes only for their keys, and leaves a Public front door', async () => {
    const { world, service, doorCluster, call, list, edit } = await serviceFleet({
      spec: { access: 'Anonymous' },
    });
    world.apply(modelRoute('small', 'vllm'));
    await world.settle();
    expect([call('small', '').status, list(''), list()]).toEqual([200, ['small'], ['llama', 'small']]);
    await edit(service, { access: 'Key' });
    expect([call('small', '').status, list('')]).toEqual([401, 401]);

    world.patch(doorCluster, { status: { tenants: { keysOnly: true } } });
    await edit(service, { access: 'Anonymous' });
    expect(call('small', '').status).toBe(404);
    expect(verdict(service, 'FrontDoorsReady')).toMatch(/^NoFrontDoor: .*door: it is Public/);
  });
});

describe('the clusters of a model', () => {
  test('follow weights and a fallback, by the first entry that matches', async () => {
    const { service, shares, backends, edit } = await serviceFleet();
    await edit(service, { traffic: [{ ...on('a'), weight: 3 }, { fallback: true }] });
    expect(shares()).toEqual({ '10.0.0.1': 75, '10.0.0.2': 25 });
    expect(backends().map(({ fallback }) => fallback)).toEqual([undefined, true]);
    await edit(service, { traffic: [{ ...on('a'), weight: 0 }] });
    expect(shares()).toEqual({ '10.0.0.2': 100 });
  });

  test('include one that is Unknown, and not one that is Draining', async () => {
    const { world, on, clusters, route, shares, edit } = await serviceFleet();
    on('a').down = true;
    await world.settle(60);
    expect([statesOf(route).a, shares()]).toEqual(['Unknown', EVEN]);
    on('a').down = false;
    await world.settle(60);
    await edit(clusters.a, { scheduling: 'Draining', forceDrain: true });
    expect([statesOf(route).a, shares()]).toEqual(['Draining', { '10.0.0.2': 100 }]);
  });

  test('stay while none serves, and then the model is not listed and healthz fails', async () => {
    const { world, on, route, door, service, shares, list, call, edit } = await serviceFleet({
      route: { readiness: { require: 'Serving' } },
    });
    const health = () => send(door, `${BASE}/healthz`, { method: 'GET' }).status;
    expect(health()).toBe(200);
    for (const name of ['a', 'b']) scale(on(name), 'vllm', 0);
    await world.settle(60);
    expect([shares(), list(), health(), statesOf(service)]).toEqual([EVEN, [], 503, { door: 'NoServers' }]);
    await edit(route, { replicas: 0, drainSeconds: 0 });
    expect(call('llama').status).toBe(503);
  });

  test('all get a name once one has a hostname, and no request fails on the way', async () => {
    const { world, door, shares, backends, setAddress } = await serviceFleet();
    const isSound = () => {
      expect(new Set(backends().map(({ endpoints }) => Object.keys(endpoints[0]).at(-1))).size).toBe(1);
      expect(Object.keys(shares())).toContain('10.0.0.1');
    };
    setAddress('b', 'LB.example.com.');
    await world.settle(0, isSound);
    expect(shares()).toEqual({ '10.0.0.1': 50, 'lb.example.com': 50 });
    setAddress('b', '10.0.0.2');
    await world.settle(0, isSound);
    expect(shares()).toEqual(EVEN);
    expect(
      door
        .all()
        .filter(({ kind }) => ['Backend', 'EndpointSlice'].includes(kind))
        .map(({ kind }) => kind),
    ).toEqual(['Backend', 'Backend']);
  });

  test("are verified over HTTPS by the system's CAs or by their own", async () => {
    const urls = { a: 'https://a.example.com', b: 'https://b.example.com:8443' };
    const { world, clusters, door, backends, shares } = await serviceFleet({ urls });
    world.patch(clusters.b, { status: { tenants: { caBundle: 'PEM' } } });
    await world.settle();
    const [a, b] = backends();
    expect(shares()).toEqual(EVEN);
    expect(a.tls).toEqual({ sni: 'a.example.com', wellKnownCACertificates: 'System' });
    expect(b).toMatchObject({
      endpoints: [{ hostname: 'b.example.com', fqdn: { port: 8443 } }],
      tls: { sni: 'b.example.com' },
    });
    expect(door.get(`ConfigMap ml/${b.tls.caCertificateRefs[0].name}`).data).toEqual({ 'ca.crt': 'PEM' });
  });

  test.each([
    ['an IP address with a final dot is read as one', '10.0.0.9.', undefined, '10.0.0.9'],
    [
      'an IPv6 address is written in full',
      '2001:db8::1:2:3',
      'http://[2001:db8::1:2:3]',
      '2001:db8:0:0:0:1:2:3',
    ],
    ['a loopback address is left out', '127.0.0.1', undefined, undefined],
    ['a name of one label is left out', 'gateway', undefined, undefined],
    ['a name that ends in a number is left out', 'a.b.7', 'http://b.example.com', undefined],
    ['HTTPS to an IP address is left out', '10.0.0.9', 'https://10.0.0.9', undefined],
  ])('%s', async (_, address, url, used) => {
    const { world, service, shares, setAddress } = await serviceFleet();
    setAddress('b', address, url);
    await world.settle();
    expect(Object.keys(shares())).toEqual(['10.0.0.1', ...(used ? [used] : [])]);
    expect(verdict(service, 'Serving').includes('b gets no requests, as')).toBe(!used);
  });

  test('share Backends when there are more than a rule holds', async () => {
    const addresses = Object.fromEntries(
      Array.from({ length: 20 }, (_, index) => [`c${index}`, `10.0.1.${index + 1}`]),
    );
    const { shares, backends } = await serviceFleet({
      addresses,
      spec: { traffic: [{ ...on('c0'), weight: 6 }] },
    });
    expect(backends()).toHaveLength(2);
    expect(shares()).toEqual(
      Object.fromEntries(Object.values(addresses).map((each, index) => [each, index === 0 ? 24 : 4])),
    );
  });

  test('its Backends and its policy come before its HTTPRoute and go after it, and the policy is never edited', async () => {
    const { world, route, service, door, edit, setAddress } = await serviceFleet({
      addresses: { a: '10.0.0.1' },
    });
    setAddress('a', '10.0.0.7');
    await edit(service, { traffic: [{ weight: 2, fallback: true }] });
    await edit(route, { modelName: 'renamed', paths: ['/'] });
    world.delete(route);
    await world.settle();
    const kindsOf = (action: any) =>
      door
        .written(action)
        .filter((target) => /^Backend|\.model$/.test(target))
        .map((target) => target.split(' ')[0]);
    expect([kindsOf('create').length, kindsOf('create').at(-1)]).toEqual([3, 'HTTPRoute']);
    expect([kindsOf('delete').length, kindsOf('delete')[0]]).toEqual([3, 'HTTPRoute']);
    expect(kindsOf('change')).not.toContain('BackendTrafficPolicy');
  });
});

describe('front doors', () => {
  test('with none, it says how to make one', async () => {
    const { world } = fleetOf('a');
    const service = world.apply(modelService('chat'));
    await world.settle();
    expect(verdict(service, 'FrontDoorsReady')).toMatch(/^NoFrontDoor: .*gateway\.frontDoor: true/);
    expect([isReady(service), world.resourcesOf(service)]).toEqual([false, {}]);
  });

  test('the URL stays with the first, through a lost status and a drain, until that is no front door', async () => {
    const { world, service, door, doorCluster, call, edit } = await serviceFleet();
    const { url } = service.status;
    addFrontDoor(world, 'another');
    await world.settle();
    world.loseStatus(service);
    await edit(doorCluster, { scheduling: 'Draining' });
    expect([service.status.url, statesOf(service)]).toEqual([url, { another: 'Serving', door: 'Draining' }]);
    expect([call('llama').status, send(door, `${BASE}/healthz`, { method: 'GET' }).status]).toEqual([
      200, 503,
    ]);

    world.patch(doorCluster, { status: { tenants: { frontDoor: null } } });
    await world.settle();
    expect(service.status.url).toBe('http://another.example.com/ml.chat/v1');
    expect(door.all().filter(({ metadata }) => /^(service-)?chat/.test(metadata.name))).toEqual([]);
  });

  test('an edit of clusterSelector that matches no front door removes nothing', async () => {
    const { service, call, edit } = await serviceFleet({ spec: on('door') });
    await edit(service, on('a'));
    expect(call('llama').status).toBe(200);
    expect(verdict(service, 'FrontDoorsReady')).toMatch(/^Degraded: .*nothing has been removed/);
  });

  test('one that cannot check keys says so, keeps what it has, and still takes a revocation', async () => {
    const { world, web, service, doorCluster, call } = await serviceFleet();
    world.patch(doorCluster, {
      status: { tenants: { frontDoor: { ready: false, message: 'remove the older policy' } } },
    });
    await world.settle();
    expect(verdict(service, 'FrontDoorsReady')).toMatch(/^WaitingForRoutes: .*remove the older policy/);
    expect(call('llama').status).toBe(200);
    world.delete(web);
    await world.settle();
    expect(call('llama').status).toBe(401);
  });

  test("an administrator's policy that displaces a model's is reported, with the fix", async () => {
    const { world, door, service } = await serviceFleet();
    const conditions = [
      { type: 'Accepted', status: 'False', reason: 'Conflicted', message: 'another has already attached' },
    ];
    door.report(
      door.all().find(({ kind }) => kind === 'BackendTrafficPolicy'),
      { ancestors: [{ ancestorRef: {}, conditions }] },
    );
    await world.settle(60);
    expect(verdict(service, 'FrontDoorsReady')).toMatch(
      /^PolicyRefused: .*route llama: .*already attached.*target the Gateway/,
    );
  });

  test('allowedNamespaces applies, and a deleted service leaves nothing', async () => {
    const { world, door, doorCluster, service, call, edit } = await serviceFleet();
    await edit(doorCluster, { allowedNamespaces: ['other'] });
    expect([call('llama').status, verdict(service, 'FrontDoorsReady')]).toEqual([
      404,
      expect.stringContaining('not in its allowedNamespaces'),
    ]);
    await edit(doorCluster, { allowedNamespaces: null });
    expect(call('llama').status).toBe(200);
    world.delete(service);
    await world.settle();
    expect(door.all().filter(({ metadata }) => /^(service-)?chat/.test(metadata.name))).toEqual([]);
  });
});
