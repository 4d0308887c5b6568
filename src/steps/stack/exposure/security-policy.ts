// Whether SecurityPolicies among the components decide who may call the Gateway, so that its load balancer need not.
import type { Call } from '../../../function/call.ts';
import type { GatewayView } from '../../../resources/views/gateway.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { SecurityPolicyView } from '../../../resources/views/security-policy.ts';
import type { RenderedComponent } from '../install/rendered.ts';

/**
 * A load balancer that `isClosed` opens only once its policy is Ready. Otherwise a required policy counts at once: a new
 * cluster takes no routes before it is Ready, and Envoy Gateway fails every request under a policy that it refuses later.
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
      if (!policy.checksClients) return [];
      return (required && !isClosed) || ObjectView.observed(call, key)?.isReady ? policy : [];
    }),
  );
  return (
    policies.length > 0 &&
    gateway.listeners.every(({ name }) => policies.some((policy) => policy.appliesTo(gateway, name)))
  );
}
