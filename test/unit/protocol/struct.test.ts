import { Resource } from '@crossplane-org/function-sdk-typescript';
import fc from 'fast-check';
import { LIMITS } from '../../../src/util/limits.ts';
import { dig, type JsonObject } from '../../../src/util/json.ts';
import { LimitExceeded, MalformedRequest } from '../../../src/protocol/errors.ts';
import { singular } from '../../../src/protocol/read-message.ts';
import { readStruct, StructReader } from '../../../src/protocol/read-struct.ts';
import { spanOf } from '../../../src/protocol/span.ts';
import { writeStruct } from '../../../src/protocol/write-struct.ts';
import { encode } from '../../../src/protocol/writer.ts';
import { entry, field, keys, nested, objects, SEED } from './support.ts';

const readPath = (root: any, path: string[]) => new StructReader().read(root, path);

const runs = { seed: SEED, numRuns: 300 };
const bySdk = (resource: JsonObject) =>
  Buffer.from(Resource.encode(Resource.fromPartial({ resource })).finish());
const byUs = (object: JsonObject) => encode((writer) => writeStruct(writer, object));
const roundTrip = (object: JsonObject) => readStruct(spanOf(byUs(object)));

describe('against the SDK', () => {
  test('what we write decodes to the same value', () => {
    fc.assert(
      fc.property(objects, (object) => {
        expect(Resource.decode(field(1, byUs(object))).resource).toEqual(object);
      }),
      runs,
    );
  });

  test('the reader gives the same value at any path', () => {
    fc.assert(
      fc.property(objects, fc.array(keys, { maxLength: 3 }), (object, guess) => {
        const bytes = bySdk(object);
        const expected = Resource.decode(bytes).resource;
        for (const path of [guess, ...pathsOf(object)]) {
          expect(readPath(singular(spanOf(bytes), 1), path)).toEqual(dig(expected, path));
        }
      }),
      runs,
    );
  });

  test.each([127, 128, 16_383, 16_384, 2_097_151, 2_097_152])('a length of %i is written alike', (length) => {
    const object = { text: 'x'.repeat(length) };
    expect(field(1, byUs(object)).equals(bySdk(object))).toBe(true);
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
  const struct = spanOf(Buffer.concat([entry(1, 'a', field(3, 'first')), entry(1, 'a', field(3, 'last'))]));
  expect([readPath(struct, ['a']), readStruct(struct).a]).toEqual(['last', 'last']);
});

describe.each([
  ['few entries', 3, 1],
  ['many entries', 100, 1],
  ['long keys', 3, 2000],
])('a Struct with %s', (_, count, keyLength) => {
  const names = Array.from({ length: count }, (_, index) => 'é'.repeat(keyLength) + index);
  const entries = names.map((name) => entry(1, name, field(3, `${name}!`)));

  test('gives each field again and again, and the last of two equal keys', () => {
    const struct = spanOf(Buffer.concat([entry(1, names[0]!, field(3, 'first')), ...entries]));
    const reader = new StructReader();
    for (const name of [...names, ...names]) expect(reader.read(struct, [name])).toBe(`${name}!`);
    expect(reader.read(struct, ['absent'])).toBeUndefined();
  });

  test('is refused if any key is damaged', () => {
    const bytes = Buffer.concat(entries);
    bytes[bytes.indexOf(names.at(-1)!)] = 0xff;
    expect(() => readPath(spanOf(bytes), [names[0]!])).toThrow(MalformedRequest);
  });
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
    const struct = singular(spanOf(bytes), 1);
    expect(() => readPath(struct, ['maps', 'a'])).toThrow(LimitExceeded);
    expect(() => readPath(struct, ['lists'])).toThrow(LimitExceeded);
    expect(readPath(struct, ['kind'])).toBe('Fine');
  });
});

describe('a large frozen object', () => {
  const text = 'x'.repeat(2000);

  test('is encoded once', () => {
    let reads = 0;
    const manifest = Object.freeze({
      get text() {
        reads++;
        return text;
      },
    });
    expect(roundTrip({ manifest })).toEqual({ manifest: { text } });
    expect(roundTrip({ before: 1, manifest, after: 2 })).toEqual({ before: 1, manifest: { text }, after: 2 });
    expect(reads).toBe(1);
  });

  test('is held to the nesting limit wherever it is used again', () => {
    const manifest = Object.freeze({ text, deep: nested(LIMITS.nestingDepth - 1) });
    expect(roundTrip(manifest)).toEqual(manifest);
    expect(() => byUs({ manifest })).toThrow(LimitExceeded);
  });
});
