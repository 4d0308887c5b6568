import { createHash } from 'node:crypto';
import { apiKey, keyIn, manifest, modelRoute } from '../../../testkit/model/index.ts';
import { isReady, verdict } from './fleet.ts';
import { keyedFleet } from './keyed-fleet.ts';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const base64 = (text: string) => Buffer.from(text).toString('base64');
const SECRET = manifest('Secret', 'web', 'ml');

test('it issues a key that opens the route, and is Ready no sooner than every cluster accepts it', async () => {
  const { world, statusFor } = await keyedFleet(['a', 'b']);
  const batch = world.apply(apiKey('batch'));
  await world.settle(0, () => {
    if (isReady(batch)) for (const name of ['a', 'b']) expect(statusFor(keyIn(world, batch), name)).toBe(200);
  });
  expect(isReady(batch)).toBe(true);
  expect(keyIn(world, batch)).toMatch(/^sk-batch_[0-9a-f]{64}$/);
  expect(batch.status).toMatchObject({ secretName: 'batch', routes: ['*'] });
});

test('the key is in its Secret, and nowhere else', async () => {
  const { world, on, web, key } = await keyedFleet();
  const { conditions, response } = world.lastPass(web);
  const others = [...world.objects.values()].filter((each) => each !== world.store.find(SECRET));
  const everything = JSON.stringify([others, on('a').log, conditions, response?.results]);
  for (const form of [key.slice(-64), base64(key), sha256(key)]) expect(everything).not.toContain(form);
  expect(everything).toContain(web.status.digest);
});

test('deleting it revokes the key, also while a finalizer holds it', async () => {
  const { world, web, key, statusFor } = await keyedFleet();
  world.store.addFinalizer(web, 'example.org/hold');
  world.delete(web);
  await world.settle();
  expect([world.has(web), statusFor(key)]).toEqual([true, 401]);
});

test("an ApiKey that takes a deleted one's name gets a new key, though the old Secret is still there", async () => {
  const { world, web, key, statusFor } = await keyedFleet();
  world.delete(web);
  await world.reconcile(web);
  const again = world.apply(apiKey('web'));
  await world.reconcile(again);
  expect([keyIn(world, again), again.status.digest]).toEqual([key, undefined]);
  await world.settle();
  expect([statusFor(key), statusFor(keyIn(world, again))]).toEqual([401, 200]);
});

describe('a key is drawn once', () => {
  test('when the status is lost', async () => {
    const { world, web, key, statusFor } = await keyedFleet();
    world.loseStatus(web);
    await world.settle();
    expect([keyIn(world, web), statusFor(key)]).toEqual([key, 200]);
  });

  test.each([
    ['the lookup finds it', (found: any[]) => found],
    ['the lookup is not answered', () => undefined],
    ['a stale cache hides it from the lookup too', () => []],
  ])('when the Secret is not observed, there is no status, and %s', async (_, answer) => {
    const { world, web, key } = await keyedFleet();
    world.loseStatus(web);
    world.store.notesOf(web).refs = {};
    world.answer = (found, { kind }) => (kind === 'Secret' ? answer(found) : found);
    await world.reconcile(web);
    world.answer = (found) => found;
    await world.settle();
    expect([keyIn(world, web), isReady(web)]).toEqual([key, true]);
  });

  test('when the Secret is deleted: the key goes on working, and a restored Secret is taken back', async () => {
    const { world, web, key, statusFor } = await keyedFleet();
    const { metadata, data } = world.store.find(SECRET);
    world.delete(SECRET);
    await world.settle(600);
    expect(verdict(web, 'KeyReady')).toMatch(/^SecretLost: Secret web has been deleted/);
    expect([world.has(SECRET), statusFor(key)]).toEqual([false, 200]);

    world.apply({ ...SECRET, metadata, data });
    await world.settle();
    expect([keyIn(world, web), isReady(web)]).toEqual([key, true]);
  });

  test('when the Secret is damaged', async () => {
    const { world, web, key, statusFor } = await keyedFleet();
    world.patch(SECRET, { data: { OPENAI_API_KEY: base64('sk-other_1') } });
    await world.settle();
    expect(verdict(web, 'KeyReady')).toMatch(/^SecretLost: OPENAI_API_KEY in Secret web is no key/);
    expect([statusFor(key), statusFor('sk-other_1')]).toEqual([200, 401]);
  });

  test.each([
    ['Secret', 'ApiKey'],
    ['ApiKey', 'Secret'],
  ])(
    'in a restore that brings the route, then the %s, and then the %s; it never stops working',
    async (...late) => {
      const { world, clusters, web, key, statusFor } = await keyedFleet();
      const { status } = clusters.a;
      const backup = world.loseControlPlane();
      const turnOf = ({ kind, metadata }: any) => (metadata.name === 'web' ? late.indexOf(kind) : -1);
      for (const turn of [-1, 0, 1]) {
        world.restoreSome(
          backup,
          [...backup.keys()].filter((each) => turnOf(each) === turn),
        );
        world.patch(clusters.a, { status });
        for (const seconds of [0, 120]) await world.settle(seconds, () => expect(statusFor(key)).toBe(200));
      }
      expect([keyIn(world, web), isReady(web)]).toEqual([key, true]);
    },
  );
});

test('a Secret that it did not make is left alone, also when the ApiKey is deleted', async () => {
  const { world } = await keyedFleet();
  const theirs = world.apply({
    ...manifest('Secret', 'mine', 'ml'),
    data: { OPENAI_API_KEY: base64('sk-mine_1') },
  });
  const before = JSON.stringify(theirs);
  const mine = world.apply(apiKey('mine'));
  await world.settle();
  expect(verdict(mine, 'KeyReady')).toMatch(/^Conflict: Secret mine exists, and this ApiKey did not make it/);
  expect(mine.status.digest).toBeUndefined();
  world.delete(mine);
  await world.settle();
  expect(JSON.stringify(world.store.find(theirs))).toBe(before);
});

