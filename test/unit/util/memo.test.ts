import { memoize, memoizeJson } from '../../../src/util/memo.ts';

test.each([
  ['the least recently used goes first', { entries: 2, characters: 99 }, 'a b a c a b', 'a b c b'],
  ['long texts make room', { entries: 99, characters: 4 }, 'aa bb aa bb c aa', 'aa bb c aa'],
  ['a text too long to keep evicts nothing', { entries: 99, characters: 2 }, 'a bbb bbb a', 'a bbb bbb'],
])('%s', (_, bounds, asked, expected) => {
  const computed: string[] = [];
  const remembered = memoize((text) => {
    computed.push(text);
    return { text };
  }, bounds);
  for (const text of asked.split(' ')) expect(remembered(text)).toEqual({ text });
  expect(computed.join(' ')).toBe(expected);
});

test('a JSON value is known in any order of fields, until others push it out or it is too large', () => {
  const computed: unknown[] = [];
  const once = memoizeJson((value) => computed.push(value), { entries: 2, characters: 40 });
  const large = 'x'.repeat(20);
  for (const value of [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 1 }, large, large, { a: 1 }, [], { a: 1, b: 2 }])
    once(value);
  expect(computed).toEqual([{ a: 1, b: 2 }, { a: 1 }, large, large, [], { a: 1, b: 2 }]);
});
