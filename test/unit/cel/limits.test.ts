import { MAX_DEPTH } from '../../../src/cel/advice.ts';
import { compileQuery } from '../../../src/cel/query.ts';
import { LIMITS } from '../../../src/util/limits.ts';
import { runCapped } from '../util/capped.ts';

/** In a process of its own, which is killed if it runs out of time or memory. */
const runAll = (queries: string[], object = {}) =>
  runCapped(new URL('child.ts', import.meta.url), { queries, object });
const run = (query: string, object = {}) => runAll([query], object)[0];
const zeros = (count: number) => Array<number>(count).fill(0);

const HOLDS = { holds: true };
const TOO_COSTLY = {
  holds: false,
  noVerdict: true,
  error: `it takes more than ${LIMITS.queryCost} steps (queryCost)`,
};
const UNSUPPORTED = { holds: false, noVerdict: true, error: 'only the provider can evaluate this' };

test('queryLength may be reached, and not passed', () => {
  const ofLength = (length: number) => `"${'a'.repeat(length - 8)}" != ""`;
  expect(runAll([ofLength(LIMITS.queryLength), ofLength(LIMITS.queryLength + 1)])).toEqual([
    HOLDS,
    { problem: expect.stringContaining(`limit of ${LIMITS.queryLength} characters (queryLength)`) },
  ]);
});

test('the depth may be reached and not passed, and no chain overflows the stack', () => {
  const sum = (depth: number) => `1${'+1'.repeat(depth - 1)} > 0`;
  const tooDeep = [
    sum(MAX_DEPTH + 1),
    `1==${'1<'.repeat(2000)}1`,
    `${'!'.repeat(4090)}true`,
    '('.repeat(4096),
  ];
  const problem = expect.stringContaining(`deeper than the limit of ${MAX_DEPTH}`);
  expect(runAll([sum(MAX_DEPTH), ...tooDeep])).toEqual([HOLDS, ...tooDeep.map(() => ({ problem }))]);
});

describe('queryCost', () => {
  test('may be reached, and one more step gives no verdict, on every run', () => {
    // 3 steps to start the loop, 2 for each item, and 1 for the second clause.
    const query = 'object.items.all(x, true) && true';
    const queries = [query, `${query} && true`];
    const items = zeros((LIMITS.queryCost - 4) / 2);
    expect(runAll([...queries, ...queries], { items })).toEqual([HOLDS, TOO_COSTLY, HOLDS, TOO_COSTLY]);
  });

  const loops = (body: string) => `object.items.all(a, object.items.all(b, ${body}))`;
  const doubled = (start: string, step: string) => `[${start}]${`.map(x, ${step})`.repeat(60)}`;
  const COSTLY = {
    'nested loops, which || cannot outvote': `${loops(loops('true'))} || true`,
    'loops that go on after errors': loops(loops('a.absent')),
    'loops over what is not a bool': loops(loops('a')),
    'a string that doubles': `${doubled('"a"', 'x + x')} == []`,
    'bytes that double': `${doubled('b"a"', 'x + x')} == []`,
    'a list that doubles': `${doubled('[1]', 'x + x')} == []`,
    'lists that share their parts': `${doubled('1', '[1, x, x]')} == ${doubled('1', '[1, x, x]')}`,
    'a search that takes quadratic time': 'object.text.contains(object.needle)',
    'a duration that takes cubic time': 'duration(object.digits) > duration("1s")',
    'many time zones': loops('timestamp(0).getHours("Asia/Tokyo") > 0'),
    'a pattern that repeats into a large one': `"a".matches("${'a{1000}'.repeat(500)}")`,
    'a group that repeats into a large one': `"a".matches("(${'a'.repeat(3000)}){1000}")`,
    'a pattern that is slow to parse': '"a".matches(object.pattern)',
    'a pattern that folds wide ranges': `"a".matches(r"(?i)${'[B-\\x{10fff0}]'.repeat(200)}")`,
    'a large pattern on a long text': 'object.text.matches("(a?){500}b")',
  };
  let results: unknown[];
  beforeAll(() => {
    results = runAll(Object.values(COSTLY), {
      items: zeros(1000),
      text: 'a'.repeat(600_000),
      needle: `${'a'.repeat(150_000)}b${'a'.repeat(150_000)}`,
      digits: '1'.repeat(20_000),
      pattern: '[[:'.repeat(15_000),
    });
  });

  test.each(Object.keys(COSTLY).map((name, index) => [name, index] as const))('stops %s', (_, index) => {
    expect(results[index]).toEqual(TOO_COSTLY);
  });

  test('a pattern that would backtrack for ever gets a verdict', () => {
    expect(run('!object.a.matches("^(a+)+$")', { a: `${'a'.repeat(1000)}!` })).toEqual(HOLDS);
  });

  test('a clause that was false before the limit still settles the query', () => {
    const compiled: any = compileQuery(`false && ${loops('true')}`);
    const { clauses, error, noVerdict } = compiled.value.evaluate({ items: zeros(1000) });
    expect({ error, noVerdict }).toEqual({});
    expect(clauses).toMatchObject([{ holds: false }, TOO_COSTLY]);
  });

  test('an error before the limit does not hide that a later item might have been false', () => {
    expect(run(`[0, 1].all(x, x == 0 ? 1 / x == 1 : ${loops('true')})`, { items: zeros(1000) })).toEqual(
      TOO_COSTLY,
    );
  });
});

describe('cel-js never frees a type, so it is shown few of them', () => {
  test('a type that doubles', () => {
    expect(run(`["a"]${'.map(x, {x: x})'.repeat(200)} != []`)).toEqual(UNSUPPORTED);
  });

  test('queries that each build new shapes', () => {
    const shape = (seed: number) =>
      Array.from({ length: 110 }, (_, bit) =>
        (seed >> (bit % 10)) & 1 ? '.map(x,[[x]])' : '.map(x,{"":[x]})',
      );
    const queries = Array.from({ length: 700 }, (_, seed) => `[1]${shape(seed).join('')} != []`);
    expect(runAll(queries)).toEqual(queries.map(() => UNSUPPORTED));
  });
});
