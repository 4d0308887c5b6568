// A provider's error is copied into a condition, which more people can read than the credentials behind it.
import { stack } from '../steps/support.ts';

async function quoted(error: string): Promise<string> {
  const { world, condition } = await stack();
  world.providers.errors.set('gateway', error);
  await world.settle();
  return /cannot sync gateway: "(.*)"\. Check/.exec(condition('GatewayReady').message)![1];
}

test.each([
  ['Get https://admin:hunter2@example.com/api', 'Get https://…@example.com/api'],
  ['header Bearer eyJhbGciOiJSUzI1NiJ9.e30.c2ln refused', 'header Bearer … refused'],
  ['header Basic YWRtaW46aHVudGVyMg== refused', 'header Basic … refused'],
  ['Get /api?token=abc123&limit=5', 'Get /api?token=…&limit=5'],
  ['Get /a?X-Amz-Signature=abc123', 'Get /a?X-Amz-Signature=…'],
  ['Get /a?access_token=abc123&b=1', 'Get /a?access_token=…&b=1'],
  ['Post /token client_id=me&client_secret=abc123', 'Post /token client_id=me&client_secret=…'],
  ['Get /blob?sv=2024&sig=abc%2F123', 'Get /blob?sv=2024&sig=…'],
  ['login password="two words" failed', 'login password=… failed'],
  ['body {"user":"me","password":"hun\\"ter2","n":1}', 'body {"user":"me","password":"…","n":1}'],
  ['body "{\\"accessToken\\": \\"abc\\"}"', 'body "{\\"accessToken\\": \\"…\\"}"'],
  ['Get https://admin:hun/ter@2@example.com/api', 'Get https://…@example.com/api'],
])('a credential is taken out of: %s', async (error, expected) => {
  expect(await quoted(error)).toBe(expected);
});

test.each([
  ['read tcp 192.0.2.5:51234->192.0.2.9:443: reset', 'read tcp …:443: reset'],
  ['dial tcp [2001:db8::7]:443: i/o timeout', 'dial tcp …:443: i/o timeout'],
  ['denied, request id: 7f3a9c1e', 'denied, request id: …'],
  ['uid 0b6f1c1e-8a52-4c0e-9d55-3f2f7c1a9b10 differs', 'uid … differs'],
  ['expired at 2030-01-02T03:04:05Z', 'expired at …'],
  ['stream error: stream ID 1347; INTERNAL_ERROR', 'stream error: stream ID …; INTERNAL_ERROR'],
])('what differs on each attempt is taken out of: %s', async (error, expected) => {
  expect(await quoted(error)).toBe(expected);
});

test('a long error keeps its end, and no part of a long credential there', async () => {
  const dump = 'Field:(*int64)(0xc000a1b2c3), '.repeat(200);
  const message = await quoted(`cannot patch Job: ${dump} token=${'x'.repeat(3000)} field is immutable`);
  expect(message).toMatch(/^cannot patch Job: Field:\(\*int64\)\(…\).* token=… field is immutable$/);
  expect(message.length).toBeLessThanOrEqual(400);
});
