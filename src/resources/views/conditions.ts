import { asNumber, asObjects, asText, type Json } from '../../util/json.ts';

/** A Kubernetes condition, on any resource. */
export interface ObservedCondition {
  readonly type: string | undefined;
  /** Undefined for Unknown. */
  readonly status: boolean | undefined;
  readonly reason: string | undefined;
  readonly message: string | undefined;
  readonly observedGeneration: number | undefined;
  readonly lastTransitionTime: string | undefined;
}

export function readConditions(value: Json | undefined): ObservedCondition[] {
  return asObjects(value).map((condition) => ({
    type: asText(condition.type),
    status: condition.status === 'True' ? true : condition.status === 'False' ? false : undefined,
    reason: asText(condition.reason),
    message: asText(condition.message),
    observedGeneration: asNumber(condition.observedGeneration),
    lastTransitionTime: asText(condition.lastTransitionTime),
  }));
}

export function findCondition(
  conditions: readonly ObservedCondition[],
  type: string,
): ObservedCondition | undefined {
  return conditions.find((condition) => condition.type === type);
}

/** Milliseconds since the epoch. */
export function readTime(value: Json | undefined): number | undefined {
  return asNumber(Date.parse(asText(value) ?? ''));
}
