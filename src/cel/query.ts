import { LIMITS } from '../util/limits.ts';
import { memoize } from '../util/memo.ts';
import { reading } from '../util/refusal.ts';
import { failed, ok, type Result } from '../util/result.ts';
import type { Json } from '../util/json.ts';
import { Budget, OVER_BUDGET, OverBudget } from './budget.ts';
import { checkClauses } from './check.ts';
import { estimateCost } from './estimate.ts';
import { decide } from './evaluate.ts';
import type { Clause } from './expression.ts';
import { parseClauses } from './parse.ts';
import { Fault, fromJson } from './value.ts';

export interface ClauseResult {
  readonly text: string;
  readonly holds: boolean;
  /** Why it could not be evaluated. Never quotes a value from the object. */
  readonly error?: string;
}

export interface Evaluation {
  readonly holds: boolean;
  /** Why there is no verdict. As in CEL, a clause that is false outvotes one that failed. */
  readonly error?: string;
  /** The operands of the top-level `&&`, in order. */
  readonly clauses: readonly ClauseResult[];
  readonly tooCostly: boolean;
}

export interface Query {
  readonly text: string;
  /** An object that is absent reads as one with no fields. */
  evaluate(object: Json | undefined): Evaluation;
}

const compileOnce = memoize(compile, { entries: 512, characters: 32 * LIMITS.queryLength });

/** Checks a readiness query as provider-kubernetes will. The error is one line, with the fix. */
export function compileQuery(text: string): Result<Query> {
  if (text.length <= LIMITS.queryLength) return compileOnce(text);
  return failed(
    `the query is longer than the limit of ${LIMITS.queryLength} characters (queryLength); shorten it`,
  );
}

function compile(text: string): Result<Query> {
  const parsed = reading(text, () => {
    const clauses = parseClauses(text);
    checkClauses(clauses);
    return clauses;
  });
  if (!parsed.ok) return parsed;
  const clauses = parsed.value;
  const cost = clauses.reduce((sum, { expression }) => sum + estimateCost(expression), 0);
  if (cost > LIMITS.queryCost) return failed(OVER_BUDGET);
  return ok({ text, evaluate: (object) => evaluateClauses(clauses, object ?? {}) });
}

function evaluateClauses(clauses: readonly Clause[], object: Json): Evaluation {
  const scope = { name: 'object', value: fromJson(object) };
  const budget = new Budget();
  const results: ClauseResult[] = [];
  try {
    for (const { text, expression } of clauses) {
      const verdict = decide(expression, scope, budget);
      results.push(
        verdict instanceof Fault ? { text, holds: false, error: verdict.message } : { text, holds: verdict },
      );
    }
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    const unfinished = clauses
      .slice(results.length)
      .map(({ text }) => ({ text, holds: false, error: OVER_BUDGET }));
    return { holds: false, error: OVER_BUDGET, clauses: [...results, ...unfinished], tooCostly: true };
  }
  const unmet = results.filter(({ holds }) => !holds);
  const error = unmet.every((clause) => clause.error !== undefined) ? unmet[0]?.error : undefined;
  return {
    holds: unmet.length === 0,
    ...(error !== undefined && { error }),
    clauses: results,
    tooCostly: false,
  };
}
