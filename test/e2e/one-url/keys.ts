import { readdirSync, readFileSync } from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { base64, eventually, kinds, type KubeObject, type Plane, ref } from '../../../testkit/plane/index.ts';
import { apiKeyFor, credentialsOf } from '../../../testkit/plane/one-url.ts';
import { PATIENCE, TEST_TIMEOUT, until, untilReason } from '../fleet/expect.ts';
import { modelRoute, only } from '../fleet/manifests.ts';
import { losesNothing } from './load.ts';
import { CHAT, MODEL, ONLY_ODD, POOL, SERVICE, type World } from './world.ts';

type Endpoint = World['door'];

const BOTH = ['east', 'west'];

const plainKey = (name: string, namespace: string, spec: object = {}): KubeObject => ({
  ...ref(kinds.ApiKey, name, namespace),
  spec,
});

/** A request that follows a 200 must use the same connection. Envoy closes one on which it has refused a body unread. */
function connectionTo({ url, address }: Endpoint, ca: Buffer) {
  const { protocol, hostname, pathname } = new URL(url);
  const { Agent, request } = protocol === 'https:' ? https : http;
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const body = JSON.stringify({ model: MODEL, max_tokens: 1, messages: [] });
  let isOpen = false;

  async function statusFor(key: string | undefined): Promise<number | undefined> {
    const headers = { host: hostname, ...(key && { authorization: `Bearer ${key}` }) };
    const path = `${pathname}/chat/completions`;
    const sent = request({
      host: address,
      servername: protocol === 'https:' ? hostname : undefined,
      ca,
      agent,
      method: 'POST',
      path,
      headers,
    });
    const response = await new Promise<http.IncomingMessage>((resolve, reject) =>
      sent.on('response', resolve).on('error', reject).end(body),
    );
    await text(response);
    if (isOpen) expect(sent.reusedSocket).toBe(true);
    isOpen = response.statusCode === 200;
    return response.statusCode;
  }
  return { statusFor, close: () => agent.destroy() };
}

/** Every object of every kind that an API server stores. */
async function allObjects({ kube, kubectl }: Pick<Plane, 'kube' | 'kubectl'>): Promise<KubeObject[]> {
  const objects = [];
  for (const line of (await kubectl('api-resources', '--verbs=list', '--no-headers')).trim().split('\n')) {
    const [apiVersion, , kind] = line.trim().split(/\s+/).slice(-3);
    objects.push(...(await kube.list({ apiVersion, kind })));
  }
  return objects;
}

