// The status of a pool or a route, and when to run again.
import type { Call } from '../function/call.ts';
import type { StatusField } from '../function/plan.ts';
import { conditionsFrom, type Verdicts } from '../function/reasons.ts';
import { breakerIsOpen, STEADY_TTL_SECONDS } from '../resources/ttl.ts';
import { xrOf } from '../resources/views/resource.ts';
import { isList, type Json, type JsonObject, sameJson } from '../util/json.ts';

const FOLLOW_UP_SECONDS = 5;

/** While the circuit breaker is open, passes come at the usual TTL, or at up to the longest to keep to this rate. */
const BREAKER_OPEN = { usualTtlSeconds: 3, longestTtlSeconds: 15, writesPerSecond: 10 };

/** What bears on how soon a pool or a route runs again. */
export interface Pace {
  /** The pool's. */
  readonly pollSeconds: number;
  /** About how many requests one pass costs, together with the passes of the XRs that the same change wakes. */
  readonly writes: number;
  /** The seconds that are left of each wait that is running. */
  readonly waits: readonly number[];
}

/** The first `cap` items, and a count of the rest if there are any. */
export function capped<T>(items: readonly T[], cap: number): [T[], number | undefined] {
  return [items.slice(0, cap), items.length > cap ? items.length - cap : undefined];
}

/** An empty list is left out. */
function present(value: Json | undefined): Json | undefined {
  return value === null || (isList(value) && value.length === 0) ? undefined : value;
}

export function topLevelStatus(values: JsonObject): StatusField[] {
  return Object.entries(values).map(([field, value]) => ({ path: ['status', field], value: present(value) }));
}

/** A pass that changes something is followed by another soon, as one change often brings more. */
export function ttlOf(call: Call, status: readonly StatusField[], verdicts: Verdicts, pace: Pace): number {
  const xr = xrOf(call);
  const unchanged =
    status.every(({ path, value }) => sameJson(value, present(xr.valueAt(path)))) &&
    conditionsFrom(verdicts).every(({ type, reason, message }) => {
      const previous = xr.condition(type);
      return previous?.reason === reason && previous.message === message;
    });
  const soonest = Math.min(
    unchanged ? STEADY_TTL_SECONDS : FOLLOW_UP_SECONDS,
    breakerIsOpen(call) ? breakerOpenTtl(pace) : Infinity,
    ...pace.waits.filter((seconds) => seconds > 0),
  );
  return Math.ceil(soonest);
}

/** An open breaker hides the provider's writes, so the TTL is then the delay of a change. A short poll asks for less. */
function breakerOpenTtl({ pollSeconds, writes }: Pace): number {
  const { usualTtlSeconds, longestTtlSeconds, writesPerSecond } = BREAKER_OPEN;
  const wanted = Math.min(usualTtlSeconds, pollSeconds / 5);
  return Math.min(longestTtlSeconds, Math.max(wanted, writes / writesPerSecond));
}
