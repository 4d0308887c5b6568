// The provider's watch brings the controller's answer to an HTTPRoute. If that watch has died, the next poll is 30 s away, and
// an edited route would drop out of service meanwhile. A changed annotation makes the provider reconcile at once. So the
// annotation changes a few times if the route has to wait, and then rests.
import type { Call } from '../../function/call.ts';
import { ANNOTATION } from '../../function/names.ts';
import { secondsSince } from '../../resources/ttl.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import type { ObjectView } from '../../resources/views/object.ts';
import { wakeOf } from '../../resources/wake.ts';

/** When the provider is woken, in seconds since the Object stopped being Ready. */
const WAKE_AT = [2, 4, 8, 16];

export const WAKE_TTL_SECONDS = 2;

export interface Wake {
  /** The value of the wake annotation. */
  readonly value: string | undefined;
  /** Whether the provider is due to be woken again. */
  readonly again: boolean;
}

export function wakeFor(call: Call, object: ObjectView | undefined, routed: boolean): Wake {
  const since = object?.condition('Ready')?.lastTransitionTime;
  // Before that first look, a change would only make the provider's own write conflict, and start it over.
  const seen = object?.snapshotAs(HttpRouteView)?.backend !== undefined;
  const unchanged = object?.annotation(ANNOTATION.wake);
  if (routed || !seen || since === undefined) return { value: unchanged, again: false };
  const round = WAKE_AT.filter((seconds) => secondsSince(call, since) >= seconds).length;
  const generation = object.condition('Synced')?.observedGeneration ?? 0;
  return { value: round === 0 ? unchanged : wakeOf({ generation, round }), again: round < WAKE_AT.length };
}
