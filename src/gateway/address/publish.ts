// Which address goes into the XR's status, and for how long it outlives the Gateway's own.
import { type GateOptions, GATEWAY_DEFAULTS } from '../../api/gateway-spec.ts';
import { CAPS } from '../../api/statuses.ts';
import type { Assessment } from '../readiness/assess.ts';
import type { GatewayVerdict } from '../readiness/rules.ts';
import { chooseAddress } from './choose.ts';
import type { History } from './history.ts';
import type { Published } from './status.ts';
import { urlOf } from './url.ts';

export interface Publication {
  readonly verdict: GatewayVerdict;
  readonly values: Published;
  /** Set while a hold runs. */
  readonly secondsLeft?: number;
}

export function publish(
  { verdict, snapshot }: Assessment,
  options: GateOptions['address'],
  history: History,
): Publication {
  const address = snapshot && chooseAddress(snapshot.addresses, options, history.published.address);
  if (!snapshot || address === undefined) return hold(verdict, options, history);
  const addresses = snapshot.addresses.slice(0, CAPS.addresses);
  return { verdict, values: { address, addresses, url: urlOf(address, snapshot.listeners) } };
}

/**
 * For a Gateway that shows no address. Consumers delete their endpoints when the address goes, while Ready=False only
 * stops new placements. So the last address is held for a while, in case it comes back.
 */
function hold(verdict: GatewayVerdict, options: GateOptions['address'], history: History): Publication {
  const { published } = history;
  // While the provider cannot look, nothing is known, so the address stays with no limit.
  if (published.address === undefined || verdict.reason === 'SyncFailed')
    return { verdict, values: published };

  const holdSeconds = options?.holdSeconds ?? GATEWAY_DEFAULTS.holdSeconds;
  const holding = verdict.reason === 'WaitingForDependencies' ? verdict : addressHeld(holdSeconds);
  const secondsLeft = secondsToHold(holdSeconds, holding.reason, history);
  return secondsLeft > 0 ? { verdict: holding, values: published, secondsLeft } : { verdict, values: {} };
}

/**
 * Crossplane stores an XR's status one write before its conditions. An address that went in the same pass as Ready would
 * leave a stored version that is Ready with no address. So even a hold of no seconds lasts for one pass.
 */
export function secondsToHold(
  holdSeconds: number,
  reason: GatewayVerdict['reason'],
  history: History,
): number {
  const least = history.wasReady && history.reason !== reason ? 1 : 0;
  return Math.max(least, holdSeconds - history.secondsUnder(reason));
}

/** The hold is timed from the condition's lastTransitionTime. A new message would reset that, so this one is constant. */
function addressHeld(seconds: number): GatewayVerdict {
  return {
    reason: 'AddressHeld',
    message: `The Gateway has lost its address. The last one stays published for ${seconds} s, in case it returns. Check the load balancer.`,
  };
}
