import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { constants } from 'node:http2';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { status } from '@grpc/grpc-js';
import fc from 'fast-check';
import { service as health } from 'grpc-health-check';
import { withoutContent } from '../../../src/server/log.ts';
import { SEED } from '../protocol/support.ts';
import {
  decodeResponse,
  encodeRequest,
  launch,
  MAIN,
  startServer,
  type TestServer,
} from '../../../testkit/support/server.ts';
import { beginCall, SERVED, STACK } from './support.ts';

const SECRET = 'hunter2';
const directory = mkdtempSync(join(tmpdir(), 'dist-'));
let server: TestServer;

// From a copy with no node_modules above it, as in the image.
beforeAll(async () => {
  cpSync(dirname(MAIN), directory, { recursive: true, filter: (path) => !path.endsWith('.tmp') });
  server = await startServer(['--insecure', '--debug'], { main: join(directory, 'main.js') });
});
afterAll(async () => {
  await server.stop();
  rmSync(directory, { recursive: true });
});

test('a request is served', async () => {
  expect(await server.call(STACK)).toMatchObject(SERVED);
});

test.each(['', 'apiextensions.fn.proto.v1.FunctionRunnerService'])(
  'the health of "%s" is SERVING',
  async (name) => {
    const check = health.Check!;
    const reply = await server.callBytes(check.requestSerialize({ service: name }), check.path);
    expect(check.responseDeserialize(reply)).toEqual({ status: 'SERVING' });
  },
);

test.each(['address', 'metricsAddress'] as const)('a failed bind of the %s exits with 1', async (name) => {
  const flag = name === 'address' ? '--address' : '--metrics-address';
  const { exited, logs } = launch(['--insecure', flag, server[name]]);
  expect(await exited).toBe(1);
  expect(logs.at(-1)).toMatchObject({ level: 'error', problem: expect.stringContaining('EADDRINUSE') });
  expect(logs.filter((line) => 'text' in line)).toEqual([]);
});

test('truncated and garbage messages are invalid arguments', async () => {
  for (const request of [encodeRequest(STACK).subarray(0, -3), Buffer.from('not protobuf at all')]) {
    await expect(server.callBytes(request)).rejects.toMatchObject({ code: status.INVALID_ARGUMENT });
  }
});

test('calls that are cancelled or end early leave the server serving', async () => {
  const [halfway, complete, early] = await Promise.all([1, 2, 3].map(() => beginCall(server.address)));
  halfway!.stream.close(constants.NGHTTP2_CANCEL);
  complete!.stream.end(complete!.lastByte).close(constants.NGHTTP2_CANCEL);
  early!.stream.end();
  expect(await halfway!.closed).not.toBe('0');
  expect(await early!.closed).toMatch(/^[1-9]/);
  await complete!.closed;
  expect(await server.call(STACK)).toMatchObject(SERVED);
});

test('metrics count calls by step, reason and outcome, and take no label from a request', async () => {
  const { conditions } = await server.call(STACK);
  await server.call({ ...STACK, input: { ...STACK.input, kind: 'Tenant' } });
  await expect(server.callBytes(Buffer.from([0]))).rejects.toThrow();
  const text = await (await fetch(`http://${server.metricsAddress}/metrics`)).text();
  const calls = 'function_serving_stack_calls_total';
  expect(text).toContain(`${calls}{step="Stack",reason="${conditions[0]?.reason}",outcome="success"}`);
  expect(text).toContain(`${calls}{step="Unknown",reason="InvalidInput",outcome="fatal"} 1`);
  expect(text).toContain(`${calls}{step="Unknown",reason="None",outcome="malformed"}`);
  expect(text).toContain('function_serving_stack_call_duration_seconds_count{step="Stack"}');
  expect(text).toContain('process_resident_memory_bytes');
  expect(text).not.toContain('Tenant');
  expect((await fetch(`http://${server.metricsAddress}/`)).status).toBe(404);
});

test('no damaged request breaks a step, or gets a secret into a log or a message', async () => {
  const data = { key: Buffer.from(SECRET).toString('base64') };
  const sound = encodeRequest({
    ...STACK,
    observed: { composite: { ...STACK.observed.composite, connectionDetails: data } },
    credentials: { cloud: { credentialData: { data } } },
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(sound.length - 1), fc.nat(255), async (at, byte) => {
      const said = await server.callBytes(Buffer.from(sound).fill(byte, at, at + 1)).then(
        (bytes) => JSON.stringify(decodeResponse(bytes)),
        (error) => (expect(error.code).toBe(status.INVALID_ARGUMENT), error.details),
      );
      expect(said).not.toContain(SECRET);
    }),
    { seed: SEED, numRuns: 500 },
  );
  await server.logged('Handled a call');
  expect(server.logs.filter((line) => line.level !== 'info' && line.level !== 'debug')).toEqual([]);
  expect(JSON.stringify(server.logs)).not.toMatch(new RegExp(`${SECRET}|${data.key}|workload`));
});

test('an error is logged with its frames, and no line of its message', () => {
  const logged = withoutContent(new TypeError(`${SECRET}\n    at ${SECRET}`));
  expect(logged.type).toBe('TypeError');
  expect(logged.stack[0]).toContain('serving.test.ts');
  expect(JSON.stringify(logged)).not.toContain(SECRET);
});
