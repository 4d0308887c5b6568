// A ServingStack's conditions, as its InferenceCluster shows them.
import { isGood, type Verdict } from '../../function/reasons.ts';
import { liftCondition } from '../../gateway/readiness/lift-condition.ts';
import type { ResourceView } from '../../resources/views/resource.ts';

export interface Lifted {
  readonly gateway: Verdict<'GatewayReady'>;
  readonly components: Verdict<'ComponentsReady'>;
  readonly proxy: Verdict<'ProxyReady'>;
}

/** `silence` says what is awaited while the ServingStack has reported nothing. */
export function lift(stack: ResourceView | undefined, silence: string): Lifted {
  return {
    gateway: liftCondition(stack, 'GatewayReady') ?? { reason: 'WaitingForDependencies', message: silence },
    components: liftCondition(stack, 'ComponentsReady') ?? {
      reason: 'WaitingForComponents',
      message: silence,
    },
    proxy: liftCondition(stack, 'ProxyReady') ?? { reason: 'WaitingForController', message: silence },
  };
}

/** Of the two conditions, the one that best explains why the ServingStack is not Ready. */
export function rootCause(
  gateway: Lifted['gateway'],
  { reason, message }: Lifted['components'],
  stackIsReady: boolean,
): Verdict<'BackendReady'> {
  const gatewayOnlyWaits = gateway.reason === 'WaitingForDependencies' || gateway.reason === 'Available';
  if (reason === 'Conflict' || (reason === 'ComponentFailed' && gatewayOnlyWaits)) return { reason, message };
  if (gateway.reason !== 'Available') return gateway;
  if (stackIsReady) return { reason: 'Available', message: 'The ServingStack is Ready.' };
  return {
    reason: 'WaitingForComponents',
    message: isGood(reason) ? 'The ServingStack is not Ready yet. Check its Ready condition.' : message,
  };
}
