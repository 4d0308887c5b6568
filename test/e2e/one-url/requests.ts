import { createHash, randomBytes } from 'node:crypto';
import OpenAI, { toFile } from 'openai';
import { eventually } from '../../../testkit/plane/index.ts';
import { credentialsOf } from '../../../testkit/plane/one-url.ts';
import { PATIENCE, TEST_TIMEOUT } from '../fleet/expect.ts';
import { MODEL, ODD_MODEL, ONLY_ODD, SERVICE, type World } from './world.ts';

const sha256 = (body: string | Buffer) => createHash('sha256').update(body).digest('hex');
const chatWith = (model: string, content = 'Hello') => ({
  model,
  messages: [{ role: 'user' as const, content }],
});
const receivedHeaders = ({ headers }: Response) => JSON.parse(headers.get('x-received-headers')!);

export const modelsAt = async (client: World['client'], door: World['door']) =>
  (await client.openai(door).models.list()).data.map(({ id }) => id).sort();

export function requests(world: () => World): void {
  const post = (path: string, body: any, headers: object = {}) =>
    fetch(world().door.url + path, {
      method: 'POST',
      body,
      headers: { authorization: `Bearer ${world().apiKey}`, ...headers },
    });

  test(
    "is in the service's status and in the key's Secret, and has a healthz that needs no key",
    async () => {
      const { kube, east, door } = world();
      const { status } = await kube.waitFor(SERVICE, 'Ready', PATIENCE);
      expect(door.url).toBe(`http://${east.address}/team-a.models/v1`);
      expect(status).toMatchObject({
        url: door.url,
        endpoints: [{ cluster: 'east', url: door.url, ready: true }],
      });
      await eventually(
        async () => expect((await fetch(status.endpoints[0].healthUrl)).status).toBe(200),
        PATIENCE,
      );
    },
    TEST_TIMEOUT,
  );

  test(
    'lists for each key the models that it may call, and routes by a name whatever it holds',
    async () => {
      const { kube, door, client, newClient } = world();
      const { apiKey } = await credentialsOf(kube, ONLY_ODD, PATIENCE);
      const onlyOdd = newClient({ apiKey, model: ODD_MODEL });
      await eventually(
        async () => expect(await modelsAt(client, door)).toEqual([ODD_MODEL, MODEL]),
        PATIENCE,
      );
      await eventually(async () => expect(await modelsAt(onlyOdd, door)).toEqual([ODD_MODEL]), PATIENCE);
      expect(await onlyOdd.chat(door)).toBe('east');
      expect(await onlyOdd.stream(door)).toBe('east');
      await expect(newClient({ apiKey }).chat(door)).rejects.toMatchObject({
        status: 404,
        code: 'model_not_found',
      });
    },
    TEST_TIMEOUT,
  );

  test(
    'passes on chat, embeddings, an upload and a prompt of 10 MB unchanged, and never the key',
    async () => {
      const { door, client, apiKey } = world();
      const openai = client.openai(door);
      // Several times, so that both clusters get one. The model comes last.
      for (let round = 0; round < 4; round++) {
        const request = {
          messages: chatWith(MODEL, `"model": "é" ${'x'.repeat(10_000_000)}`).messages,
          model: MODEL,
        };
        const response = await openai.chat.completions.create(request).asResponse();
        expect(response.headers.get('x-received-sha256')).toBe(sha256(JSON.stringify(request)));
        expect(receivedHeaders(response)).toMatchObject({ 'x-caller': 'web-app' });
        expect(JSON.stringify(receivedHeaders(response))).not.toMatch(/sk-web-app|x_|x-hide-key/);
      }
      const open = await openai.chat.completions.create(chatWith(ODD_MODEL)).asResponse();
      expect(JSON.stringify(receivedHeaders(open))).not.toContain(apiKey);

      const vectors = await openai.embeddings.create({
        model: MODEL,
        input: ['a', 'four'],
        encoding_format: 'float',
      });
      expect(vectors.data.map(({ embedding }) => embedding)).toEqual([[1], [4]]);

      const audio = randomBytes(300_000);
      const file = await toFile(audio, 'talk.wav');
      // The client makes its forms with Node's own FormData, which only Node's own fetch can send.
      const uploader = new OpenAI({ baseURL: door.url, apiKey, maxRetries: 0 });
      expect(await uploader.audio.transcriptions.create({ file, model: MODEL })).toEqual({
        text: 'talk.wav has 300000 bytes.',
      });
      const form = new FormData();
      form.set('file', new Blob([audio]), 'talk.wav');
      form.set('model', MODEL);
      const encoded = new Response(form);
      const type = encoded.headers.get('content-type');
      const bytes = Buffer.from(await encoded.arrayBuffer());
      const uploaded = await post('/audio/transcriptions', bytes, { 'content-type': type });
      expect([uploaded.status, uploaded.headers.get('x-received-sha256')]).toEqual([200, sha256(bytes)]);
    },
    TEST_TIMEOUT,
  );

  test(
    "refuses what is wrong in OpenAI's shapes, and forwards only a route's paths",
    async () => {
      const { door, client, newClient, apiKey } = world();
      const openai = client.openai(door);
      for (const wrong of [undefined, `${apiKey}0`, 'sk-nobody_1']) {
        const stranger = newClient({ apiKey: wrong });
        await expect(stranger.chat(door)).rejects.toMatchObject({ status: 401, code: 'invalid_api_key' });
        await expect(modelsAt(stranger, door)).rejects.toMatchObject({
          status: 401,
          code: 'invalid_api_key',
        });
      }
      const notFound = { status: 404, code: 'model_not_found', type: 'invalid_request_error' };
      await expect(openai.chat.completions.create(chatWith('gpt-4'))).rejects.toMatchObject(notFound);
      await expect(openai.chat.completions.create({ messages: [] } as any)).rejects.toMatchObject({
        status: 400,
        param: 'model',
      });
      await expect(
        openai.chat.completions.create(chatWith(MODEL, 'x'.repeat(33 * 2 ** 20))),
      ).rejects.toMatchObject({ status: 413 });

      await expect(openai.embeddings.create({ model: ODD_MODEL, input: 'a' })).rejects.toMatchObject(
        notFound,
      );
      const outside = await post('/../metrics', JSON.stringify({ model: MODEL }));
      expect([outside.status, outside.headers.get('x-received-path')]).toEqual([404, null]);
    },
    TEST_TIMEOUT,
  );
}