describe('sha256', () => {
  test("opens the route with no Secret, but not for a key that holds another ApiKey's name", async () => {
    const { world, statusFor } = await keyedFleet();
    const own = world.apply(apiKey('own', { sha256: sha256('sk-own_s3cret').toUpperCase() }));
    world.apply(apiKey('forger', { sha256: sha256('sk-web_forged') }));
    await world.settle();
    expect([isReady(own), world.resourcesOf(own)]).toEqual([true, {}]);
    expect([statusFor('sk-own_s3cret'), statusFor('sk-web_forged')]).toEqual([200, 401]);
  });

  test('takes over an issued key with no gap, and its removal issues a new one', async () => {
    const { world, web, key, statusFor } = await keyedFleet();
    world.patch(web, { spec: { sha256: sha256(key) } });
    await world.settle(0, () => expect(statusFor(key)).toBe(200));
    expect(world.has(SECRET)).toBe(false);
    world.patch(web, { spec: { sha256: null } });
    await world.settle();
    expect([statusFor(key), statusFor(keyIn(world, web))]).toEqual([401, 200]);
  });

  test('a key that is pasted there is refused, and not repeated', async () => {
    const { world } = await keyedFleet();
    const own = world.apply(apiKey('own', { sha256: 'sk-own_s3cret' }));
    await world.settle();
    expect(verdict(own, 'KeyReady')).toMatch(/^InvalidInput: spec.sha256: must be the key's SHA-256/);
    expect(JSON.stringify(own.status)).not.toContain('s3cret');
  });
});

test("a key opens only its routes, and never another namespace's", async () => {
  const { world, web, key, statusFor } = await keyedFleet();
  const other = world.apply(apiKey('web', { routes: ['llama'] }, 'team-b'));
  world.patch(web, { spec: { routes: ['qwen'] } });
  await world.settle();
  expect([statusFor(key), statusFor(keyIn(world, other))]).toEqual([401, 401]);
  expect(verdict(web, 'KeyReady')).toBe('WaitingForEndpoints: route qwen does not exist.');

  world.apply(modelRoute('qwen', 'vllm'));
  await world.settle();
  expect(verdict(web, 'KeyReady')).toMatch(/^OpensNothing/);
});

test('a cluster that cannot be reached is named, by a new key and by the route that has revoked one', async () => {
  const { world, on, route, web } = await keyedFleet(['a', 'b']);
  on('b').down = true;
  await world.settle(60);
  expect(isReady(web)).toBe(true);

  const next = world.apply(apiKey('next'));
  world.delete(web);
  await world.settle(60);
  expect(verdict(next, 'KeyReady')).toBe(
    'WaitingForEndpoints: b cannot be reached, and does not accept it for route llama.',
  );
  expect(verdict(route, 'KeysApplied')).toMatch(
    /^RevocationPending: b still accepts 1 revoked key: .*cannot reach/,
  );

  on('b').down = false;
  await world.settle(60);
  expect(isReady(next)).toBe(true);
  expect(verdict(route, 'KeysApplied')).toBe('Available: Every endpoint accepts 1 key, and no other.');
});

test('a cluster that the route has left is named too, until its HTTPRoute has gone', async () => {
  const { world, clusters, on, route, web, key, statusFor } = await keyedFleet(['a', 'b']);
  on('b').down = true;
  world.patch(clusters.b, { spec: { allowedNamespaces: [] } });
  await world.settle(60);
  expect(route.status.endpoints).toHaveLength(1);
  expect(verdict(route, 'KeysApplied')).toMatch(/^Available/);

  world.delete(web);
  await world.settle(60);
  expect(statusFor(key, 'b')).toBe(200);
  expect(verdict(route, 'KeysApplied')).toMatch(/^RevocationPending: b still accepts 1 revoked key/);
  on('b').down = false;
  await world.settle(60);
  expect([statusFor(key, 'b'), verdict(route, 'KeysApplied')]).toEqual([
    404,
    expect.stringMatching(/^Available/),
  ]);
});

test('serviceRef: the Secret waits for the URL and follows it, and the key waits for the front doors', async () => {
  const { world } = await keyedFleet();
  world.pipelines.ModelService = undefined;
  const app = world.apply(apiKey('app', { serviceRef: { name: 'chat' } }));
  await world.settle();
  expect(verdict(app, 'KeyReady')).toMatch(
    /^WaitingForSecret: The Secret waits for the URL of ModelService chat/,
  );
  expect(world.resourcesOf(app)).toEqual({});

  const endpoints = (keys: string) => [{ cluster: 'door', state: 'Serving', keys }];
  const status = {
    url: 'https://a.example.com/v1',
    models: [{ route: 'llama' }],
    endpoints: endpoints('none'),
  };
  const service = world.apply({ ...apiKey('chat'), kind: 'ModelService', status });
  await world.settle();
  const key = keyIn(world, app);
  expect(keyIn(world, app, 'OPENAI_BASE_URL')).toBe(status.url);
  expect(verdict(app, 'KeyReady')).toBe('WaitingForEndpoints: door does not accept it for service chat yet.');

  const moved = { url: 'https://b.example.com/v1', endpoints: endpoints(app.status.digest.slice(0, 8)) };
  for (const patch of [moved, { url: null }]) {
    world.patch(service, { status: patch });
    await world.settle();
    expect([keyIn(world, app), keyIn(world, app, 'OPENAI_BASE_URL'), isReady(app)]).toEqual([
      key,
      moved.url,
      true,
    ]);
  }
});
