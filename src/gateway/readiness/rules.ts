// What a Gateway must show to be ready. Each rule is written twice, side by side: in CEL, which provider-kubernetes
// evaluates to set the Object's Ready, and in TypeScript, which says why not. A test holds the two together.
import { clip, quote } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import type { ObservedCondition } from '../../resources/views/conditions.ts';
import type { GatewayView } from '../../resources/views/gateway.ts';
import { USABLE_TYPES, usableKind } from '../address/choose.ts';

export type GatewayVerdict = Verdict<'GatewayReady'>;

export interface Rule {
  readonly name: string;
  readonly cel: string;
  /** Why the Gateway breaks the rule, or undefined if it does not. */
  check(gateway: GatewayView): GatewayVerdict | undefined;
}

function hasCondition(type: string, status: 'True' | 'False'): string {
  const current = '(!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)';
  const matches = `c.type == "${type}" && c.status == "${status}" && ${current}`;
  return `(has(object.status.conditions) && object.status.conditions.exists(c, ${matches}))`;
}

function controllerSays(condition: ObservedCondition | undefined): string {
  const words = [condition?.reason, condition?.message].filter(Boolean).join(': ');
  return words === '' ? '' : ` The controller says "${quote(words)}".`;
}

export const NOT_REFUSED: Rule = {
  name: 'NotRefused',
  cel: `!${hasCondition('Accepted', 'False')}`,
  check(gateway) {
    const accepted = gateway.currentCondition('Accepted', false);
    if (!accepted) return undefined;
    const message = `The Gateway was refused.${controllerSays(accepted)} Check its listeners, its class and its EnvoyProxy.`;
    return { reason: 'NotAccepted', message };
  },
};

const USABLE_ADDRESS = [
  'has(a.value)',
  `(!has(a.type) || a.type in ${JSON.stringify(USABLE_TYPES)})`,
  'a.value.matches("^[0-9A-Za-z.:-]+$")',
  '!a.value.matches("^[0.:]+$")',
].join(' && ');

/** Its `has(object.status)` guards the other rules too: in CEL, false && an error is false. */
export const HAS_ADDRESS: Rule = {
  name: 'HasAddress',
  cel: `has(object.status) && has(object.status.addresses) && object.status.addresses.exists(a, ${USABLE_ADDRESS})`,
  check(gateway) {
    if (gateway.addresses.some((entry) => usableKind(entry) !== undefined)) return undefined;
    if (!controllerHasAnswered(gateway)) {
      const { className } = gateway;
      const itsClass = className ? `GatewayClass ${clip(className, 253)}` : 'its GatewayClass';
      return {
        reason: 'WaitingForController',
        message: `No controller has answered for the Gateway. Check that ${itsClass} exists and that its controller runs.`,
      };
    }
    const words = controllerSays(gateway.currentCondition('Programmed', false));
    return {
      reason: 'AddressNotAssigned',
      message: `The Gateway has no usable address.${words} Check the events of its Service, and the load balancer.`,
    };
  },
};

function controllerHasAnswered({ conditions, addresses, listenerStatuses }: GatewayView): boolean {
  // The CRD itself fills in Unknown conditions with the reason Pending.
  const written = conditions.some(({ status, reason }) => status !== undefined || reason !== 'Pending');
  return written || addresses.length > 0 || listenerStatuses.length > 0;
}

export const PROGRAMMED: Rule = {
  name: 'Programmed',
  cel: hasCondition('Programmed', 'True'),
  check(gateway) {
    if (gateway.currentCondition('Programmed', true)) return undefined;
    const condition = gateway.condition('Programmed');
    const message =
      condition && gateway.isCurrent(condition)
        ? `The Gateway is not Programmed.${controllerSays(condition)} Check its proxy pods.`
        : "The controller has not reported on the Gateway's current generation. Check that it runs.";
    return { reason: 'NotProgrammed', message };
  },
};

const UNRESOLVED_LISTENER =
  'has(l.conditions) && l.conditions.exists(c, c.type == "ResolvedRefs" && c.status == "False")';

export const LISTENERS_RESOLVED: Rule = {
  name: 'ListenersResolved',
  cel: `!(has(object.status.listeners) && object.status.listeners.exists(l, ${UNRESOLVED_LISTENER}))`,
  check(gateway) {
    for (const { name, conditions } of gateway.listenerStatuses) {
      const unresolved = conditions.find(({ type, status }) => type === 'ResolvedRefs' && status === false);
      if (!unresolved) continue;
      const message = `Listener ${clip(name, 253)} has ResolvedRefs=False.${controllerSays(unresolved)} Check its certificate.`;
      return { reason: 'NotProgrammed', message };
    }
    return undefined;
  },
};

/** The rules behind each value of `readiness.require`, in the order that they have in the query. */
export const RULES = {
  Address: [HAS_ADDRESS, NOT_REFUSED],
  Programmed: [HAS_ADDRESS, NOT_REFUSED, PROGRAMMED, LISTENERS_RESOLVED],
} as const;
