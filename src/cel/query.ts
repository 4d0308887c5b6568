// Readiness queries. provider-kubernetes decides whether one holds. We check a query to refuse one that can
// never pass, and evaluate it to say which clause is false. Refusing one freezes its XR, so in doubt we accept.
//
// @marcbachmann/cel-js parses, checks and evaluates. The unscoped cel-js lacks .size() and short-circuit evaluation,
// which the built-in gate needs. This folder adds the provider's syntax, RE2, the count of steps and the advice.
import { LIMITS } from '../util/limits.ts';
import { memoize } from '../util/memo.ts';
import { failed, type Result } from '../util/result.ts';
import { TextProblem, catchTextProblem } from '../util/text-problem.ts';
import { isList, isObject, type Json } from '../util/json.ts';
import { Budget } from './budget.ts';
import { ClauseError, engineFor } from './engine.ts';
import { excerpt, parseQuery } from './parse.ts';
import { isField, operands, translate } from './translate.ts';

/** `error` says why it is neither true nor false. With `noVerdict` we gave up, and it may well be true. */
export type ClauseResult = Readonly<{ text: string; holds: boolean; error?: string; noVerdict?: true }>;
/** The result of the whole query, and of each clause: an operand of the top-level `&&`. */
export type Evaluation = ClauseResult & { readonly clauses: readonly ClauseResult[] };
export type Query = Readonly<{ text: string; evaluate: (object: Json | undefined) => Evaluation }>;
type Clause = Readonly<{ text: string; program: string }>;

// A cached query is only strings, of less than 64 bytes for each character of its text.
const compileOnce = memoize(compile, { entries: 512, bytes: 16 * 1024 * 1024 }, (text) => 64 * text.length);

/** Checks a readiness query as provider-kubernetes will. The error is one line, with the fix. */
export function compileQuery(text: string): Result<Query> {
  if (text.length <= LIMITS.queryLength) return compileOnce(text);
  return failed(`the query is over the limit of ${LIMITS.queryLength} characters (queryLength); shorten it`);
}

function compile(text: string): Result<Query> {
  return catchTextProblem(text, () => {
    const engine = engineFor(text, new Budget());
    const clauses = operands(parseQuery(text), '&&').map((node, _, all) => {
      const program = translate(text, node);
      const { error, type } = engine.check(program);
      if (error instanceof TextProblem) throw error;
      if (all.length === 1 && type === 'dyn' && isField(node))
        throw new TextProblem(node.start, 'the result is not known to be a bool; write (...) == true');
      return { text: excerpt(text.slice(node.start, node.end)), program };
    });
    return { text, evaluate: (object) => evaluate(text, clauses, toCel(object ?? {})) };
  });
}

function evaluate(query: string, clauses: readonly Clause[], object: unknown): Evaluation {
  const budget = new Budget();
  const engine = engineFor(query, budget);
  const results = clauses.map(({ text, program }): ClauseResult => {
    try {
      return { text, holds: engine.evaluate(program, { object, __object__: object }) === true };
    } catch (error) {
      if (error instanceof ClauseError && !budget.stopped)
        return { text, holds: false, error: error.message };
      return { text, holds: false, error: budget.stop().message, noVerdict: true };
    }
  });
  // As in CEL, a false clause settles the query, even after one that is in error.
  const unmet = results.filter(({ holds }) => !holds);
  const decisive = unmet.find(({ error }) => error === undefined) ?? unmet[0] ?? { holds: true };
  return { ...decisive, text: query, clauses: results };
}

/** The provider reads a whole number as an int. Keys are sorted, so that their order changes no answer. */
function toCel(json: Json | undefined): unknown {
  if (typeof json === 'number' && Number.isInteger(json) && Math.abs(json) < 2 ** 63) return BigInt(json);
  if (!isObject(json)) return isList(json) ? json.map(toCel) : json;
  const keys = Object.keys(json).filter((key) => json[key] !== undefined);
  return new Map(keys.sort().map((key) => [key, toCel(json[key])]));
}
