import type { StatusPaths } from '../../api/inputs.ts';
import type { Call } from '../../function/call.ts';
import { secondsSince } from '../../resources/ttl.ts';
import { xrOf } from '../../resources/views/resource.ts';
import type { GatewayVerdict } from '../readiness/rules.ts';
import { type Published, readPublished } from './status.ts';

/** What the XR said in its last pass. The function keeps no state, so this is all that it remembers. */
export interface History {
  readonly published: Published;
  /** Whether the XR is Ready, or its condition is True. */
  readonly wasReady: boolean;
  readonly reason: string | undefined;
  readonly message: string | undefined;
  /** How long the XR's condition has had this reason: 0 if it has another. */
  secondsUnder(reason: GatewayVerdict['reason']): number;
}

/** For `explain`, which sees no XR. */
export const NO_HISTORY: History = {
  published: {},
  wasReady: false,
  reason: undefined,
  message: undefined,
  secondsUnder: () => 0,
};

export function historyOf(call: Call, conditionType: string, paths: StatusPaths): History {
  const xr = xrOf(call);
  const condition = xr.condition(conditionType);
  return {
    published: readPublished(xr, paths),
    wasReady: xr.holds('Ready') || condition?.status === true,
    reason: condition?.reason,
    message: condition?.message,
    secondsUnder: (reason) =>
      condition?.reason === reason ? secondsSince(call, condition.lastTransitionTime) : 0,
  };
}
