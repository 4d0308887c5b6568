// A provider reconciles a resource as soon as its annotations change, instead of at its next poll. So the wake annotation
// holds the facts whose change the provider should act on. While those stay the same, nothing is written.
import { ANNOTATION } from '../function/names.ts';
import type { JsonObject } from '../util/json.ts';
import { annotated } from './metadata.ts';

export type WakeFacts = Readonly<Record<string, string | number | boolean | undefined>>;

/** The annotation's value, such as `address=none passes=false`. */
export function wakeOf(facts: WakeFacts): string {
  return Object.entries(facts)
    .map(([name, value = 'none']) => `${name}=${String(value)}`)
    .join(' ');
}

export function withWake(resource: JsonObject, wake: string | undefined): JsonObject {
  return annotated(resource, { [ANNOTATION.wake]: wake });
}
