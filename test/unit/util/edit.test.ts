import { merge, mergePatch, withField, without } from '../../../src/util/json-edit.ts';

describe('withField', () => {
  test('makes missing parents, and replaces one that is not a map', () => {
    expect(withField({ a: 1, z: 0 }, ['a', 'b', 'c'], 2)).toStrictEqual({ a: { b: { c: 2 } }, z: 0 });
  });

  test('a removal takes only the parents that it empties', () => {
    const object = { a: { b: { c: 1 }, d: {} } };
    expect(withField(object, ['a', 'b', 'c'], undefined)).toStrictEqual({ a: { d: {} } });
  });

  test('removing an absent field changes nothing', () => {
    expect(withField({ a: {} }, ['a', 'b'], undefined)).toStrictEqual({ a: {} });
  });
});

test('without drops the named fields', () => {
  expect(without({ a: 1, b: 2, c: 3 }, 'a', 'c', 'd')).toStrictEqual({ b: 2 });
});

test('merge joins maps, replaces lists, keeps null and skips undefined', () => {
  const base = { map: { a: 1, b: 1 }, list: [1, 2], unset: 1, kept: 1 };
  const layer = { map: { b: 2 }, list: [3], unset: null, kept: undefined };
  expect(merge(base, undefined, layer)).toStrictEqual({
    map: { a: 1, b: 2 },
    list: [3],
    unset: null,
    kept: 1,
  });
});

test.each([
  [{ a: { b: 1, c: 2 } }, { a: { b: null } }, { a: { c: 2 } }],
  [{ a: [1] }, { a: [null] }, { a: [null] }],
  [{ a: null }, { b: { c: { d: null } } }, { a: null, b: { c: {} } }],
])('mergePatch of %j with %j', (target, patch, expected) => {
  expect(mergePatch(target, patch)).toStrictEqual(expected);
});

test('no edit changes its arguments', () => {
  const [object, patch] = [{ a: { b: 1 } }, { a: { b: null } }];
  withField(object, ['a', 'b'], 2);
  without(object, 'a');
  merge(object, patch);
  mergePatch(object, patch);
  expect([object, patch]).toStrictEqual([{ a: { b: 1 } }, { a: { b: null } }]);
});

test('__proto__ is a field like any other', () => {
  const text = '{"__proto__":{"a":1}}';
  const layer = JSON.parse(text);
  const results = [withField({}, ['__proto__', 'a'], 1), merge({}, layer), mergePatch({}, layer)];
  expect(results.map((result) => JSON.stringify(result))).toEqual([text, text, text]);
  expect({}).not.toHaveProperty('a');
});
