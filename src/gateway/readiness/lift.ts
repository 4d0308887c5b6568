// A composed XR's conditions, as the outer XR shows them.
import { isGood, isReasonOf, type Reason } from '../../function/reasons.ts';
import { healthOf } from '../../resources/health.ts';
import type { ResourceView } from '../../resources/views/resource.ts';

/** Whether Crossplane has stopped updating an XR, as when it is paused or its spec is refused. */
export function isFrozen(xr: ResourceView | undefined): boolean {
  return healthOf(xr).error !== undefined;
}

/** Undefined if the XR has not reported this condition, or has given it a reason that is not ours. */
export function liftCondition<T extends 'GatewayReady' | 'ComponentsReady'>(
  xr: ResourceView | undefined,
  type: T,
): { reason: Reason<T> | 'SyncFailed'; message: string } | undefined {
  const { error } = healthOf(xr);
  const { reason, status, message = '' } = xr?.condition(type) ?? {};
  const own = isReasonOf(type, reason) && status === isGood(reason) ? { reason, message } : undefined;
  // A frozen XR's conditions are out of date, unless it is they that say why it is frozen.
  if (error === undefined || own?.reason === 'InvalidInput') return own;
  return {
    reason: 'SyncFailed',
    message: `Crossplane cannot sync the ${xr?.kind ?? 'XR'}: "${error}". Check its events.`,
  };
}
