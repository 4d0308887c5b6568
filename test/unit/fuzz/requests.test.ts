// Whole requests, damaged at random, through the real server. FUZZ_SEED and FUZZ_RUNS make a longer hunt.
import { BinaryReader } from '@bufbuild/protobuf/wire';
import {
  RunFunctionRequest,
  type RunFunctionResponse,
  Severity,
} from '@crossplane-org/function-sdk-typescript';
import { status } from '@grpc/grpc-js';
import fc from 'fast-check';
import {
  decodeResponse,
  encodeRequest,
  startServer,
  type TestServer,
} from '../../../testkit/support/server.ts';
import { ENCODED_SECRET, REQUESTS, SECRET } from './corpus.ts';
import { damagedBytes, damagedJson } from './damage.ts';

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 7), numRuns: Number(process.env.FUZZ_RUNS ?? 200) };
const LEAK = new RegExp(`${SECRET.slice(0, 7)}|${ENCODED_SECRET.slice(0, 8)}`);

let server: TestServer;
beforeEach(async () => {
  server = await startServer(['--insecure', '--debug'], { nodeArgs: ['--max-old-space-size=64'] });
});
afterEach(async () => {
  expect(await server.stop()).toBe(0);
  expect(server.logs.filter(({ level }) => level !== 'info' && level !== 'debug')).toEqual([]);
  expect(JSON.stringify(server.logs)).not.toMatch(LEAK);
});

/** Undefined if the call fails as malformed. */
async function responseTo(request: Buffer, sound?: Buffer): Promise<RunFunctionResponse | undefined> {
  const bytes = await server.callBytes(request).catch((error) => {
    expect(error).toMatchObject({ code: status.INVALID_ARGUMENT, details: expect.not.stringMatching(LEAK) });
  });
  try {
    return bytes ? decodeResponse(bytes) : undefined;
  } catch (error) {
    // What earlier steps want passes through unread, and so does damage to it.
    if (!sound || passedOn(request) === passedOn(sound)) throw error;
    return undefined;
  }
}

/** Resolves to the keys that Crossplane would keep, or to undefined if it would change nothing. */
async function keptAfter(request: Buffer, sound?: Buffer): Promise<string[] | undefined> {
  const response = await responseTo(request, sound);
  if (!response) return undefined;
  const { results, conditions, requirements, desired } = response;
  const published = desired?.composite?.resource;
  expect(JSON.stringify([results, conditions, requirements, published])).not.toMatch(LEAK);
  expect(results.map(({ reason }) => reason)).not.toContain('InternalError');
  const isFatal = results.some(({ severity }) => severity === Severity.SEVERITY_FATAL);
  return isFatal ? undefined : Object.keys(desired?.resources ?? {});
}

/** What says which resources are wanted: the Input, the XR's spec and the answers to lookups. */
const isIntent = ([root, part, , field]: string[]) =>
  root === 'input' || root === 'requiredResources' || (part === 'composite' && field === 'spec');

/** An observed Object whose manifest names something else is no longer the one that was asked for. */
const retargets = (key: string, path: string[]) =>
  path[2] === key &&
  /\.forProvider\.manifest\.(apiVersion|kind|metadata\.name(space)?)$/.test(path.join('.'));

describe.each(Object.entries(REQUESTS))('%s', (_, sound) => {
  const earlier = Object.keys(sound.desired.resources);
  const all = [...earlier, ...Object.keys(sound.observed.resources)];

  test('with damaged fields, drops nothing that is still asked for', async () => {
    let planned = 0;
    await fc.assert(
      fc.asyncProperty(damagedJson(sound), async ({ request, paths }) => {
        const kept = await keptAfter(encodeRequest(request));
        if (!kept) return;
        planned++;
        const asked = all.filter((key) => !paths.some((path) => retargets(key, path)));
        expect(kept).toEqual(expect.arrayContaining(paths.some(isIntent) ? earlier : asked));
      }),
      RUNS,
    );
    expect(planned).toBeGreaterThan(RUNS.numRuns / 4);
  });

  test('with damaged bytes, refuses the request or drops nothing that is still asked for', async () => {
    const bytes = encodeRequest(sound);
    const intent = intentOf(bytes);
    let compared = 0;
    await fc.assert(
      fc.asyncProperty(damagedBytes(bytes), async (damaged) => {
        const kept = await keptAfter(damaged, bytes);
        if (!kept || intentOf(damaged) !== intent) return;
        compared++;
        expect(kept).toEqual(expect.arrayContaining(all));
      }),
      RUNS,
    );
    expect(compared).toBeGreaterThan(RUNS.numRuns / 20);
  });
});

/** The same as `isIntent` covers, and the keys, as the SDK reads them. Undefined if it cannot. */
function intentOf(bytes: Buffer): string | undefined {
  try {
    const { input, observed, desired, requiredResources } = RunFunctionRequest.decode(bytes);
    const keys = [observed, desired].map((state) => Object.keys(state?.resources ?? {}));
    return JSON.stringify([input, observed?.composite?.resource?.spec, requiredResources, keys]);
  } catch {
    return undefined;
  }
}

/**
 * The bytes of a request that go into the response, or undefined if they cannot be found. The SDK would not show all damage to
 * them, as it lets a field run on into the next.
 */
function passedOn(bytes: Buffer): string | undefined {
  const [desired, context] = [3, 5];
  const reader = new BinaryReader(bytes);
  let found = '';
  try {
    while (reader.pos < reader.len) {
      const [field, type] = reader.tag();
      const value = reader.skip(type, field);
      if (field === desired || field === context) found += Buffer.from(value).toString('hex');
    }
    return found;
  } catch {
    return undefined;
  }
}
