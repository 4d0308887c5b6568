// What a Gateway's own status says about it. The first rule that it breaks gives the verdict.
import { clip } from '../../function/message.ts';
import type { GatewayView } from '../../resources/views/gateway.ts';
import { type Criteria, queryResults } from './criteria.ts';
import { type GatewayVerdict, NOT_REFUSED, RULES } from './rules.ts';

/** Why the Gateway does not meet the criteria, or undefined if it does. */
export function diagnose(gateway: GatewayView, criteria: Criteria): GatewayVerdict | undefined {
  // A refused Gateway has no address either, so the refusal is the better explanation and comes first.
  for (const rule of new Set([NOT_REFUSED, ...RULES[criteria.require]])) {
    const verdict = rule.check(gateway);
    if (verdict) return verdict;
  }
  return checkQueries(gateway, criteria);
}

function checkQueries(gateway: GatewayView, criteria: Criteria): GatewayVerdict | undefined {
  const unmet = queryResults(criteria, gateway).filter(({ holds }) => !holds);
  // A clause often has an error only because the clause that guards it is false, so a false one is named first.
  const clause = unmet.find(({ error }) => error === undefined) ?? unmet[0];
  if (!clause) return undefined;
  const unjudged = clause.noVerdict
    ? 'is left to the provider, which has not passed it'
    : 'cannot be evaluated';
  const outcome = clause.error === undefined ? 'is false' : `${unjudged}: ${clip(clause.error, 300)}`;
  return {
    reason: 'QueryNotSatisfied',
    message: `In the readiness query, \`${clip(clause.text, 400)}\` ${outcome}.`,
  };
}
