// The one rule of a Service and of an Ingress.
import type { LoadBalancedView } from '../../resources/views/load-balanced.ts';
import { hasUsable, usableInCel } from '../address/usable.ts';
import type { Rule } from '../readiness/rules.ts';
import type { Kind } from './kind.ts';

const CEL = [
  'has(object.status) && has(object.status.loadBalancer) && has(object.status.loadBalancer.ingress)',
  `object.status.loadBalancer.ingress.exists(a, [has(a.ip) ? a.ip : "", has(a.hostname) ? a.hostname : ""].exists(v, ${usableInCel('v')}))`,
].join('\n&& ');

/** These kinds have no Programmed condition, so `readiness.require` makes no difference. */
export function loadBalancerRules<V extends LoadBalancedView>(
  whyNoAddress: (live: V) => string,
): Kind<V>['rules'] {
  const hasAddress: Rule<V> = {
    name: 'HasAddress',
    cel: CEL,
    check: (live) =>
      hasUsable(live.addresses) ? undefined : { reason: 'AddressNotAssigned', message: whyNoAddress(live) },
  };
  return { Address: [hasAddress], Programmed: [hasAddress] };
}
