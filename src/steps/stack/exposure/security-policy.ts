// Whether SecurityPolicies among the components decide who may call the Gateway, so that its load balancer need not.
import type { Call } from '../../../function/call.ts';
import type { GatewayView } from '../../../resources/views/gateway.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { SecurityPolicyView } from '../../../resources/views/security-policy.ts';
import { isDetached } from '../install/policy-gate.ts';
import type { RenderedComponent } from '../install/rendered.ts';

/**
 * A load balancer that `isClosed` opens only once its policy is Ready. Otherwise a required policy counts at once: a new
 * cluster takes no routes before it is Ready, and Envoy Gateway fails every request under a policy that it finds invalid.
 */
export function isGuardedByPolicy(
  call: Call,
  components: readonly RenderedComponent[],
  gateway: GatewayView,
  isClosed: boolean,
): boolean {
  const policies = components.flatMap(({ required, resources }) =>
    resources.flatMap(({ key, resource }) => {
      const policy = ObjectView.of(resource).manifestAs(SecurityPolicyView);
      const observed = ObjectView.observed(call, key);
      if (!policy.isSecurityPolicy || isDetached(observed)) return [];
      const isInForce = (required && !isClosed) || observed?.isReady === true;
      return { policy, guards: policy.checksClients && isInForce };
    }),
  );
  return (
    policies.length > 0 &&
    gateway.listeners.every(({ name }) => {
      // A listener's own policy takes the place of the Gateway's, even if it checks nothing.
      const own = policies.filter(({ policy }) => policy.appliesTo(gateway, name));
      const deciding = own.length > 0 ? own : policies.filter(({ policy }) => policy.appliesTo(gateway));
      return deciding.length > 0 && deciding.every(({ guards }) => guards);
    })
  );
}
