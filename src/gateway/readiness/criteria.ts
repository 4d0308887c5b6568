import type { GateOptions } from '../../api/gateway-spec.ts';
import { type ClauseResult, compileQuery } from '../../cel/query.ts';
import type { GatewayView } from '../../resources/views/gateway.ts';
import { RULES } from './rules.ts';

/** All that a Gateway must show. */
export interface Criteria {
  readonly require: keyof typeof RULES;
  /** Users' CEL queries. */
  readonly queries: readonly string[];
}

export function criteriaOf(readiness: GateOptions['readiness'], earlierQuery?: string): Criteria {
  const queries = [earlierQuery ?? '', readiness?.celQuery ?? ''].filter((query) => query.trim() !== '');
  return { require: readiness?.require ?? 'Address', queries: [...new Set(queries)] };
}

// On lines of their own, so that a comment at the end of a user's query cannot swallow the parenthesis.
const OPEN = '\n&& (\n';
const CLOSE = '\n)';

/** The query that the provider gets. */
export function gateQuery({ require, queries }: Criteria): string {
  const builtIn = RULES[require].map(({ cel }) => cel).join('\n&& ');
  return builtIn + queries.map((query) => OPEN + query + CLOSE).join('');
}

/** The reverse of gateQuery, for `explain`. A query that gateQuery did not write counts as a user's. */
export function criteriaBehind(text: string): Criteria {
  for (const require of ['Programmed', 'Address'] as const) {
    const builtIn = gateQuery({ require, queries: [] });
    if (text === builtIn) return { require, queries: [] };
    if (!text.startsWith(builtIn + OPEN) || !text.endsWith(CLOSE)) continue;
    const queries = text.slice(builtIn.length + OPEN.length, -CLOSE.length).split(CLOSE + OPEN);
    if (queries.every((query) => compileQuery(query).ok)) return { require, queries };
  }
  return criteriaOf(undefined, text);
}

/** The result of each top-level clause of the users' queries. */
export function queryResults({ queries }: Criteria, gateway: GatewayView): ClauseResult[] {
  const object = queries.length > 0 ? gateway.document.get() : undefined;
  return queries.flatMap((text) => {
    const query = compileQuery(text);
    return query.ok ? query.value.evaluate(object).clauses : [{ text, holds: false, error: query.error }];
  });
}
