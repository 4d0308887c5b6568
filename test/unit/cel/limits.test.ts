import { MAX_DEPTH } from '../../../src/cel/convert.ts';
import { LIMITS } from '../../../src/util/limits.ts';
import { runCapped } from '../util/capped.ts';

const run = (query: string, object = {}) =>
  runCapped(new URL('child.ts', import.meta.url), { query, object });
const zeros = (count: number) => Array<number>(count).fill(0);

const HOLDS = { holds: true, tooCostly: false };
const COST = expect.stringContaining(`limit of ${LIMITS.queryCost} steps (queryCost)`);
const STOPPED = { holds: false, tooCostly: true, error: COST };

describe('queryLength', () => {
  const ofLength = (length: number) => `"${'a'.repeat(length - 8)}" != ""`;

  test('at the limit', () => {
    expect(run(ofLength(LIMITS.queryLength))).toEqual(HOLDS);
  });

  test('one character over', () => {
    expect(run(ofLength(LIMITS.queryLength + 1))).toEqual({
      refused: expect.stringContaining(`limit of ${LIMITS.queryLength} characters (queryLength)`),
    });
  });
});

describe('queryCost, when the query is checked', () => {
  function costing(steps: number): string {
    // A loop over a literal costs 2, and for each item 2 and its body. Each `true` after it costs 1.
    const perItem = 2 + (2 + 100 * 3);
    const items = Math.floor((steps - 2) / perItem);
    const rest = steps - 2 - items * perItem;
    return `[${zeros(items)}].all(a, [${zeros(100)}].all(b, true))${' && true'.repeat(rest)}`;
  }

  test('at the limit', () => {
    expect(run(costing(LIMITS.queryCost))).toEqual(HOLDS);
  });

  test('one step over', () => {
    expect(run(costing(LIMITS.queryCost + 1))).toEqual({ refused: COST });
  });

  test('a short pattern that repeats into a large one', () => {
    expect(run(`"a".matches("${'a{1000}'.repeat(100)}")`)).toEqual({ refused: COST });
  });
});

describe('queryCost, when the query runs', () => {
  // 3 steps to start the loop, 2 for each item, and 1 for the second clause.
  const query = 'object.items.all(x, true) && true';
  const items = zeros((LIMITS.queryCost - 4) / 2);

  test('at the limit', () => {
    expect(run(query, { items })).toEqual(HOLDS);
  });

  test('one step over', () => {
    expect(run(`${query} && true`, { items })).toEqual(STOPPED);
  });

  test.each([
    [
      'nested loops, which || cannot outvote',
      `${'object.items.all(x, '.repeat(5)}true${')'.repeat(5)} || true`,
    ],
    ['a string that doubles', `["a"]${'.map(x, x + x)'.repeat(60)} == []`],
    ['a list that doubles', `[[1]]${'.map(x, x + x)'.repeat(60)} == []`],
    ['a pattern from the object that is slow to parse', '"a".matches(object.pattern)'],
  ])('stops %s', (_, costly) => {
    expect(run(costly, { items: zeros(1000), pattern: '[[:'.repeat(15_000) })).toEqual(STOPPED);
  });

  test('a pattern that would backtrack for ever gets an answer', () => {
    expect(run('!object.a.matches("^(a+)+$")', { a: `${'a'.repeat(1000)}!` })).toEqual(HOLDS);
  });
});

describe('depth', () => {
  const sum = (depth: number) => `1${'+1'.repeat(depth - 1)} > 0`;
  const TOO_DEEP = { refused: expect.stringContaining(`deeper than the limit of ${MAX_DEPTH}`) };

  test('at the limit', () => {
    expect(run(sum(MAX_DEPTH))).toEqual(HOLDS);
  });

  test('one level over', () => {
    expect(run(sum(MAX_DEPTH + 1))).toEqual(TOO_DEEP);
  });

  test('a chain of comparisons does not overflow the stack', () => {
    expect(run(`1==${'1<'.repeat(2000)}1`)).toEqual(TOO_DEEP);
  });
});
