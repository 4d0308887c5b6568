import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

export const KEY_ANNOTATION = 'crossplane.io/composition-resource-name';

export const idOf = ({ apiVersion, kind, metadata }: any) =>
  [apiVersion, kind, metadata.namespace ?? '', metadata.name].join(' ');

export const keyOf = (object: any): string | undefined => object.metadata.annotations?.[KEY_ANNOTATION];

export const conditionOf = (object: any, type: string) =>
  object?.status?.conditions?.find((each: any) => each.type === type);

export const clone = <T>(value: T): T => JSON.parse(JSON.stringify(value));

export const timestamp = (now: number) => new Date(now).toISOString().replace(/\.\d+Z$/, 'Z');

/** Sets conditions as Crossplane does: any change resets the time, and none is ever removed. */
export function withConditions(before: any[] = [], changes: any[], now: number): any[] {
  const merged = new Map(before.map((condition) => [condition.type, condition]));
  for (const change of changes) {
    const old = merged.get(change.type);
    const same = ['status', 'reason', 'message'].every((field) => old?.[field] === change[field]);
    merged.set(change.type, {
      ...change,
      lastTransitionTime: same ? old.lastTransitionTime : timestamp(now),
    });
  }
  return [...merged.values()];
}

const inputs = new Map<string, any>();

/** The Input of a Composition as shipped. */
export function shippedInput(name: string): any {
  const file = new URL(`../../package/configuration/compositions/${name}.yaml`, import.meta.url);
  if (!inputs.has(name)) inputs.set(name, parse(readFileSync(file, 'utf8')).spec.pipeline[0].input);
  return clone(inputs.get(name));
}
