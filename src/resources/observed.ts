// Typed views of observed resources. Whatever the state holds, they return a value and never throw.
import type { Lookup } from '../function/lookup.ts';
import type { Requirement } from '../function/plan.ts';
import type { Document } from '../util/document.ts';
import { asNumber, asObjects, asText, type Json } from '../util/json.ts';
import { type Health, healthOf } from './health.ts';
import { ResourceView } from './views/resource.ts';

export interface ObservedCondition {
  readonly type: string | undefined;
  /** Undefined for Unknown. */
  readonly status: boolean | undefined;
  readonly reason: string | undefined;
  readonly message: string | undefined;
  readonly observedGeneration: number | undefined;
  /** lastTransitionTime, in milliseconds. */
  readonly since: number | undefined;
}

export function readConditions(value: Json | undefined): ObservedCondition[] {
  return asObjects(value).map((condition) => ({
    type: asText(condition.type),
    status: condition.status === 'True' ? true : condition.status === 'False' ? false : undefined,
    reason: asText(condition.reason),
    message: asText(condition.message),
    observedGeneration: asNumber(condition.observedGeneration),
    since: readTime(condition.lastTransitionTime),
  }));
}

export function conditionsOf(resource: Document | undefined): ObservedCondition[] {
  return readConditions(resource?.get('status', 'conditions'));
}

export function findCondition(
  conditions: readonly ObservedCondition[],
  type: string,
): ObservedCondition | undefined {
  return conditions.find((condition) => condition.type === type);
}

export function conditionOf(resource: Document | undefined, type: string): ObservedCondition | undefined {
  return findCondition(conditionsOf(resource), type);
}

/** A condition that names no generation is taken to be about the current one. */
export function isCurrent(condition: ObservedCondition, generation: number | undefined): boolean {
  return (
    condition.observedGeneration === undefined ||
    generation === undefined ||
    condition.observedGeneration === generation
  );
}

export function readTime(value: Json | undefined): number | undefined {
  return asNumber(Date.parse(asText(value) ?? ''));
}

export function nameOf(resource: Document | undefined): string | undefined {
  return asText(resource?.get('metadata', 'name'));
}

export function namespaceOf(resource: Document | undefined): string | undefined {
  return asText(resource?.get('metadata', 'namespace'));
}

export function generationOf(resource: Document | undefined): number | undefined {
  return asNumber(resource?.get('metadata', 'generation'));
}

export function annotationOf(resource: Document | undefined, key: string): string | undefined {
  return asText(resource?.get('metadata', 'annotations', key));
}

export function isTerminating(resource: Document): boolean {
  return asText(resource.get('metadata', 'deletionTimestamp')) !== undefined;
}

export function docHealth(document: Document | undefined): Health {
  return healthOf(document && new ResourceView(document));
}
export function asLookups(requirements: ReadonlyMap<string, Requirement>): Lookup[] {
  return [...requirements].map(([name, requirement]) => ({ name, requirement }));
}
