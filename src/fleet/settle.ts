import type { Call, Condition, StatusField } from '../function/plan.ts';
import { conditionsOf, findCondition } from '../resources/observed.ts';
import { breakerIsOpen, STEADY_TTL_SECONDS } from '../resources/ttl.ts';
import { isList, type Json, type JsonObject, sameJson } from '../util/json.ts';

const FOLLOW_UP_SECONDS = 5;
const BREAKER_OPEN_TTL_SECONDS = 15;

/** The first `cap` items, and a count of the rest if there are any. */
export function capped<T>(items: readonly T[], cap: number): [T[], number | undefined] {
  return [items.slice(0, cap), items.length > cap ? items.length - cap : undefined];
}

function normal(value: Json | undefined): Json | undefined {
  return value === null || (isList(value) && value.length === 0) ? undefined : value;
}

/** The status to write, and the TTL: a change earns one more look soon, in case another follows it. */
export function settle(
  call: Call,
  values: JsonObject,
  conditions: readonly Condition[],
): { status: StatusField[]; ttlSeconds: number } {
  const status = Object.entries(values).map(([field, value]) => ({
    path: ['status', field],
    value: normal(value),
  }));
  const before = conditionsOf(call.composite);
  const steady =
    status.every(({ path, value }) => sameJson(value, normal(call.composite.get(...path)))) &&
    conditions.every(({ type, reason, message }) => {
      const previous = findCondition(before, type);
      return previous?.reason === reason && previous.message === message;
    });
  if (!steady) return { status, ttlSeconds: FOLLOW_UP_SECONDS };
  return { status, ttlSeconds: breakerIsOpen(call) ? BREAKER_OPEN_TTL_SECONDS : STEADY_TTL_SECONDS };
}
