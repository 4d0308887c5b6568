import { promisify } from 'node:util';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { freeRequest } from '../../../src/server/free-request.ts';
import { connect, RUN_FUNCTION } from '../../../testkit/support/server.ts';

/** The bytes of all the buffers that can be reached from `root`. */
function bytesHeldBy(root: object): number {
  const seen = new Set<any>([root]);
  const memories = new Set<ArrayBufferLike>();
  for (const object of seen) {
    if (ArrayBuffer.isView(object)) memories.add(object.buffer);
    else for (const child of Object.values(object)) if (typeof child === 'object' && child) seen.add(child);
  }
  return [...memories].reduce((sum, { byteLength }) => sum + byteLength, 0);
}

test('an answered call lets go of its request, so an upgrade of grpc-js cannot undo that unseen', async () => {
  const size = 1024 * 1024;
  const held: number[] = [];
  const same = (bytes: Buffer) => bytes;
  const server = new Server();
  const handler = (call: any, reply: any) => {
    held.push(bytesHeldBy(call));
    freeRequest(call);
    held.push(bytesHeldBy(call));
    reply(null, Buffer.from('answer'));
  };
  server.register(RUN_FUNCTION, handler, same, same, 'unary');
  const port = await promisify(server.bindAsync.bind(server))(
    '127.0.0.1:0',
    ServerCredentials.createInsecure(),
  );
  const { client, callBytes } = connect(`127.0.0.1:${port}`);
  try {
    expect(String(await callBytes(Buffer.alloc(size)))).toBe('answer');
  } finally {
    client.close();
    server.forceShutdown();
  }
  expect(held[0]).toBeGreaterThan(2 * size);
  expect(held[1]).toBeLessThan(size / 4);
});

test('a small request leaves the buffers beside it whole', () => {
  const pool = Buffer.alloc(64, 'x');
  freeRequest({ request: pool.subarray(5, 20) });
  expect(String(pool)).toBe('x'.repeat(64));
});
