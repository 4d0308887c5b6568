// A query that is refused freezes its XR, so an upgrade must go on accepting every valid query that was accepted.
import { readFileSync } from 'node:fs';
import { compileQuery } from '../../../src/cel/query.ts';

const fixture = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url), 'utf8'));
const { published, unusual, object } = fixture('cel-released');

test.each<string>([...published, ...fixture('cel-accepted').queries])('accepts %j', (query) => {
  expect(compileQuery(query)).toMatchObject({ ok: true });
});

/** Parts of the unusual queries on which we differ from the provider. examples/custom-query lists each kind. */
const NO_VERDICT = [
  '{1: "a"',
  'b"b" >= b"a"',
  'int(3u)',
  'timestamp(timestamp(',
  'string(timestamp(',
  'string(duration(',
  '"05:30"',
  'Int64Value',
];
const ERROR = ['duration("0")', '.123456789+01:00'];

test.each<string>(unusual)('accepts %j, and does not find it false', (query) => {
  const isIn = (parts: string[]) => parts.some((part) => query.includes(part));
  const expected = isIn(NO_VERDICT)
    ? { noVerdict: true }
    : isIn(ERROR)
      ? { error: expect.any(String) }
      : { holds: true };
  const compiled = compileQuery(query);
  expect(compiled.ok ? compiled.value.evaluate(object) : compiled).toMatchObject(expected);
});

test.each(['object.n < null', 'true ? object.m["a"] : true'])(
  'accepts %s, though it may never hold',
  (query) => {
    expect(compileQuery(query)).toMatchObject({ ok: true });
  },
);

test.each([
  ['parentheses', `${'('.repeat(239)}true${')'.repeat(239)}`],
  ['negations', `${'!'.repeat(480)}true`],
  ['a sum', `1${'+1'.repeat(239)} > 0`],
  ['fields', `object${'.a'.repeat(239)} == 1`],
  ['lists', `${'['.repeat(239)}${']'.repeat(239)} != []`],
  ['loops', `${'[1].all(x,'.repeat(119)}true${')'.repeat(119)}`],
  ['clauses', `true${'&&true'.repeat(682)}`],
  ['alternatives', `[true].all(x,x${'||x'.repeat(1360)})`],
  ['items', `1 in [${'1,'.repeat(2044)}]`],
  ['a type that doubles', `[1]${'.map(x,{x:x})'.repeat(200)} != []`],
])('accepts the longest run of %s', (_, query) => {
  expect(compileQuery(query)).toMatchObject({ ok: true });
});
