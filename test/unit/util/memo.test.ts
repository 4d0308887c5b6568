import { memoize, memoizeJson } from '../../../src/util/memo.ts';

test.each([
  ['the least recently used goes first', { entries: 2, bytes: 99 }, '1a 1b 1a 1c 1a 1b', '1a 1b 1c 1b'],
  ['large results make room', { entries: 99, bytes: 4 }, '2a 2b 2a 2b 1c 2a', '2a 2b 1c 2a'],
  ['a result too large to keep evicts nothing', { entries: 99, bytes: 2 }, '1a 3b 3b 1a', '1a 3b 3b'],
])('%s', (_, bounds, asked, expected) => {
  const computed: string[] = [];
  const compute = (text: string) => {
    computed.push(text);
    return { text, bytes: parseInt(text) };
  };
  const remembered = memoize(compute, bounds, (_text, { bytes }) => bytes);
  for (const text of asked.split(' ')) expect(remembered(text).text).toBe(text);
  expect(computed.join(' ')).toBe(expected);
});

test('a JSON value is known in any order of fields, until others push it out', () => {
  const computed: unknown[] = [];
  const once = memoizeJson((value) => computed.push(value), { entries: 2, bytes: 10_000 });
  for (const value of [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 1 }, { a: 1 }, [], { a: 1, b: 2 }]) once(value);
  expect(computed).toEqual([{ a: 1, b: 2 }, { a: 1 }, [], { a: 1, b: 2 }]);
});

test.each([
  ['a long string', 'x'.repeat(1000), [], 1],
  ['many values that are shorter as text', Array(300).fill({}), [], 2],
  ['a short value with a large result', 1, Array(300).fill('problem'), 2],
])('%s is weighed by the memory that it holds', (_, value, result, computations) => {
  let count = 0;
  const compute = () => {
    count++;
    return result;
  };
  const once = memoizeJson(compute, { entries: 2, bytes: 10_000 });
  once(value);
  once(value);
  expect(count).toBe(computations);
});
