// A ServingStack's conditions, as its InferenceCluster shows them.
import { isGood, isReasonOf, type Reason, type Verdict } from '../../function/reasons.ts';
import { healthOf } from '../../resources/health.ts';
import type { ResourceView } from '../../resources/views/resource.ts';

export interface Lifted {
  readonly gateway: Verdict<'GatewayReady'>;
  readonly components: Verdict<'ComponentsReady'>;
  /** True if Crossplane does not update the ServingStack, as when it is paused or its spec is refused. */
  readonly frozen: boolean;
}

/** `silence` says what is awaited while the ServingStack has reported nothing. */
export function lift(stack: ResourceView | undefined, silence: string): Lifted {
  const { error } = healthOf(stack);
  const frozen = error !== undefined;
  const message = frozen ? `Crossplane cannot sync the ServingStack: "${error}". Check its events.` : silence;

  // A frozen ServingStack's conditions are out of date, unless it is they that say why it is frozen.
  const current = <T extends 'GatewayReady' | 'ComponentsReady'>(
    type: T,
  ): { reason: Reason<T>; message: string } | undefined => {
    const { reason, status, message = '' } = stack?.condition(type) ?? {};
    if (!isReasonOf(type, reason) || status !== isGood(reason)) return undefined;
    return !frozen || reason === 'InvalidInput' ? { reason, message } : undefined;
  };
  return {
    gateway: current('GatewayReady') ?? { reason: frozen ? 'SyncFailed' : 'WaitingForDependencies', message },
    components: current('ComponentsReady') ?? {
      reason: frozen ? 'SyncFailed' : 'WaitingForComponents',
      message,
    },
    frozen,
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
