import { once } from 'node:events';
import { status } from '@grpc/grpc-js';
import { service as health } from 'grpc-health-check';
import { startServer, type TestServer } from '../../../testkit/support/server.ts';
import { beginCall, SERVED, STACK } from './support.ts';

let server: TestServer;
afterEach(() => server.stop());

test('SIGTERM under load lets open calls finish, and turns new ones away', async () => {
  server = await startServer();
  const open = await beginCall(server.address);
  let answered = 0;
  async function callUntilRefused(): Promise<status> {
    for (;;) {
      const reply = await server.call(STACK).catch((error) => error);
      if ('code' in reply) return reply.code;
      expect(reply).toMatchObject(SERVED);
      if (++answered === 100) server.child.kill('SIGTERM');
    }
  }
  const codes = await Promise.all(Array.from({ length: 20 }, callUntilRefused));
  expect(new Set(codes)).toEqual(new Set([status.UNAVAILABLE]));

  open.stream.end(open.lastByte);
  expect(await open.closed).toBe('0');
  expect(await server.exited).toBe(0);
  expect(server.logs.map((line) => line.msg)).toEqual(['Serving', 'Draining', 'Stopped']);
});

test('a call that never ends is cut off at the deadline', async () => {
  server = await startServer(['--insecure', '--shutdown-timeout', '1']);
  const stuck = await beginCall(server.address);
  expect(await server.stop()).toBe(0);
  expect(await stuck.closed).not.toBe('0');
  expect(server.logs.at(-1)).toMatchObject({ level: 'warn', msg: 'Stopped with calls still open' });
});

test('a health watch is told of the drain', async () => {
  server = await startServer();
  const { path, requestSerialize, responseDeserialize } = health.Watch!;
  const watch = server.client.makeServerStreamRequest(path, requestSerialize, responseDeserialize, {
    service: '',
  });
  watch.on('error', () => undefined);
  expect(await once(watch, 'data')).toEqual([{ status: 'SERVING' }]);
  server.child.kill('SIGINT');
  expect(await once(watch, 'data')).toEqual([{ status: 'NOT_SERVING' }]);
  watch.cancel();
  expect(await server.exited).toBe(0);
});