export function keys(world: () => World): void {
  const issue = async (key: KubeObject) => {
    await world().create(key);
    return (await credentialsOf(world().kube, key, PATIENCE)).apiKey;
  };

  test(
    "that is missing, revoked, another tenant's or another route's is refused, also on an open connection",
    async () => {
      const { plane, kube, east, west, door, apiKey, create, untilStates } = world();
      const endpoints = await untilStates(CHAT, { east: 'Serving', west: 'Serving' });
      // West publishes its load balancer's hostname, which only pods can resolve.
      const own = [east, west].map(({ address }, index) => ({ url: endpoints[index].url, address }));
      const doomed = apiKeyFor(SERVICE, 'doomed');
      const revoked = await issue(doomed);
      const anotherRoutes = (await credentialsOf(kube, ONLY_ODD, PATIENCE)).apiKey;
      // It has the name of one of team-a's keys, and names their route.
      const foreign = plainKey('web-app', 'team-c', { routes: ['chat'] });
      await create(foreign);
      await kube.waitFor(foreign, ({ status }) => status?.digest, PATIENCE);
      const { data } = await kube.get(ref(kinds.Secret, 'web-app', 'team-c'));
      const anotherTenants = Buffer.from(data.OPENAI_API_KEY, 'base64').toString();

      const connections = [door, ...own].map((each) => connectionTo(each, plane.site.ca));
      const statusesFor = (key?: string) => Promise.all(connections.map(({ statusFor }) => statusFor(key)));
      try {
        expect(await statusesFor(revoked)).toEqual([200, 200, 200]);
        await kube.delete(doomed);
        for (const { statusFor } of connections) {
          const deadline = Date.now() + PATIENCE;
          let status = await statusFor(revoked);
          while (status === 200 && Date.now() < deadline) status = await statusFor(revoked);
          expect(status).toBe(401);
        }
        for (const wrong of [undefined, revoked, anotherTenants, anotherRoutes]) {
          expect(await statusesFor(apiKey)).toEqual([200, 200, 200]);
          expect(await statusesFor(wrong)).toEqual([wrong === anotherRoutes ? 404 : 401, 401, 401]);
        }
      } finally {
        for (const { close } of connections) close();
      }
      await kube.waitUntilGone(ref(kinds.Secret, 'doomed', 'team-a'), PATIENCE);
    },
    TEST_TIMEOUT,
  );

  test(
    'is asked for as soon as a route says so, on each of its many paths, and never by its health check',
    async () => {
      const { kube, apiKey, client, create, newClient, untilStates } = world();
      // Too many for a rule each, once the route has keys.
      const paths = ['/v1', '/metrics', ...Array.from({ length: 12 }, (_, index) => `/p${index}`)];
      const route = modelRoute(POOL, 'wide', { paths, ...only('east') });
      await create(route);
      const [endpoint] = await untilStates(route, { east: 'Serving' });
      const stranger = newClient();
      const get = (url: string, headers = {}) => fetch(url, { headers: { 'x-caller': 'admin', ...headers } });
      const root = endpoint.url.replace(/\/v1$/, '');
      await eventually(() => stranger.chat(endpoint), PATIENCE);
      expect((await get(`${root}/v1/models`)).headers.get('x-received-headers')).not.toMatch(/x-caller|x_/);
      // As a front door sends it, when that has heard of access: Key before the cluster has.
      const early = await get(`${root}/v1/models`, {
        authorization: `Bearer ${apiKey}`,
        'x-hide-key': 'true',
      });
      expect(early.headers.get('x-received-headers')).not.toMatch(/authorization|x-hide-key/);

      await kube.patch(route, { spec: { access: 'Key' } });
      await untilReason(kube, route, 'KeysApplied', 'Available');
      const refusal = { status: 401, code: 'invalid_api_key' };
      await eventually(() => expect(stranger.chat(endpoint)).rejects.toMatchObject(refusal), PATIENCE);
      const authorization = `Bearer ${apiKey}`;
      await eventually(
        async () =>
          expect((await get(`${root}/p11`, { authorization })).headers.get('x-received-path')).toBe('/p11'),
        PATIENCE,
      );
      expect(await client.stream(endpoint)).toBe('east');
      const { headers } = await get(`${root}/metrics?a=/b/c`, { authorization });
      expect(headers.get('x-received-path')).toBe('/metrics?a=/b/c');
      expect(JSON.parse(headers.get('x-received-headers')!)['x-caller']).toBe('web-app');
      expect(headers.get('x-received-headers')).not.toMatch(/authorization|x_/);
      expect((await get(`${root}/health`, { authorization })).status).toBe(401);

      const { status } = await kube.get(ref(kinds.ApiKey, 'web-app', 'team-a'));
      expect((await get(`${root}/v1/models`, { x_key_digest: status.digest })).status).toBe(400);
      expect((await get(endpoint.healthUrl)).status).toBe(401);
      const health = await fetch(endpoint.healthUrl, { method: 'HEAD' });
      expect([health.headers.get('x-received-path'), await health.text()]).toEqual(['/health', '']);

      await kube.delete(route, 'Foreground');
      await kube.waitUntilGone(route, PATIENCE);
    },
    TEST_TIMEOUT,
  );

  test(
    'never replaces a Secret: not one that is there, nor one that a stale cache hides',
    async () => {
      const { kube } = world();
      const theirs = await kube.create({ ...ref(kinds.Secret, 'taken', 'team-a'), data: { a: base64('b') } });
      const key = await kube.apply(plainKey('taken', 'team-a'));
      await untilReason(kube, key, 'KeyReady', 'Conflict');
      await kube.delete(key, 'Foreground');
      await kube.waitUntilGone(key, PATIENCE);

      // This is how Crossplane would write a new key's Secret.
      const createOnly = {
        ...kinds.Secret,
        metadata: { name: 'taken', namespace: 'team-a', resourceVersion: '1' },
      };
      await expect(kube.apply(createOnly)).rejects.toThrow('409');
      expect(await kube.get(theirs)).toEqual(theirs);
    },
    TEST_TIMEOUT,
  );

  test(
    'is rotated with no request lost',
    async () => {
      const { kube, door, newClient } = world();
      const [first, second] = ['app-1', 'app-2'].map((name) => apiKeyFor(SERVICE, name));
      const old = newClient({ apiKey: await issue(first) });
      let client = old;
      async function rotate(): Promise<void> {
        client = newClient({ apiKey: await issue(second) });
        await kube.delete(first);
        await eventually(() => expect(old.chat(door)).rejects.toMatchObject({ status: 401 }), PATIENCE);
        const id = (await kube.get(second)).status.digest.slice(0, 8);
        await until(kube, CHAT, ({ status }) => {
          for (const { keys } of status.endpoints) expect(keys).toContain(id);
        });
      }
      await losesNothing(world(), BOTH, rotate, () => client);
    },
    TEST_TIMEOUT,
  );

  test(
    'is in its Secret, and in no other stored object or log of any cluster',
    async () => {
      const { plane, east, west, apiKey } = world();
      const secret = apiKey.slice(-64);
      // Base64 has three forms of a text, by where in a larger one it starts.
      const forms = [secret, ...[0, 1, 2].map((start) => base64(secret.slice(start, start + 60)))];
      const holdsKey = (content: string) => forms.some((form) => content.includes(form));

      const holders = [];
      for (const cluster of [plane, east, west]) {
        const objects = await allObjects(cluster);
        expect(objects.map(({ kind }) => kind)).toContain(cluster === plane ? 'Object' : 'HTTPRoute');
        for (const { kind, metadata } of objects.filter((each) => holdsKey(JSON.stringify(each))))
          holders.push(`${cluster.name}: ${kind} ${metadata.namespace}/${metadata.name}`);
      }
      const logs = readdirSync(plane.logDir, { recursive: true, withFileTypes: true }).filter((each) =>
        each.isFile(),
      );
      const proxies = BOTH.map((name) =>
        expect.stringMatching(`^${name}-pod-.*-inference-gateway-.*(?<!sandbox)\\.log$`),
      );
      expect(logs.map(({ name }) => name)).toEqual(
        expect.arrayContaining(['core.log', 'function.log', ...proxies]),
      );
      for (const { parentPath, name } of logs)
        if (holdsKey(readFileSync(join(parentPath, name), 'latin1'))) holders.push(name);
      expect(holders).toEqual(['control: Secret team-a/web-app']);
    },
    TEST_TIMEOUT,
  );
}
