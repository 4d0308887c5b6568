// A ServingStack's conditions, as its InferenceCluster shows them.
import { type ConditionType, isGood, isReasonOf, type Verdict } from '../../function/reasons.ts';
import { conditionOf, docHealth } from '../../resources/observed.ts';
import type { Document } from '../../util/document.ts';

export interface Lifted {
  readonly gateway: Verdict<'GatewayReady'>;
  readonly components: Verdict<'ComponentsReady'>;
  readonly backend: Verdict<'BackendReady'>;
}

/** `absent` says what is awaited while the ServingStack has reported nothing. */
export function lift(stack: Document | undefined, hasAddress: boolean, absent: string): Lifted {
  const { ready, error: failure } = docHealth(stack);
  const stalled =
    failure === undefined
      ? undefined
      : `Crossplane cannot sync the ServingStack: "${failure}". Check its events.`;
  const current = <T extends ConditionType>(type: T): Verdict<T> | undefined => {
    const verdict = verdictOf(stack, type);
    // A ServingStack that fails to sync keeps its last conditions, unless it is our refusal that stops it.
    return stalled === undefined || verdict?.reason === 'InvalidInput' ? verdict : undefined;
  };
  const message = stalled ?? absent;
  const reported = current('GatewayReady');
  const usable = reported?.reason === 'Available' && !hasAddress ? undefined : reported;
  const gateway = usable ?? { reason: stalled ? 'SyncFailed' : 'WaitingForDependencies', message };
  const components = current('ComponentsReady') ?? {
    reason: stalled ? 'SyncFailed' : 'WaitingForComponents',
    message,
  };
  return { gateway, components, backend: rootCause(gateway, components, ready) };
}

function verdictOf<T extends ConditionType>(stack: Document | undefined, type: T): Verdict<T> | undefined {
  const condition = conditionOf(stack, type);
  const reason = condition?.reason;
  return isReasonOf(type, reason) && condition?.status === isGood(reason)
    ? { reason, message: condition.message ?? '' }
    : undefined;
}

function rootCause(
  gateway: Lifted['gateway'],
  { reason, message }: Lifted['components'],
  ready: boolean,
): Lifted['backend'] {
  if (gateway.reason === 'WaitingForDependencies' && reason === 'ComponentFailed') return { reason, message };
  if (gateway.reason !== 'Available') return { reason: gateway.reason, message: gateway.message };
  if (reason === 'ComponentFailed') return { reason, message };
  if (ready) return { reason: 'Available', message: 'The ServingStack is Ready.' };
  return {
    reason: 'WaitingForComponents',
    message: isGood(reason) ? 'The ServingStack is not Ready yet. Check its Ready condition.' : message,
  };
}
