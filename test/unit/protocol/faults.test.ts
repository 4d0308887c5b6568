import { RunFunctionRequest, Severity } from '@crossplane-org/function-sdk-typescript';
import fc from 'fast-check';
import { encodeRequest } from '../../../testkit/support/server.ts';
import { answer, composing, entry, field, nested, planOf, SEED } from './support.ts';
import type { CallInput } from '../../../src/function/call.ts';
import { MalformedRequest } from '../../../src/protocol/errors.ts';
import { handle } from '../../../src/protocol/handle.ts';
import { asObject } from '../../../src/util/json.ts';
import { LIMITS } from '../../../src/util/limits.ts';

const SECRET = 'hunter2';
const bytes = (...values: number[]) => Buffer.from(values);
const observing = (...struct: Buffer[]) => field(2, entry(2, 'gateway', field(1, ...struct)));
const readAddress = (call: CallInput) =>
  composing({ address: call.observed.get('gateway')?.get('status', 'address') });

test.each([
  ['a field that is cut short', field(2, 'abc').subarray(0, -1)],
  ['field number 0', bytes(0, 0)],
  ['a group', bytes(0x7b, 0x7c)],
  ['an endless varint', Buffer.alloc(20, 0xff)],
  ['a length that wraps around 32 bits', bytes(0x12, 0x80, 0x80, 0x80, 0x80, 0x10)],
  ['a state that is a number', bytes(0x18, 1)],
  ['two desired states', Buffer.concat([field(3), field(3)])],
  ['a resource key that is not UTF-8', field(3, entry(2, bytes(0xff)))],
  ['a map entry with a third field', field(3, field(2, field(1, 'a'), field(3)))],
  ['a Struct with an unknown field', observing(entry(2, 'status'))],
  ['a Struct key that is not UTF-8', observing(entry(1, bytes(0x73, 0xff)))],
  ['a Value of an unknown kind on the path', observing(entry(1, 'status', field(7)))],
  ['a Value of two kinds on the path', observing(entry(1, 'status', field(5), field(3)))],
  ['a Value that is cut short', observing(entry(1, 'status', field(5, entry(1, 'address', bytes(0x1a, 9)))))],
])('%s is malformed, not absent', (_, request) => {
  expect(() => answer(request, readAddress)).toThrow(MalformedRequest);
});

test('a step cannot swallow a failed read', () => {
  const careless = (call: CallInput) => {
    try {
      return readAddress(call);
    } catch {
      return {};
    }
  };
  expect(() => answer(observing(bytes(0xff)), careless)).toThrow(MalformedRequest);
});

test('a step that throws gives a Fatal result that does not quote it', () => {
  const defect = new Error(SECRET);
  const handled = answer({ meta: { tag: 't' }, desired: { resources: { theirs: {} } } }, () => {
    throw defect;
  });
  expect(handled.defect).toBe(defect);
  expect(handled.bytes.includes(SECRET)).toBe(false);
  expect(handled.response).toMatchObject({
    meta: { tag: 't' },
    desired: { resources: { theirs: {} } },
    results: [{ severity: Severity.SEVERITY_FATAL, reason: 'InternalError' }],
  });
});

test.each([
  ['large', { text: 'x'.repeat(LIMITS.responseBytes) }, LIMITS.responseBytes],
  ['deep', nested(LIMITS.nestingDepth + 1), LIMITS.nestingDepth],
])('a plan that is too %s gives a Fatal result that names the limit', (_, resource, limit) => {
  const { response, step } = answer({}, composing(resource));
  expect(step).toBe('Test');
  expect(response.results).toMatchObject([
    { severity: Severity.SEVERITY_FATAL, message: expect.stringContaining(`limit of ${limit} `) },
  ]);
});

test('damaged requests are refused, or answered with every resource that the SDK finds in them', () => {
  const data = { key: Buffer.from(SECRET).toString('base64') };
  const resource = { resource: { kind: 'A', spec: { list: [1, true, null, 'é'] } }, connectionDetails: data };
  const sound = encodeRequest({
    meta: { tag: 'tag' },
    observed: { composite: resource, resources: { one: resource, two: resource } },
    desired: { composite: resource, resources: { three: resource, four: resource } },
    credentials: { cloud: { credentialData: { data } } },
  });
  const carryForward = ({ observed }: CallInput) => {
    const kept = [...observed].map(
      ([key, seen]) => [key, { resource: asObject(seen.get()), ready: true }] as const,
    );
    return { step: 'Test', plan: planOf({ resources: new Map(kept) }) };
  };
  const edit = fc.record({
    at: fc.nat(sound.length),
    remove: fc.nat(2),
    insert: fc.uint8Array({ maxLength: 2 }),
  });
  const damaged = fc.oneof(
    fc.nat(sound.length).map((length) => sound.subarray(0, length)),
    fc.uint8Array().map((garbage) => Buffer.from(garbage)),
    fc
      .tuple(fc.nat(sound.length - 1), fc.nat(255))
      .map(([at, byte]) => Buffer.from(sound).fill(byte, at, at + 1)),
    edit.map(({ at, remove, insert }) =>
      Buffer.concat([sound.subarray(0, at), insert, sound.subarray(at + remove)]),
    ),
  );
  const seen = { refused: 0, compared: 0 };

  fc.assert(
    fc.property(damaged, (request) => {
      const [handled, error] = attempt(() => handle(request, 0, carryForward));
      if (!handled) {
        seen.refused++;
        expect(error).toBeInstanceOf(MalformedRequest);
        expect(String(error)).not.toContain(SECRET);
        return;
      }
      expect(handled.plan.events).toEqual([]);
      // Damage in a part that is passed on unread is Crossplane's to find.
      const [decoded] = attempt(() => RunFunctionRequest.decode(request));
      if (!decoded) return;
      seen.compared++;
      const expected = Object.keys({ ...decoded.observed?.resources, ...decoded.desired?.resources });
      for (const key of expected) expect(handled.bytes.includes(field(1, key))).toBe(true);
    }),
    { seed: SEED, numRuns: 10_000 },
  );
  expect(Math.min(seen.refused, seen.compared)).toBeGreaterThan(500);
});

function attempt<T>(work: () => T): [T | undefined, unknown] {
  try {
    return [work(), undefined];
  } catch (error) {
    return [undefined, error];
  }
}
