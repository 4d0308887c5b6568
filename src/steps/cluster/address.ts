// The address that an InferenceCluster publishes. That is its ServingStack's, which holds an address that vanishes. But
// the ServingStack remembers the address only in its status. If it loses that, the InferenceCluster holds the address itself.
import type { StatusPaths } from '../../api/inputs.ts';
import type { Call } from '../../function/call.ts';
import type { Verdict } from '../../function/reasons.ts';
import { historyOf } from '../../gateway/address/history.ts';
import { type Publication, secondsToHold } from '../../gateway/address/publish.ts';
import { readPublished } from '../../gateway/address/status.ts';
import { type ResourceView, xrOf } from '../../resources/views/resource.ts';
import type { Lifted } from './lift.ts';

const STACK_PATHS: StatusPaths = {
  addresses: ['status', 'gateway', 'addresses'],
  url: ['status', 'gateway', 'url'],
};

/** The hold is timed from the condition's lastTransitionTime, and this message tells it from the ServingStack's own. */
const HELD: Verdict<'GatewayReady'> = {
  reason: 'AddressHeld',
  message:
    'The ServingStack no longer has an address. The last one stays published for now, in case it returns.',
};

export function liftAddress(
  call: Call,
  stack: ResourceView | undefined,
  { gateway: verdict }: Lifted,
  paths: StatusPaths,
  holdSeconds: number,
): Publication {
  const fromStack = stack ? readPublished(stack, STACK_PATHS) : {};
  if (fromStack.address !== undefined) return { verdict, values: fromStack };

  const history = historyOf(call, 'GatewayReady', paths);
  const { published } = history;
  if (published.address === undefined) {
    const message = 'The ServingStack has not reported an address yet.';
    return {
      verdict: verdict.reason === 'Available' ? { reason: 'WaitingForDependencies', message } : verdict,
      values: {},
    };
  }
  // A ServingStack that is silent, frozen or cannot see its cluster has not said that the address is gone.
  const cannotTell = verdict.reason === 'SyncFailed' || verdict.reason === 'InvalidInput';
  if (cannotTell || stack?.condition('GatewayReady')?.status !== false) return { verdict, values: published };

  const stackHasHeldIt =
    history.reason === 'AddressHeld' && xrOf(call).condition('GatewayReady')?.message !== HELD.message;
  const secondsLeft = stackHasHeldIt ? 0 : secondsToHold(holdSeconds, HELD.reason, history);
  return secondsLeft > 0 ? { verdict: HELD, values: published, secondsLeft } : { verdict, values: {} };
}
