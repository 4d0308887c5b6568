// The status of a pool or a route, and when to run again.
import type { Call } from '../function/call.ts';
import type { StatusField } from '../function/plan.ts';
import { conditionsFrom, type Verdicts } from '../function/reasons.ts';
import { breakerIsOpen, STEADY_TTL_SECONDS } from '../resources/ttl.ts';
import { xrOf } from '../resources/views/resource.ts';
import { isList, type Json, type JsonObject, sameJson } from '../util/json.ts';

const FOLLOW_UP_SECONDS = 5;
const BREAKER_OPEN_TTL_SECONDS = 15;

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
export function followUpTtl(call: Call, status: readonly StatusField[], verdicts: Verdicts): number {
  const xr = xrOf(call);
  const unchanged =
    status.every(({ path, value }) => sameJson(value, present(xr.valueAt(path)))) &&
    conditionsFrom(verdicts).every(({ type, reason, message }) => {
      const previous = xr.condition(type);
      return previous?.reason === reason && previous.message === message;
    });
  if (!unchanged) return FOLLOW_UP_SECONDS;
  return breakerIsOpen(call) ? BREAKER_OPEN_TTL_SECONDS : STEADY_TTL_SECONDS;
}
