// What a stack agrees to install goes on fitting in a request and a response.
import { componentsOf, mapOf, times } from '../../../bench/limits/case.ts';
import { install, requestOf } from '../../../bench/requests/install.ts';
import { handle } from '../../../src/protocol/handle.ts';
import { runStep } from '../../../src/steps/run.ts';
import { LIMITS } from '../../../src/util/limits.ts';
import { chart, configMap, inProcess, input, manifest, released } from '../../../testkit/model/index.ts';
import { decodeResponse, encodeRequest, startServer } from '../../../testkit/support/server.ts';

const MIB = 1024 * 1024;

/** As the server, it fails on a request that is too large. */
const limitedTo = (maxBytes: number) => (request: any, now: number) => {
  const bytes = encodeRequest(request);
  expect(bytes.length).toBeLessThanOrEqual(maxBytes);
  return process.env.MODEL_RELEASE
    ? inProcess(request, now)
    : decodeResponse(handle(bytes, now, runStep, maxBytes).bytes);
};

const stackOf = (components: object[], spec = {}) => ({ input: input('Stack', { components }), spec });
const ofBytes = (index: number) => configMap(`m${index}`, { a: 'x'.repeat(350) });
const group = (name: string, count: number, data: object = {}) => ({
  name,
  manifests: times(count, (index) => configMap(`${name}${index}`, data)),
});

const verdictIn = ({ response }: any) =>
  response.conditions.find(({ type }: any) => type === 'ComponentsReady');
const keysOf = ({ composed }: any, component: string) =>
  Object.keys(composed).filter((key) => key.startsWith(`${component}-`));
const noRoomFor = (name: string, limit = '') => ({
  reason: 'ComponentFailed',
  message: expect.stringContaining(
    `${name} (there is no room for it, as calls would pass the limit ${limit}`,
  ),
});

test('the components that fit are installed, and the others are named from the first pass', async () => {
  const [call, asked] = [limitedTo(3 * MIB), stackOf(componentsOf(384, ofBytes))];
  expect(verdictIn({ response: await call(requestOf(asked), 0) })).toMatchObject(
    noRoomFor('c1', 'requestBytes'),
  );

  const result = await install(call, asked);
  expect(result.response.results).toEqual([]);
  expect(result.response.desired?.composite?.resource?.status.gateway.address).toBe('203.0.113.10');
  expect(times(3, (index) => keysOf(result, `c${index}`).length)).toEqual([128, 0, 0]);
  expect(verdictIn(result)).toMatchObject(noRoomFor('c1', 'requestBytes'));
});

test('the Usages between components count', async () => {
  const first = times(24, (index) => `a${index}`);
  const second = times(24, (index) => chart(`b${index}`, { dependsOn: first }));
  const result = await install(limitedTo(2 * MIB), stackOf([...first.map((name) => chart(name)), ...second]));
  expect(verdictIn(result).message).toContain('no room');
  expect(result.composed).toHaveProperty('b0');
  expect(result.composed).not.toHaveProperty('b23');
});

test('the response counts', async () => {
  const large = (name: string) => group(name, 1, { a: 'x'.repeat(1_390_000) });
  const result = await install(limitedTo(LIMITS.requestBytes), stackOf([large('a'), large('b'), large('c')]));
  expect(result.response.results).toEqual([]);
  expect(verdictIn(result)).toMatchObject(noRoomFor('c', 'responseBytes'));
});

test('the values that it would take to remove a component count', async () => {
  const many = { name: 'a', manifests: [{ ...manifest('Secret', 'a'), list: times(450_000, () => '') }] };
  expect(verdictIn({ response: await inProcess(requestOf(stackOf([many])), 0) })).toMatchObject(
    noRoomFor('a', 'decodedValues'),
  );
});

test('--max-recv-message-size gives the room', async () => {
  const request = requestOf(stackOf([group('a', 128)]));
  const reasonUnder = async (mebibytes: string) => {
    const server = await startServer(['--insecure', '--max-recv-message-size', mebibytes]);
    const response = await server.call(request).finally(() => server.stop());
    return verdictIn({ response }).reason;
  };
  expect([await reasonUnder('2'), await reasonUnder('3')]).toEqual([
    'ComponentFailed',
    'WaitingForComponents',
  ]);
});

