// What a resource must show to be ready. Each rule is written twice, side by side: in CEL, which provider-kubernetes
// evaluates to set the Object's Ready, and in TypeScript, which says why not. A test holds the two together.
// The rules of each kind are in ../kinds.
import { clip, quote } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import type { ObservedCondition } from '../../resources/views/conditions.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import { byText } from '../../util/text.ts';

export type GatewayVerdict = Verdict<'GatewayReady'>;

export interface Rule<V = ResourceView> {
  readonly name: string;
  readonly cel: string;
  /** Why the resource breaks the rule, or undefined if it does not. */
  check(live: V): GatewayVerdict | undefined;
}

/** A sentence that quotes a condition, with a space before it. It is empty if the condition says nothing. */
export function controllerSays(condition: ObservedCondition | undefined): string {
  const words = [condition?.reason, condition?.message].filter(Boolean).join(': ');
  return words === '' ? '' : ` The controller says "${quote(words)}".`;
}

function policyUnmet(policy: string, why: string): GatewayVerdict {
  return { reason: 'QueryNotSatisfied', message: `The Object's own readiness policy, ${policy}, ${why}` };
}

/** An Object has one readiness policy, and the gate needs it for its query. These rules stand in for the other policies. */
export const POLICY_RULES: readonly Rule[] = [
  {
    name: 'AllTrue',
    cel: 'has(object.status.conditions) && size(object.status.conditions) > 0 && object.status.conditions.all(c, c.status == "True")',
    check({ conditions }) {
      if (conditions.length === 0) return policyUnmet('AllTrue', 'needs a condition, and there is none.');
      const [unmet] = conditions
        .filter(({ status }) => status !== true)
        .sort((a, b) => byText(a.type ?? '', b.type ?? ''));
      return (
        unmet && policyUnmet('AllTrue', `needs ${clip(unmet.type ?? '', 316)}=True.${controllerSays(unmet)}`)
      );
    },
  },
  {
    name: 'DeriveFromObject',
    cel: 'has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Ready" && c.status == "True")',
    check: (live) =>
      live.holds('Ready')
        ? undefined
        : policyUnmet('DeriveFromObject', `needs Ready=True.${controllerSays(live.condition('Ready'))}`),
  },
];
