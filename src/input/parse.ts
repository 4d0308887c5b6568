import type * as z from 'zod';
import { memoizeJson } from '../util/memo.ts';
import { failed, ok } from '../util/result.ts';
import type { Json } from '../util/json.ts';
import type { FieldPath } from '../util/field-path.ts';
import { toOpenApi } from '../api/openapi.ts';
import { type Parsed, problem, problemsOf, suggestAmong } from './problem.ts';
import { prune, type UnknownField } from './prune.ts';

const inputParsers = new WeakMap<z.ZodType, (value: Json) => Parsed<unknown>>();

/** Every XR of a Composition comes with the same Input, so it is parsed once. */
export function parseInput<T>(schema: z.ZodType<T>, value: Json | undefined): Parsed<T>;
export function parseInput(schema: z.ZodType, value: Json | undefined): Parsed<unknown> {
  const parser =
    inputParsers.get(schema) ??
    memoizeJson((input) => parseStrictly(schema, input), { entries: 16, bytes: 8 * 1024 * 1024 });
  inputParsers.set(schema, parser);
  return parser(value ?? {});
}

/** No API server checks an Input, so an unknown field in one is a mistake to report. */
function parseStrictly<T>(schema: z.ZodType<T>, value: Json): Parsed<T> {
  const { parsed, unknown } = parse(schema, value, ['input']);
  if (unknown.length === 0) return parsed;
  const problems = unknown.map(({ at, name, known }) =>
    problem([...at, name], `unknown field; ${suggestAmong(unknown.length, name, known)}`),
  );
  return failed([...problems, ...problemsOf(parsed)]);
}

/** An XR may be of the user's own XRD, so its unknown fields belong to someone else. */
export function parseSpec<T>(schema: z.ZodType<T>, value: Json | undefined, at: FieldPath): Parsed<T> {
  return parse(schema, value, at).parsed;
}

const MISSING = 'is required';

function parse<T>(
  schema: z.ZodType<T>,
  value: Json | undefined,
  at: FieldPath,
): { parsed: Parsed<T>; unknown: readonly UnknownField[] } {
  const { pruned, unknown, oversized } = prune(toOpenApi(schema), value ?? {}, at);
  if (oversized.length > 0) return { parsed: failed(oversized), unknown };
  const result = schema.safeParse(pruned, { error: explain });
  if (result.success) return { parsed: ok(result.data), unknown };
  const problems = result.error.issues.map(({ path, message }) => ({
    path: [...at, ...path],
    message,
    missing: message === MISSING,
  }));
  return { parsed: failed(problems), unknown };
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'a map',
  record: 'a map',
  string: 'a string; quote it if it looks like a number',
};

/** Says what the field must be. The value is never quoted: it may be a secret in the wrong place. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? MISSING : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be ${issue.values.filter((value) => value !== '').join(' or ')}`;
    case 'invalid_key':
      return `the key ${issue.issues[0]?.message ?? 'is not valid'}`;
    case 'too_big':
      return `must ${bounded('at most', issue.maximum, issue.origin)}`;
    case 'too_small':
      return issue.minimum === 1 && (issue.origin === 'string' || issue.origin === 'array')
        ? 'must not be empty'
        : `must ${bounded('at least', issue.minimum, issue.origin)}`;
    default:
      return undefined;
  }
}

function bounded(relation: string, limit: number | bigint, origin: string): string {
  const unit = { string: 'characters', array: 'entries' }[origin];
  return unit ? `have ${relation} ${String(limit)} ${unit}` : `be ${relation} ${String(limit)}`;
}
