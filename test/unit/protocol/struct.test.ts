import { Resource } from '@crossplane-org/function-sdk-typescript';
import fc from 'fast-check';
import { LIMITS } from '../../../src/util/limits.ts';
import { dig, type JsonObject } from '../../../src/util/json.ts';
import { LimitExceeded, MalformedRequest } from '../../../src/protocol/errors.ts';
import { StructDocument } from '../../../src/protocol/read-struct.ts';
import { Reader } from '../../../src/protocol/reader.ts';
import { Writer } from '../../../src/protocol/writer.ts';
import { callOf, entry, field, keys, nested, objects, SEED } from './support.ts';

const runs = { seed: SEED, numRuns: 300 };

// Both give a Resource message that holds the object.
const bySdk = (resource: JsonObject) =>
  Buffer.from(Resource.encode(Resource.fromPartial({ resource })).finish());
function byUs(object: JsonObject): Buffer {
  const writer = new Writer();
  writer.struct(1, object);
  return writer.finish();
}

const documentIn = (resource: Buffer) => callOf(field(2, field(1, resource))).composite;
const documentOf = (struct: Buffer) =>
  new StructDocument(new Reader(struct), { start: 0, end: struct.length });
const roundTrip = (object: JsonObject): any => documentIn(byUs(object)).get();

describe('against the SDK', () => {
  test('what we write decodes to the same value', () => {
    fc.assert(
      fc.property(objects, (object) => {
        expect(Resource.decode(byUs(object)).resource).toEqual(object);
      }),
      runs,
    );
  });

  test('the reader gives the same value at any path', () => {
    fc.assert(
      fc.property(objects, fc.array(keys, { maxLength: 3 }), (object, guess) => {
        const bytes = bySdk(object);
        const expected = Resource.decode(bytes).resource;
        const document = documentIn(bytes);
        for (const path of [guess, ...pathsOf(object)]) {
          expect(document.get(...path)).toEqual(dig(expected, path));
        }
      }),
      runs,
    );
  });

  test.each([127, 128, 16_383, 16_384, 2_097_151, 2_097_152])('a length of %i is written alike', (length) => {
    const object = { text: 'x'.repeat(length) };
    expect(byUs(object).equals(bySdk(object))).toBe(true);
  });
});

function pathsOf(value: any): string[][] {
  if (typeof value !== 'object' || value === null) return [[], ['below']];
  return [[], ...Object.keys(value).flatMap((key) => pathsOf(value[key]).map((path) => [key, ...path]))];
}

test('an undefined field is left out', () => {
  expect(Object.keys(roundTrip({ a: undefined, b: null }))).toEqual(['b']);
});

test('__proto__ and a byte order mark are ordinary data', () => {
  const json = '{"__proto__":{"polluted":"\uFEFFyes"}}';
  const object = roundTrip(JSON.parse(json));
  expect(JSON.stringify(object)).toBe(json);
  expect(object.polluted).toBeUndefined();
});

test('of two equal keys the last wins', () => {
  const struct = documentOf(
    Buffer.concat([entry(1, 'a', field(3, 'first')), entry(1, 'a', field(3, 'last'))]),
  );
  expect([struct.get('a'), struct.get()]).toEqual(['last', { a: 'last' }]);
});

test.each([1, 2000])('damage to a key of %i letters is seen when another key is asked for', (length) => {
  const bytes = Buffer.concat([entry(1, 'a', field(3, 'sound')), entry(1, 'é'.repeat(length), field(3))]);
  expect(documentOf(bytes).get('a')).toBe('sound');
  bytes[bytes.indexOf('é')] = 0xff;
  expect(() => documentOf(bytes).get('a')).toThrow(MalformedRequest);
});

test('what no step asks for is not decoded', () => {
  const damaged = entry(1, 'managedFields', field(5, Buffer.from([0xff])));
  const document = documentOf(Buffer.concat([damaged, entry(1, 'name', field(3, 'east'))]));
  expect(document.get('name')).toBe('east');
  expect(() => document.get('managedFields')).toThrow(MalformedRequest);
});

describe('nesting', () => {
  const lists = (levels: number): any => (levels === 1 ? [] : [lists(levels - 1)]);

  test('maps and lists are written and read up to the limit', () => {
    for (const object of [nested(LIMITS.nestingDepth), { a: lists(LIMITS.nestingDepth - 1) }]) {
      expect(roundTrip(object)).toEqual(object);
    }
  });

  test('one level more is not written', () => {
    expect(() => byUs(nested(LIMITS.nestingDepth + 1))).toThrow(LimitExceeded);
    expect(() => byUs({ a: lists(LIMITS.nestingDepth) })).toThrow(LimitExceeded);
  });

  test('one level more is not read, though its neighbours are', () => {
    const bytes = bySdk({
      maps: nested(LIMITS.nestingDepth),
      lists: lists(LIMITS.nestingDepth),
      kind: 'Fine',
    });
    const struct = documentIn(bytes);
    expect(() => struct.get('maps', 'a')).toThrow(LimitExceeded);
    expect(() => struct.get('lists')).toThrow(LimitExceeded);
    expect(struct.get('kind')).toBe('Fine');
  });
});

test('a frozen manifest is encoded once', () => {
  let reads = 0;
  const manifest = Object.freeze({
    get kind() {
      reads++;
      return 'A';
    },
  });
  expect(roundTrip({ manifest })).toEqual({ manifest: { kind: 'A' } });
  expect(roundTrip({ a: 1, list: [manifest], z: 2 })).toEqual({ a: 1, list: [{ kind: 'A' }], z: 2 });
  expect(reads).toBe(1);
});

test('a frozen list is encoded once', () => {
  let reads = 0;
  const rules = Object.freeze([
    {
      get verb() {
        reads++;
        return 'get';
      },
    },
  ]);
  expect(roundTrip({ rules })).toEqual({ rules: [{ verb: 'get' }] });
  expect(roundTrip({ role: { rules } })).toEqual({ role: { rules: [{ verb: 'get' }] } });
  expect(reads).toBe(1);
});

test('frozen values that are too many to remember are all written', () => {
  const values = Array.from({ length: 12_000 }, (_, index) => Object.freeze({ index }));
  expect(roundTrip({ values })).toEqual({ values });
});

test('an entry with no key or no value reads as Go reads it, whatever follows it', () => {
  const input = field(4, field(1, field(2, field(3, 'no key'))), field(1, field(1, 'no value')));
  const { input: document } = callOf(Buffer.concat([input, field(5)]));
  expect(document.get('no value', 'below')).toBeUndefined();
  expect(document.get()).toEqual({ '': 'no key', 'no value': null });
});
