import { readFileSync } from 'node:fs';
import { compileQuery, type Evaluation } from '../../../src/cel/query.ts';
import type { Json } from '../../../src/util/json.ts';

function evaluate(query: string, object?: Json): Evaluation {
  const compiled = compileQuery(query);
  if (!compiled.ok) throw new Error(compiled.error);
  return compiled.value.evaluate(object);
}

describe('a problem gives the place and the fix', () => {
  const refuses = (query: string, message: string) =>
    expect(compileQuery(query)).toEqual({ ok: false, error: expect.stringContaining(message) });

  test.each([
    [' // nothing', 'line 1, column 1: the query is empty'],
    ['object.a = 1', 'line 1, column 10: unexpected "="; compare with =='],
    ['has(object.a)\n  and has(object.b)', 'line 2, column 3: unexpected "and"; write &&'],
    ['has(object.a', 'the query ends too soon'],
    ['object.a == "open', 'line 1, column 13: a string is not closed'],
    ['object.a.matches("\\d")', 'double the backslash'],
    ['object.?a == 1', 'no optional syntax'],
    ['has(object["a"])', 'has() takes one field'],
    ['size(object.a,) > 0', 'cannot end with a comma'],
    ['object.a === 1', 'unexpected "="; compare with =='],
    ['object.list.0.b == 1', 'line 1, column 12: unexpected ".0"; put an index in brackets, as in list[0]'],
    ['object.a.all(1, true)', 'must name a variable'],
  ])('syntax: %j', refuses);

  test.each([
    ['len(object.a) > 0', 'line 1, column 1: the provider has no function len(); use size()'],
    ['object.a.lowerAscii() == "a"', 'no function .lowerAscii(); use matches("(?i)...")'],
    ['object.a.split(".").size() == 4', 'no function .split()'],
    ['object.a.startswith("a")', 'write x.startsWith(...)'],
    ['self.a == 1', 'unknown variable self; the resource is called object'],
    ['object.a == True', 'quote a string, or write true, false or null'],
    ['object.a.all(i, x, true)', 'call it with one variable'],
    ['has(object.a) && bytes_ > 0', 'line 1, column 18: unknown variable bytes_'],
  ])('unknown name: %s', refuses);

  test.each([
    ['object.status.ready', 'the result is not known to be a bool'],
    ['!!object.status.ready', 'the result is not known to be a bool'],
    ['has(object.a) ? object.a : false', 'the result is not known to be a bool'],
    ['object.a.size()', 'the result is of type int, not bool'],
    ['has(object.a) && "yes"', 'line 1, column 18: the result is of type string, not bool'],
    ['size(object.a) == "1"', 'line 1, column 1: no such overload: int == string; try int()'],
    ['size(object.a) > 0.0', 'cannot order int and double'],
    ['timestamp(object.a) > "2026-01-02"', 'cannot order google.protobuf.Timestamp and string'],
    ['object.a.exists(x, size(x))', 'line 1, column 20: the result is of type int, not bool'],
    ['object.a[0].ready', 'the result is not known to be a bool'],
  ])('types: %s', refuses);
});

describe('clauses', () => {
  test('the false one is named as its author wrote it', () => {
    const query = 'has(object.a) &&\n  (object.a > 1 || // either\n   object.b == "🚀  x") && object.a == 1';
    expect(evaluate(query, { a: 1, b: '' })).toEqual({
      holds: false,
      text: query,
      clauses: [
        { text: 'has(object.a)', holds: true },
        { text: 'object.a > 1 || object.b == "🚀  x"', holds: false },
        { text: 'object.a == 1', holds: true },
      ],
    });
  });

  test('a missing field is named', () => {
    expect(evaluate('object.status.replicas > 0', { status: {} })).toMatchObject({
      holds: false,
      error: 'object.status.replicas is not set',
    });
  });

  test('a false one outvotes one that failed', () => {
    const { error, clauses } = evaluate('object.a.b == 1 && has(object.a)');
    expect(error).toBeUndefined();
    expect(clauses).toEqual([
      { text: 'object.a.b == 1', holds: false, error: 'object.a is not set' },
      { text: 'has(object.a)', holds: false },
    ]);
  });

  test.each([
    'int(object.a) > 0',
    'bool(object.a)',
    'object.a + 1 > 0',
    'object[object.a] == 1',
    'timestamp(object.a) > timestamp(0)',
    '"a".matches(object.a)',
    'matches(object, object.a)',
    'duration(object.a) > duration("1s")',
    'timestamp(0).getHours(object.a) > 0',
  ])('an error quotes no value: %s', (query) => {
    const evaluation = evaluate(query, { a: '(hunter2' });
    expect(evaluation.error).toBeDefined();
    expect(JSON.stringify(evaluation)).not.toContain('hunter2');
  });
});

describe('patterns are RE2', () => {
  test.each([
    ['object.a.matches("example")', true],
    ['object.a.matches("^example")', false],
    ['matches(object.a, "(?i)^lb")', true],
    ['object.a.matches(r"^[[:upper:]]+-\\d\\Q.\\E")', true],
    ['object.a.matches(r"(?P<zone>\\pL+)\\z")', true],
  ])('%s is %s', (query, holds) => {
    expect(evaluate(query, { a: 'LB-1.example.com' }).clauses).toEqual([{ text: query, holds }]);
  });

  test.each(['a(?=a)', '(a)\\1'])('%s, which JavaScript takes, fails when evaluated', (pattern) => {
    expect(evaluate(`"aa".matches(r"${pattern}")`).error).toContain('not valid RE2');
  });
});

describe('where cel-js lacks what the provider has', () => {
  test.each([
    'int(timestamp(0)) == 0',
    'string(duration(object.a)) == "1s"',
    'b"b" >= b"a"',
    '{1: "a"}[1] == "a"',
    'google.protobuf.Int64Value{value: 1} == 1',
    '!(int(dyn(1u)) == 1 || object.absent)',
  ])('%s has no verdict, which is neither false nor an error', (query) => {
    expect(evaluate(query, { a: '1s' })).toMatchObject({ holds: false, noVerdict: true });
  });

  test.each(['false', 'object.absent == 1', '1 / 0 == 1'])('%s has one', (query) => {
    expect(evaluate(query)).not.toHaveProperty('noVerdict');
  });
});

test("the order of a map's fields changes no answer", () => {
  const query = 'object.m.all(key, key == "a" ? object.x : object.y)';
  expect(evaluate(query, { m: { b: 1, a: 1 } })).toEqual(evaluate(query, { m: { a: 1, b: 1 } }));
});

test("the manual's examples pass the check", () => {
  const manual = readFileSync(new URL('../../../docs/queries.md', import.meta.url), 'utf8');
  const examples = Array.from(manual.matchAll(/```cel\n([^`]+)```/g), ([, query]) => query);
  expect(examples).not.toEqual([]);
  expect(examples.filter((query) => !compileQuery(query).ok)).toEqual([]);
});
