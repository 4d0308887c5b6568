// The Gateway's script in each Envoy that the supported Envoy Gateways run, against Node's SHA-256, JSON.parse and FormData.
// Set FUZZ_SEED and FUZZ_RUNS to search further. test/e2e/one-url shows that Envoy Gateway accepts the script.
import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import {
  ALL_SCOPE,
  CALLER_HEADER,
  DIGEST_HEADER,
  digestOf,
  encodeModel,
  HIDE_KEY_HEADER,
  keyPrefix,
  MAX_KEY_LENGTH,
  MAX_MODEL_BYTES,
  MODEL_HEADER,
  SCOPE_HEADER,
} from '../../src/gateway/script/contract.ts';
import { encodeForm, inChunks, json, parts } from './script/bodies.ts';
import {
  digestOfKey,
  hashOf,
  KEY,
  LIMITED_KEY,
  MAX_BYTES,
  type Sent,
  startGateway,
} from './script/gateway.ts';

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 1000) };
const TEN_MB = 10 * 1024 * 1024;
const bearer = (key: string) => ({ authorization: `Bearer ${key}` });

describe.each(['envoy-v1.39', 'envoy-v1.40'])('%s', (envoy) => {
  let gateway: Awaited<ReturnType<typeof startGateway>>;
  beforeAll(async () => void (gateway = await startGateway(envoy)));
  afterAll(() => gateway.stop());
  // Envoy logs an error in a script, and then lets the request go on.
  afterEach(() => expect(gateway.log()).toBe(''));

  const headersAfter = async (headers: Sent['headers']) =>
    (await gateway.send({ path: '/team-a/llama/v1/models', headers, plain: true })).json.headers;

  /** Either the body arrives unchanged under this model's name, or it has none and is refused. */
  async function expectModel(sent: Sent, model: unknown): Promise<boolean> {
    const { status, json } = await gateway.send(sent);
    if (typeof model !== 'string' || model === '') {
      expect([status, json.error]).toMatchObject([400, { type: 'invalid_request_error', param: 'model' }]);
      return false;
    }
    const body = Array.isArray(sent.body) ? Buffer.concat(sent.body) : sent.body!;
    expect([status, json.headers?.[MODEL_HEADER], json.bodyHash]).toEqual([
      200,
      encodeModel(model),
      hashOf(body),
    ]);
    return true;
  }

  describe('a key', () => {
    async function expectDigest(name: string, secret: string) {
      const key = keyPrefix(name) + secret;
      expect(await headersAfter(bearer(key))).toMatchObject({
        [DIGEST_HEADER]: digestOf(name, hashOf(key)),
        [CALLER_HEADER]: name,
      });
    }

    test("gets the digest that Node's SHA-256 gives, and its name as the caller", () =>
      fc.assert(
        fc.asyncProperty(
          fc.stringMatching(/^[a-z0-9][a-z0-9.-]{0,62}$/, { size: 'max' }),
          fc.stringMatching(/^[!-~]{1,200}$/, { size: 'max' }),
          expectDigest,
        ),
        RUNS,
      ));

    test('of every length is padded rightly', async () => {
      const longest = MAX_KEY_LENGTH - keyPrefix('a').length;
      for (let length = 1; length <= longest; length++) await expectDigest('a', 'k'.repeat(length));
      for (let length = 1; length <= 128; length++) await expectDigest('n'.repeat(length), 'k');
    });

    test('may follow "bearer" in any case', async () => {
      expect((await headersAfter({ authorization: `bEARER  ${KEY}` }))[DIGEST_HEADER]).toBe(digestOfKey(KEY));
    });

    test('that a front door has passed on gives its digest, and goes no further', async () => {
      expect(await headersAfter(bearer(KEY))).toHaveProperty('authorization');
      const headers = await headersAfter({ ...bearer(KEY), [HIDE_KEY_HEADER]: 'true' });
      expect(headers[DIGEST_HEADER]).toBe(digestOfKey(KEY));
      expect(
        Object.keys(headers).filter((name) => ['authorization', HIDE_KEY_HEADER].includes(name)),
      ).toEqual([]);
    });

    test.each([
      '',
      KEY,
      `Basic ${KEY}`,
      `Bearer ${KEY} more`,
      'Bearer sk-web-app_',
      'Bearer sk-_secret',
      'Bearer sk-Web_secret',
      'Bearer sk-%REQ(x)%_secret',
      `Bearer ${KEY.padEnd(MAX_KEY_LENGTH + 1, 'x')}`,
    ])(
      'is not found in case %#, and what the client put in our headers is dropped',
      async (authorization) => {
        const own = { [DIGEST_HEADER]: digestOfKey(KEY), [MODEL_HEADER]: 'llama', [SCOPE_HEADER]: ALL_SCOPE };
        const names = Object.keys(await headersAfter({ authorization, ...own }));
        expect(names.filter((name) => name in own || name === CALLER_HEADER)).toEqual([]);
      },
    );
  });

  describe('the model', () => {
    const cuts = fc.option(fc.array(fc.nat(), { maxLength: 4 }), { freq: 2 });

    test('is the one that JSON.parse finds, in a whole or a chunked body', async () => {
      let named = 0;
      const property = fc.asyncProperty(json, cuts, async (text, places) => {
        const body = places ? inChunks(text, places) : text;
        named += Number(await expectModel({ body }, JSON.parse(text)?.model));
      });
      await fc.assert(property, RUNS);
      expect(named).toBeGreaterThan(RUNS.numRuns / 5);
    });

    test('is not found in a body that is cut short', () =>
      fc.assert(
        fc.asyncProperty(json, fc.nat(), async (text, cut) => {
          const whole = `{"model":"llama","rest":${text}}`;
          await expectModel({ body: whole.slice(0, cut % whole.length) }, undefined);
        }),
        { ...RUNS, numRuns: RUNS.numRuns / 4 },
      ));

    test('is the last field of that name in a form', async () => {
      let named = 0;
      const property = fc.asyncProperty(parts, cuts, async (fields, places) => {
        const form = new FormData();
        for (const { name, value, filename } of fields)
          if (filename) form.append(name, new Blob([value]), filename);
          else form.append(name, value);
        const { headers, body } = await encodeForm(form);
        // The encoding turns each line break in a field into CRLF.
        const model = form.getAll('model').findLast((each) => typeof each === 'string');
        const sent = { headers, body: places ? inChunks(body, places) : body };
        named += Number(await expectModel(sent, model?.replace(/\r\n|\r|\n/g, '\r\n')));
      });
      await fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 2 });
      expect(named).toBeGreaterThan(RUNS.numRuns / 20);
    });

    test('is found in a form with a quoted boundary and a bare name, as .NET writes it', () =>
      expectModel(
        {
          headers: { 'content-type': 'Multipart/Form-Data; Boundary="a.B-%"' },
          body: '--a.B-%\r\nContent-Type: text/plain\r\ncontent-disposition: form-data; name=model\r\n\r\nwhisper\r\n--a.B-%--\r\n',
        },
        'whisper',
      ));

    test('may be as long as the contract says, and no longer', async () => {
      const longest = '\u0001'.repeat(MAX_MODEL_BYTES);
      await expectModel({ body: JSON.stringify({ model: longest }) }, longest);
      await expectModel({ body: JSON.stringify({ model: 'x'.repeat(MAX_MODEL_BYTES + 1) }) }, undefined);
    });

    test.each([
      ['a prompt', () => `"prompt":"${'word '.repeat(TEN_MB / 5)}",`],
      ['escaped quotes', () => `"prompt":"${'\\"'.repeat(TEN_MB / 2)}",`],
      ['backslashes', () => `"prompt":"${'\\'.repeat(TEN_MB)}",`],
      ['token ids', () => `"input":[${'1234,'.repeat(TEN_MB / 5)}0],`],
      ['nested lists', () => `"input":${'['.repeat(TEN_MB / 2)}${']'.repeat(TEN_MB / 2)},`],
      ['other models', () => '"\\u006dodel":"a",'.repeat(TEN_MB / 17)],
    ])('is found after 10 MB of %s', async (_, fields) => {
      const body = `{${fields()}"model":"llama"}`;
      await expectModel({ body }, 'llama');
      await expectModel({ body: inChunks(body, [7, 5_000_000]), http2: true }, 'llama');
    });

    test('is found after a file of 10 MB', async () => {
      const form = new FormData();
      form.append('file', new Blob([randomBytes(TEN_MB)]), 'speech.wav');
      form.append('model', 'whisper');
      await expectModel(await encodeForm(form), 'whisper');
    });

    test("comes with the scope of the caller's key", async () => {
      const scopeOf = async (key: string) =>
        (
          await gateway.send({
            body: '{"model":"a"}',
            headers: { ...bearer(key), [SCOPE_HEADER]: ALL_SCOPE },
          })
        ).json.headers[SCOPE_HEADER];
      expect([await scopeOf(KEY), await scopeOf(LIMITED_KEY)]).toEqual([ALL_SCOPE, digestOfKey(LIMITED_KEY)]);
    });
  });

  describe.each([false, true])('a body, with HTTP/2 %s,', (http2) => {
    const begun = { body: [Buffer.from('{"model":"llama",')], unfinished: true, http2 };

    test('is not waited for if the key is wrong', async () => {
      const headers = { ...bearer(`${KEY}x`), [MODEL_HEADER]: 'llama' };
      expect((await gateway.send({ ...begun, headers })).status).toBe(401);
    });

    test.each(['/team-a/llama', '/team-a/chat.model-service', '/team-a.other', '/grpc.Service'])(
      'is not waited for at %s, which is no service',
      async (root) => {
        const { status, json } = await gateway.send({ ...begun, path: `${root}/at-once` });
        expect([status, json.headers[MODEL_HEADER]]).toEqual([200, undefined]);
      },
    );

    test('is not waited for on a Gateway that is no front door', async () => {
      expect((await gateway.send({ ...begun, plain: true })).status).toBe(404);
    });

    test('may be as large as the limit', () =>
      expectModel({ body: '{"model":"llama"}'.padEnd(MAX_BYTES), http2 }, 'llama'));

    test('gets 413 before it is sent, if its Content-Length is over the limit', async () => {
      const headers = { 'content-length': String(MAX_BYTES + 1) };
      expect(await gateway.send({ ...begun, headers })).toMatchObject({
        status: 413,
        json: { error: { code: 'request_too_large', message: expect.stringContaining(String(MAX_BYTES)) } },
      });
    });

    test('gets 413 as it passes the limit, if it has no Content-Length', async () => {
      const body = [Buffer.alloc(MAX_BYTES + 65_536, ' ')];
      expect((await gateway.send({ ...begun, body })).status).toBe(413);
    });
  });
});
