// What a stack agrees to install goes on fitting in a request and a response.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { componentsOf, mapOf, times } from '../../../bench/limits/case.ts';
import { install, requestOf } from '../../../bench/requests/install.ts';
import { handle } from '../../../src/protocol/handle.ts';
import { LIMITS } from '../../../src/util/limits.ts';
import { sizeOf } from '../../../src/util/size.ts';
import { chart, configMap, input, released } from '../../../testkit/model/index.ts';
import { decodeResponse, encodeRequest } from '../../../testkit/support/server.ts';
import { callOf, objects, SEED } from '../protocol/support.ts';

/** As the server, it fails on a request that is too large. */
const call = (request: any, now: number) => {
  const bytes = encodeRequest(request);
  expect(bytes.length).toBeLessThanOrEqual(LIMITS.requestBytes);
  return decodeResponse(handle(bytes, now).bytes);
};

const stackOf = (components: object[], spec = {}) => ({ input: input('Stack', { components }), spec });
const group = (name: string, count: number, data: object = {}) => ({
  name,
  manifests: times(count, (index) => configMap(`${name}${index}`, data)),
});
const ofBytes = (bytes: number) => ({ a: 'x'.repeat(bytes) });

const verdictIn = ({ response }: any) =>
  response.conditions.find(({ type }: any) => type === 'ComponentsReady');
const keysOf = ({ composed }: any, component: string) =>
  Object.keys(composed).filter((key) => key.startsWith(`${component}-`));
const tooLarge = (name: string) => ({
  reason: 'ComponentFailed',
  message: expect.stringContaining(`${name} (it would take the stack past the limit of 2097152 bytes`),
});

test('about 900 small manifests fit, and a component past them is named from the first pass', () => {
  const verdict = verdictIn({ response: call(requestOf(stackOf(componentsOf(1024))), 0) });
  expect(verdict).toMatchObject(tooLarge('Failing: c7'));
});

test('the components that fit are installed, and the Gateway works', async () => {
  const result = await install(
    call,
    stackOf(['a', 'b', 'c'].map((name) => group(name, 2, ofBytes(500_000)))),
  );
  expect(result.response.results).toEqual([]);
  expect(result.response.desired?.composite?.resource?.status.gateway.address).toBe('203.0.113.10');
  expect(['a', 'b', 'c'].map((name) => keysOf(result, name).length)).toEqual([2, 2, 0]);
  expect(verdictIn(result)).toMatchObject(tooLarge('c'));
});

test('a manifest of short keys, which managedFields repeat, takes at most six times its size in a request', async () => {
  const data = mapOf(4000);
  const bytesWith = async (each: object) =>
    encodeRequest((await install(call, stackOf([group('a', 1, each)]))).request).length;
  // The Input holds it once more.
  const added = (await bytesWith(data)) - (await bytesWith({})) - sizeOf(data).encodedBytes;
  expect(added / sizeOf(data).encodedBytes).toBeLessThan(6);
});

// recorded.json holds composed resources as the test control plane stored them, with Crossplane 2.4.3 and
// provider-kubernetes 1.3.1. A stand-in wrote the Release's status.
test('a real resource and two Usages take at most six times what the resource counts for', () => {
  const recorded = Object.values<any>(
    JSON.parse(readFileSync(new URL('recorded.json', import.meta.url), 'utf8')),
  );
  const bytesOf = (value: unknown) => sizeOf(value).encodedBytes;
  const usage = Math.max(...recorded.filter(({ kind }) => kind === 'Usage').map(bytesOf));
  const ratios = recorded
    .filter(({ kind }) => kind !== 'Usage')
    .map((each) => (bytesOf(each) + 2 * usage) / (2048 + bytesOf(each.spec)));
  expect(Math.max(...ratios)).toBeLessThan(6);
});

test('the size of a value is what it takes in a request', () => {
  // The SDK leaves an empty key out, where Crossplane writes it.
  const values = objects.filter((value) => !JSON.stringify(value).includes('"":'));
  const property = fc.property(values, (value) => {
    expect(callOf({ input: { value } }).input.bytesAt('value')).toBe(sizeOf(value).encodedBytes);
  });
  fc.assert(property, { seed: SEED });
});

