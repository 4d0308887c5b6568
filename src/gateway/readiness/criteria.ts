import type { GateOptions } from '../../api/gateway-spec.ts';
import { type ClauseResult, compileQuery } from '../../cel/query.ts';
import type { ObjectView } from '../../resources/views/object.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import type { Kind } from '../kinds/kind.ts';
import { POLICY_RULES, type Rule } from './rules.ts';

/** All that a source must show. */
export interface Criteria {
  readonly require: keyof Kind['rules'];
  /** The readiness policy that its Object came with. */
  readonly policy?: string | undefined;
  /** Users' CEL queries. */
  readonly queries: readonly string[];
}

/** `object` is the Object before it is gated. Whatever readiness it came with must go on holding. */
export function criteriaOf(readiness: GateOptions['readiness'], object?: ObjectView): Criteria {
  const queries = [object?.celQuery ?? '', readiness?.celQuery ?? ''].filter((query) => query.trim() !== '');
  return {
    require: readiness?.require ?? 'Address',
    policy: POLICY_RULES.find(({ name }) => name === object?.readinessPolicy)?.name,
    queries: [...new Set(queries)],
  };
}

/** The built-in rules, in the order that they have in the query. */
export function rulesOf(kind: Kind, { require, policy }: Criteria): Rule[] {
  return [...kind.rules[require], ...POLICY_RULES.filter(({ name }) => name === policy)];
}

// On lines of their own, so that a comment at the end of a user's query cannot swallow the parenthesis.
const OPEN = '\n&& (\n';
const CLOSE = '\n)';

/** The query that the provider gets. */
export function gateQuery(kind: Kind, criteria: Criteria): string {
  const builtIn = rulesOf(kind, criteria).map(({ cel }) => cel);
  return builtIn.join('\n&& ') + usersPart(criteria);
}

/** The end of the provider's query, which holds the users' own queries. */
export function usersPart({ queries }: Criteria): string {
  return queries.map((query) => OPEN + query + CLOSE).join('');
}

/** The reverse of gateQuery: what an Object asks of its target. A query that we did not write counts as a user's. */
export function criteriaBehind(kind: Kind, object: ObjectView): Criteria {
  const text = object.celQuery ?? '';
  for (const require of ['Address', 'Programmed'] as const) {
    for (const policy of [undefined, ...POLICY_RULES.map(({ name }) => name)]) {
      const queries = queriesAfter(gateQuery(kind, { require, policy, queries: [] }), text);
      if (queries) return { require, policy, queries };
    }
  }
  return criteriaOf(undefined, object);
}

/** The users' queries in `text`, if it begins with `builtIn`. */
function queriesAfter(builtIn: string, text: string): string[] | undefined {
  if (text === builtIn) return [];
  if (!text.startsWith(builtIn + OPEN) || !text.endsWith(CLOSE)) return undefined;
  const queries = text.slice(builtIn.length + OPEN.length, -CLOSE.length).split(CLOSE + OPEN);
  return queries.every((query) => compileQuery(query).ok) ? queries : undefined;
}

/** The result of each top-level clause of the users' queries. */
export function queryResults({ queries }: Criteria, live: ResourceView): ClauseResult[] {
  const object = queries.length > 0 ? live.document.get() : undefined;
  return queries.flatMap((text) => {
    const query = compileQuery(text);
    return query.ok ? query.value.evaluate(object).clauses : [{ text, holds: false, error: query.error }];
  });
}
