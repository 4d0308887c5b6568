// What a resource's own status says about it. The first rule that it breaks gives the verdict.
import type { ClauseResult } from '../../cel/query.ts';
import { clip } from '../../function/message.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import type { History } from '../address/history.ts';
import type { Kind } from '../kinds/kind.ts';
import { type Criteria, queryResults, rulesOf } from './criteria.ts';
import type { GatewayVerdict } from './rules.ts';

/** Why the resource does not meet the criteria, or undefined if it does. */
export function diagnose(kind: Kind, live: ResourceView, criteria: Criteria): GatewayVerdict | undefined {
  return brokenRule(kind, live, criteria) ?? unmetQuery(live, criteria);
}

export function brokenRule(kind: Kind, live: ResourceView, criteria: Criteria): GatewayVerdict | undefined {
  const verdicts = rulesOf(kind, criteria).flatMap((rule) => rule.check(live) ?? []);
  // What is refused has no address either, and the refusal is the better explanation.
  return verdicts.find(({ reason }) => reason === 'NotAccepted') ?? verdicts[0];
}

/** For a resource in an Object, where the provider has the last word on the users' queries. */
export function unmetQuery(live: ResourceView, criteria: Criteria): GatewayVerdict | undefined {
  const unmet = queryResults(criteria, live).filter(({ holds }) => !holds);
  return firstOf(unmet, 'is left to the provider, which has not passed it');
}

/** For a resource that no provider judges. Where our engine has no verdict, the XR stays as ready as it was. */
export function unmetQueryAlone(
  live: ResourceView,
  criteria: Criteria,
  history: History,
): GatewayVerdict | undefined {
  const excused = ({ noVerdict }: ClauseResult): boolean =>
    noVerdict === true && history.reason === 'Available';
  const unmet = queryResults(criteria, live).filter((clause) => !clause.holds && !excused(clause));
  return firstOf(unmet, 'gets no verdict from the function, and no provider judges it; write it another way');
}

function firstOf(unmet: readonly ClauseResult[], noVerdict: string): GatewayVerdict | undefined {
  // A clause often has an error only because the clause that guards it is false, so a false one is named first.
  const clause = unmet.find(({ error }) => error === undefined) ?? unmet[0];
  if (!clause) return undefined;
  const unjudged = clause.noVerdict ? noVerdict : 'cannot be evaluated';
  const outcome = clause.error === undefined ? 'is false' : `${unjudged}: ${clip(clause.error, 300)}`;
  return {
    reason: 'QueryNotSatisfied',
    message: `In the readiness query, \`${clip(clause.text, 400)}\` ${outcome}.`,
  };
}
