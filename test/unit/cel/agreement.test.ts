import { readFileSync } from 'node:fs';
import { compileQuery } from '../../../src/cel/query.ts';
import type { Json } from '../../../src/util/json.ts';

interface Vectors {
  objects: Record<string, Json>;
  queries: { query: string; verdicts: Record<string, string> }[];
}

const { objects, queries }: Vectors = JSON.parse(
  readFileSync(new URL('../../fixtures/cel-vectors.json', import.meta.url), 'utf8'),
);

function verdictOf(query: string, object: Json): string {
  const compiled = compileQuery(query);
  if (!compiled.ok) return /: the result is /.test(compiled.error) ? 'not_bool' : 'compile_error';
  const { holds, error, noVerdict } = compiled.value.evaluate(object);
  if (noVerdict) return 'none';
  return error === undefined ? String(holds) : 'runtime_error';
}

const cases = queries.flatMap(({ query, verdicts }) =>
  Object.entries(verdicts).map(([object, provider]) => ({
    query,
    object,
    provider,
    ours: verdictOf(query, objects[object]),
  })),
);
const isRefused = (verdict: string) => verdict === 'compile_error' || verdict === 'not_bool';
const agreed = cases.filter(({ provider, ours }) => provider === ours).length;

test(`agrees with the provider on at least 1011 verdicts (${agreed} of ${cases.length})`, () => {
  expect(cases).toHaveLength(1023);
  expect(agreed).toBeGreaterThanOrEqual(1011);
});

test('refuses no query that the provider takes', () => {
  expect(cases.filter(({ provider, ours }) => isRefused(ours) && !isRefused(provider))).toEqual([]);
});

test('takes no query that the provider refuses', () => {
  expect(cases.filter(({ provider, ours }) => isRefused(provider) && !isRefused(ours))).toEqual([]);
});

test('the manual gives the measured figure', () => {
  const manual = readFileSync(new URL('../../../docs/queries.md', import.meta.url), 'utf8');
  expect(manual).toContain(`${agreed.toLocaleString('en-US')} of 1,023`);
});