describe('in a stack that is nearly full', () => {
  const call = limitedTo(2 * MIB);
  const [a, b] = [group('a', 50), group('b', 35)];
  let full: Record<string, any>;
  const edited = (components: object[], spec = {}) => install(call, stackOf(components, spec), full);

  beforeAll(async () => {
    const result = await install(call, stackOf([a, b]));
    expect(verdictIn(result).reason).toBe('Available');
    full = result.composed;
  });

  test.each([
    ['more manifests', group('b', 100)],
    ['larger manifests', group('b', 35, { a: 'x'.repeat(20_000) })],
    ['many labels', { ...b, labels: mapOf(500) }],
    ['other manifests, which would stand beside the old ones for a while', { ...group('x', 35), name: 'b' }],
  ])('a component that is given %s stays as it is', async (_, changed) => {
    const result = await edited([a, changed]);
    expect(verdictIn(result)).toMatchObject(noRoomFor('b'));
    expect(Object.keys(result.composed).sort()).toEqual(Object.keys(full).sort());
    for (const key of keysOf(result, 'b'))
      expect(result.composed[key].spec.forProvider.manifest).toEqual(full[key].spec.forProvider.manifest);
  });

  test('extraComponents and patches need room too', async () => {
    expect(verdictIn(await edited([a, b], { extraComponents: [group('c', 60)] }))).toMatchObject(
      noRoomFor('c'),
    );
    const patches = { 'b-b0': { spec: { forProvider: { manifest: { data: { a: 'x'.repeat(500_000) } } } } } };
    expect(verdictIn(await edited([a, b], { patches }))).toMatchObject(noRoomFor('b'));
  });

  test('a component that is refused holds up neither an edit to another, nor a later one that fits', async () => {
    const result = await edited([group('a', 50, { a: 'new' }), b, group('c', 100), group('d', 2)]);
    expect(result.composed['a-a0'].spec.forProvider.manifest.data).toEqual({ a: 'new' });
    expect([keysOf(result, 'c'), keysOf(result, 'd')]).toEqual([[], ['d-d0', 'd-d1']]);
  });

  test('a component that is switched off makes room for another', async () => {
    const small = [group('a', 1, { a: 'x'.repeat(200_000) }), group('b', 1, { b: 'x'.repeat(200_000) })];
    const before = await install(call, stackOf(small));
    expect(verdictIn(before)).toMatchObject(noRoomFor('b'));
    expect(before.composed).toHaveProperty('a');
    const after = await install(
      call,
      stackOf(small, { components: { a: { enabled: false } } }),
      before.composed,
    );
    expect(after.composed).not.toHaveProperty('a');
    expect(after.composed).toHaveProperty('b');
  });
});

test('a stack that the release installed up to the limit stays Ready and whole, and can be edited and shrink', async () => {
  const components = (count: number, data = {}) => [chart('chart'), group('a', 128, data), group('b', count)];
  const old = await install(released('v0.1.0').inProcess, stackOf(components(128)));
  // There is room for the marks and the claim of the built-in components alone.
  const call = limitedTo(encodeRequest(old.request).length + 40_000);

  const upgraded = await install(call, stackOf(components(128)), old.composed);
  expect(verdictIn(upgraded).reason).toBe('Available');
  expect(Object.keys(upgraded.composed)).toEqual(expect.arrayContaining(Object.keys(old.composed)));

  const edited = await install(call, stackOf(components(128, { a: 'new' })), upgraded.composed);
  expect(edited.composed['a-a0'].spec.forProvider.manifest.data).toEqual({ a: 'new' });
  const shrunk = await install(call, stackOf(components(128).slice(0, 2)), upgraded.composed);
  expect(verdictIn(shrunk)).toMatchObject({
    reason: 'Available',
    message: expect.stringContaining('Removing: b'),
  });
});
