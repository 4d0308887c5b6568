// The address of an XR that gets it from a composed XR. The composed XR holds an address that vanishes, but remembers it
// only in its status. If it loses that, or has no hold of its own, the outer XR holds the address itself.
import type { ResourceView } from '../../resources/views/resource.ts';
import { PUBLISHED_PATHS } from '../../resources/views/serving-stack.ts';
import type { GatewayVerdict } from '../readiness/rules.ts';
import type { Publication } from '../sources/source.ts';
import type { History } from './history.ts';
import { secondsToHold } from './publish.ts';
import { readPublished } from './status.ts';

export interface Lifting {
  /** The composed XR's kind. */
  readonly kind: string;
  readonly composed: ResourceView | undefined;
  /** The composed XR's GatewayReady, as the outer XR would show it. */
  readonly verdict: GatewayVerdict;
  readonly holdSeconds: number;
}

export function liftAddress(
  { kind, composed, verdict, holdSeconds }: Lifting,
  history: History,
): Publication {
  const lifted = composed ? readPublished(composed, PUBLISHED_PATHS) : {};
  if (lifted.address !== undefined) return { verdict, values: lifted };

  const { published } = history;
  const notYet: GatewayVerdict = {
    reason: 'WaitingForDependencies',
    message: `The ${kind} has not reported an address yet.`,
  };
  const waiting = verdict.reason === 'Available' ? notYet : verdict;
  if (published.address === undefined) return { verdict: waiting, values: {} };

  // An XR that is silent, frozen or cannot see its cluster has not said that the address is gone.
  const cannotTell = verdict.reason === 'SyncFailed' || verdict.reason === 'InvalidInput';
  const condition = composed?.condition('GatewayReady');
  const saysGone = condition ? condition.status === false : composed?.isSynced === true;
  if (cannotTell || !saysGone) return { verdict, values: published };

  // The hold is timed from the condition's lastTransitionTime, and this message tells it from the composed XR's own.
  const held: GatewayVerdict = {
    reason: 'AddressHeld',
    message: `The ${kind} no longer has an address. The last one stays published for now, in case it returns.`,
  };
  const wasHeldBelow = history.reason === 'AddressHeld' && history.message !== held.message;
  const secondsLeft = wasHeldBelow ? 0 : secondsToHold(holdSeconds, held.reason, history);
  return secondsLeft > 0
    ? { verdict: held, values: published, secondsLeft }
    : { verdict: waiting, values: {} };
}