describe('in a stack that is nearly full', () => {
  const [a, b] = [group('a', 2, ofBytes(950_000)), group('b', 35)];
  let full: Record<string, any>;
  const edited = (components: object[], spec = {}) => install(call, stackOf(components, spec), full);

  beforeAll(async () => {
    const result = await install(call, stackOf([a, b]));
    expect(verdictIn(result).reason).toBe('Available');
    full = result.composed;
  });

  test.each([
    ['more manifests', group('b', 100)],
    ['larger manifests', group('b', 35, ofBytes(20_000))],
    ['many labels', { ...b, labels: mapOf(500) }],
    ['other manifests, which would stand beside the old ones for a while', { ...group('x', 45), name: 'b' }],
  ])('a component that is given %s stays as it is', async (_, changed) => {
    const result = await edited([a, changed]);
    expect(verdictIn(result)).toMatchObject(tooLarge('b'));
    expect(Object.keys(result.composed).sort()).toEqual(Object.keys(full).sort());
    for (const key of keysOf(result, 'b'))
      expect(result.composed[key].spec.forProvider.manifest).toEqual(full[key].spec.forProvider.manifest);
  });

  test('extraComponents, patches and chart values count too', async () => {
    const extraComponents = [group('c', 60)];
    expect(verdictIn(await edited([a, b], { extraComponents }))).toMatchObject(tooLarge('c'));
    const patches = { 'b-b0': { spec: { forProvider: { manifest: { data: ofBytes(500_000) } } } } };
    expect(verdictIn(await edited([a, b], { patches }))).toMatchObject(tooLarge('b'));
    const withValues = chart('c', { values: ofBytes(500_000) });
    expect(verdictIn(await edited([a, b, withValues]))).toMatchObject(tooLarge('c'));
  });

  test('a component that is refused holds up neither an edit to another, nor a later one that fits', async () => {
    const result = await edited([a, group('b', 35, { a: 'new' }), group('c', 100), group('d', 2)]);
    expect(result.composed['b-b0'].spec.forProvider.manifest.data).toEqual({ a: 'new' });
    expect([keysOf(result, 'c'), keysOf(result, 'd')]).toEqual([[], ['d-d0', 'd-d1']]);
  });

  test('a component that is switched off lets another in', async () => {
    const c = group('c', 1, ofBytes(500_000));
    expect(verdictIn(await edited([a, b, c]))).toMatchObject(tooLarge('c'));
    const after = await edited([{ ...a, enabled: false }, b, c]);
    expect(after.composed).not.toHaveProperty('a-a1');
    expect(after.composed).toHaveProperty('c');
  });
});

test.each(['v0.1.0', 'v0.2.0'] as const)(
  'a stack that %s installed past the limit stays Ready and whole, and can be edited and shrink',
  async (version) => {
    const large = ['x', 'y', 'z'].map((name) => group(name, 1, ofBytes(1_100_000)));
    const old = await install(
      released(version).inProcess,
      stackOf([chart('chart'), group('a', 5), ...large]),
    );
    expect(old.composed).toHaveProperty('z');

    const components = [chart('chart'), group('a', 5, { a: 'new' }), ...large];
    const upgraded = await install(call, stackOf(components), old.composed);
    expect(verdictIn(upgraded).reason).toBe('Available');
    expect(Object.keys(old.composed).filter((key) => !(key in upgraded.composed))).toEqual([]);
    expect(upgraded.composed).toHaveProperty('chart-claim');
    // New Usages for all of its manifests could make the requests too large.
    const usagesOfA = ({ composed }: any) => Object.keys(composed).filter((key) => /-by-a-a[1-4]$/.test(key));
    expect(usagesOfA(upgraded).sort()).toEqual(usagesOfA(old).sort());
    expect(upgraded.composed['a-a0'].spec.forProvider.manifest.data).toEqual({ a: 'new' });

    const grown = await install(call, stackOf([...components, group('more', 1)]), upgraded.composed);
    expect(verdictIn(grown)).toMatchObject(tooLarge('more'));
    const shrunk = await install(call, stackOf(components.slice(0, -1)), upgraded.composed);
    expect([verdictIn(shrunk).reason, 'z' in shrunk.composed]).toEqual(['Available', false]);
  },
);
