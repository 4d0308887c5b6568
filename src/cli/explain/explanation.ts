import type { ClauseResult } from '../../cel/query.ts';
import { clip } from '../../function/message.ts';
import { NO_HISTORY } from '../../gateway/address/history.ts';
import {
  type Criteria,
  criteriaBehind,
  criteriaOf,
  queryResults,
  rulesOf,
} from '../../gateway/readiness/criteria.ts';
import { asObject, asText } from '../../util/json.ts';
import type { Subject } from './subjects.ts';

/** As `--output json` prints it. */
export interface Explanation {
  readonly kind: string;
  readonly namespace: string | null;
  readonly name: string | null;
  readonly ready: boolean;
  readonly reason: string;
  readonly message: string;
  readonly address: string | null;
  readonly url: string | null;
  readonly clauses: readonly (ClauseResult & { readonly name?: string })[];
}

export interface Overrides {
  readonly require: Criteria['require'] | undefined;
  readonly query: string | undefined;
}

export function explanationOf({ source, resource, observer }: Subject, overrides: Overrides): Explanation {
  const { kind } = source;
  const own = kind && resource.isObject ? criteriaBehind(kind, resource) : criteriaOf(undefined);
  const criteria = {
    ...own,
    require: overrides.require ?? own.require,
    queries: overrides.query === undefined ? own.queries : [overrides.query],
  };
  const { verdict, values, live } = source.follow({
    key: resource.name ?? 'the Object',
    desired: asObject(resource.document.get()),
    observed: resource,
    observer,
    criteria,
    options: {},
    history: NO_HISTORY,
    wantsUrl: true,
  });
  const builtIn = (kind ? rulesOf(kind, criteria) : []).map((rule) => ({
    name: rule.name,
    text: rule.cel,
    holds: live !== undefined && rule.check(live) === undefined,
  }));
  return {
    kind: resource.kind ?? '',
    namespace: resource.namespace ?? null,
    name: resource.name ?? null,
    ready: verdict.reason === 'Available',
    reason: verdict.reason,
    message: clip(verdict.message),
    address: values.address ?? null,
    url: asText(values.url) ?? null,
    clauses: live ? [...builtIn, ...queryResults(criteria, live)] : [],
  };
}
