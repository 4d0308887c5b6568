// A composed XR's conditions, as the outer XR shows them.
import { isGood, isReasonOf, type Reason } from '../../function/reasons.ts';
import { healthOf } from '../../resources/health.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import type { ServingStackView } from '../../resources/views/serving-stack.ts';

/**
 * Crossplane stops updating an XR that is paused, or whose spec is refused. Such a frozen XR keeps the Ready and the
 * address that it had, and so the outer XR stays Ready too.
 */
export function isFrozenWhileReady(xr: ServingStackView | undefined): boolean {
  return healthOf(xr).error !== undefined && xr?.isReady === true && xr.address !== undefined;
}

/** Undefined if the XR has not reported this condition, or has given it a reason that is not ours. */
export function liftCondition<T extends 'GatewayReady' | 'ComponentsReady' | 'ProxyReady'>(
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
