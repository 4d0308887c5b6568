import { Duration, UnsignedInt } from '@marcbachmann/cel-js/evaluator';
import { dig, isList, isObject, type Json } from '../util/json.ts';

/** The values that cel-js computes with: a bigint is an int, and a number is a double. */
export type Scalar = null | boolean | bigint | number | string | Uint8Array | UnsignedInt | Date | Duration;

// Lists and maps are views, so a query pays only for the part of the object that it reads.

export interface List {
  readonly kind: 'list';
  readonly size: number;
  at(index: number): Value;
}

export interface Dict {
  readonly kind: 'map';
  keys(): readonly Value[];
  get(key: Value): Value | undefined;
}

export interface TypeName {
  readonly kind: 'type';
  readonly name: string;
}

export type Value = Scalar | List | Dict | TypeName;

/** An error in CEL is a value, which `&&`, `||`, `all` and `exists` can outvote. */
export class Fault {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

export type Outcome = Value | Fault;

export function isScalar(value: Value): value is Scalar {
  return typeof value !== 'object' || value === null || !('kind' in value);
}

export function isKind<K extends 'list' | 'map' | 'type'>(
  value: Value,
  kind: K,
): value is Extract<Value, { kind: K }> {
  return !isScalar(value) && value.kind === kind;
}

export function typeOf(value: Value): string {
  if (!isScalar(value)) return value.kind;
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'number') return 'double';
  if (value === null) return 'null';
  if (value instanceof UnsignedInt) return 'uint';
  if (value instanceof Duration) return 'duration';
  return value instanceof Date ? 'timestamp' : 'bytes';
}

/** A number of any of the three types, in a form that compares with the others. */
export function numeric(value: Value): bigint | number | undefined {
  if (value instanceof UnsignedInt) return value.value;
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : value;
  return typeof value === 'bigint' ? value : undefined;
}

export function listOf(items: readonly Value[]): List {
  return { kind: 'list', size: items.length, at: (index) => items[index] ?? null };
}

export function dictOf(entries: readonly (readonly [Value, Value])[]): Dict {
  const byKey = new Map(entries.map((entry) => [numeric(entry[0]) ?? entry[0], entry]));
  return {
    kind: 'map',
    keys: () => Array.from(byKey.values(), ([key]) => key),
    get: (key) => byKey.get(numeric(key) ?? key)?.[1],
  };
}

export function fromJson(json: Json): Value {
  // The provider decodes a whole number as an int64.
  if (typeof json === 'number')
    return Number.isInteger(json) && Math.abs(json) < 2 ** 63 ? BigInt(json) : json;
  if (isList(json)) return { kind: 'list', size: json.length, at: (index) => fromJson(json[index] ?? null) };
  if (!isObject(json)) return json;
  return {
    kind: 'map',
    keys: () => Object.keys(json).filter((key) => json[key] !== undefined),
    get(key) {
      const field = typeof key === 'string' ? dig(json, [key]) : undefined;
      return field === undefined ? undefined : fromJson(field);
    },
  };
}
