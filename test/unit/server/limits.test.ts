import { once } from 'node:events';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { Severity } from '@crossplane-org/function-sdk-typescript';
import { status } from '@grpc/grpc-js';
import { LIMITS } from '../../../src/util/limits.ts';
import { entry, field, nested } from '../protocol/support.ts';
import {
  decodeResponse,
  encodeRequest,
  startServer,
  type TestServer,
} from '../../../testkit/support/server.ts';
import { beginCall, FRAMED, HEADERS, SERVED, STACK } from './support.ts';

const CAPS = { nodeArgs: ['--max-old-space-size=64'], timeout: 50_000 };

let server: TestServer;
afterEach(async () => {
  // A server that ran into either cap would have been killed.
  expect(await server.stop()).toBe(0);
});

const refusal = (limit: number) => [
  {
    severity: Severity.SEVERITY_FATAL,
    reason: 'LimitExceeded',
    message: expect.stringContaining(`of ${limit} `),
  },
];

function requestOfSize(size: number): Buffer {
  const padded = (length: number) => Buffer.concat([encodeRequest(STACK), field(99, Buffer.alloc(length))]);
  const guess = size - 1000;
  return padded(guess + size - padded(guess).length);
}

test.each([
  [LIMITS.requestBytes, []],
  [1024 * 1024, ['--max-recv-message-size', '1']],
])('a request may have %i bytes, and no more, with flags %j', async (limit, flags) => {
  server = await startServer(['--insecure', ...flags], CAPS);
  await expect(server.callBytes(requestOfSize(limit + 1))).rejects.toMatchObject({
    code: status.RESOURCE_EXHAUSTED,
    details: expect.stringContaining(`${limit + 1} vs ${limit}`),
  });
  expect(decodeResponse(await server.callBytes(requestOfSize(limit)))).toMatchObject(SERVED);
});

test('a response may have as many bytes as Crossplane accepts, and no more', async () => {
  server = await startServer(undefined, CAPS);
  const withEarlier = (length: number) => {
    const resource = field(1, entry(1, 'text', field(3, Buffer.alloc(length, 'x'))));
    return server.callBytes(Buffer.concat([encodeRequest(STACK), field(3, entry(2, 'earlier', resource))]));
  };
  const guess = LIMITS.responseBytes - 100_000;
  const most = guess + LIMITS.responseBytes - (await withEarlier(guess)).length;

  const largest = await withEarlier(most);
  expect(largest.length).toBe(LIMITS.responseBytes);
  expect(decodeResponse(largest)).toMatchObject(SERVED);
  for (const length of [most + 1, 2 * LIMITS.responseBytes]) {
    const response = decodeResponse(await withEarlier(length));
    expect(response).toMatchObject({ meta: STACK.meta, results: refusal(LIMITS.responseBytes) });
  }
});

test('a call may decode as many values as the limit, and no more', async () => {
  server = await startServer(undefined, CAPS);
  // The Input counts as 4, and its key and the list as 1 each. It names no step, so nothing else is read.
  const withValues = async (count: number) => {
    const nulls = Buffer.alloc(2 * (count - 6), field(1));
    return decodeResponse(await server.callBytes(field(4, entry(1, 'kind', field(6, nulls))))).results;
  };
  expect(await withValues(LIMITS.decodedValues)).toMatchObject([{ reason: 'InvalidInput' }]);
  expect(await withValues(LIMITS.decodedValues + 1)).toMatchObject(refusal(LIMITS.decodedValues));
});

test('a connection may have as many calls open as the limit, and one more waits its turn', async () => {
  server = await startServer(undefined, CAPS);
  const first = await beginCall(server.address);
  const { session } = first.stream;
  const begin = () => session!.request(HEADERS).resume();
  const others = Array.from({ length: LIMITS.openCalls - 2 }, begin);
  const answered: string[] = [];
  const complete = (name: string) => once(begin().end(FRAMED), 'response').then(() => answered.push(name));
  await complete('at the limit');

  others.push(begin());
  const over = complete('over the limit');
  // Another connection is not held up.
  await server.call(STACK).then(() => answered.push('elsewhere'));
  await server.call(STACK).then(() => answered.push('elsewhere again'));
  others.pop()!.end(FRAMED);
  await over;
  expect(answered).toEqual(['at the limit', 'elsewhere', 'elsewhere again', 'over the limit']);
  session!.destroy();
});

describe('nesting', () => {
  beforeEach(async () => {
    server = await startServer(undefined, CAPS);
  });

  // A step writes to the status of the desired composite, so all of it is read.
  const withComposite = (levels: number) =>
    server.call({ ...STACK, desired: { composite: { resource: nested(levels) } } });

  test('may reach the limit, and no further', async () => {
    expect(await withComposite(LIMITS.nestingDepth)).toMatchObject(SERVED);
    expect((await withComposite(LIMITS.nestingDepth + 1)).results).toMatchObject(
      refusal(LIMITS.nestingDepth),
    );
  });

  test('that would overflow the stack is refused', async () => {
    const writer = new BinaryWriter();
    const headers: Uint8Array[] = [];
    for (let level = 0, length = 0; level <= 40_000; level++) {
      // From the inside out: a Value's list, then a list's Value.
      const header = writer
        .tag(level % 2 === 0 ? 6 : 1, WireType.LengthDelimited)
        .uint32(length)
        .finish();
      length += header.length;
      headers.push(Buffer.from(header));
    }
    const list = Buffer.concat(headers.reverse());
    const response = await server.callBytes(field(4, entry(1, 'kind', list)));
    expect(decodeResponse(response).results).toMatchObject(refusal(LIMITS.nestingDepth));
  });
});
