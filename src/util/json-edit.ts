import { asObject, dig, fieldOf, isObject, type Json, type JsonObject, setField } from './json.ts';

// Nothing here changes its arguments. `__proto__` is an ordinary field.

/** Sets the field at `path`. `undefined` removes it, and any parent that the removal leaves empty. */
export function withField(object: JsonObject, path: readonly string[], value: Json | undefined): JsonObject {
  const [key, ...rest] = path;
  if (key === undefined || (value === undefined && dig(object, path) === undefined)) return object;
  const child = rest.length === 0 ? value : withField(asObject(dig(object, [key])), rest, value);
  const emptied = value === undefined && Object.keys(asObject(child)).length === 0;
  if (emptied) return without(object, key);
  const copy = copyOf(object);
  setField(copy, key, child);
  return copy;
}

/** Sets each field in turn, as `withField` would, but copies no map twice. */
export function withFields(
  object: JsonObject,
  fields: readonly (readonly [path: readonly string[], value: Json])[],
): JsonObject {
  const copies = new Copies();
  const result = copies.of(object);
  for (const [path, value] of fields) {
    const parent = path.slice(0, -1).reduce((map, key) => copies.within(map, key), result);
    const key = path.at(-1);
    if (key !== undefined) setField(parent, key, value);
  }
  return result;
}

export function without(object: JsonObject, ...keys: readonly string[]): JsonObject {
  if (!keys.some((key) => Object.hasOwn(object, key))) return object;
  const copy: Draft = { ...object };
  for (const key of keys) Reflect.deleteProperty(copy, key);
  return copy;
}

/** Later layers win. Maps merge, lists replace, and null is a value: Helm reads it as "unset this". */
export function merge(...layers: readonly (JsonObject | undefined)[]): JsonObject {
  const copies = new Copies();
  const result = copies.of({});
  for (const layer of layers) if (layer) overlay(result, layer, copies, false);
  return result;
}

/** A JSON merge patch (RFC 7386), where null removes a field. */
export function mergePatch(target: JsonObject, patch: JsonObject): JsonObject {
  const copies = new Copies();
  const result = copies.of(target);
  overlay(result, patch, copies, true);
  return result;
}

function overlay(draft: Draft, layer: JsonObject, copies: Copies, nullRemoves: boolean): void {
  for (const key in layer) {
    const value = layer[key];
    if (value === undefined) continue;
    if (value === null && nullRemoves) Reflect.deleteProperty(draft, key);
    else if (isObject(value) && (nullRemoves || isObject(fieldOf(draft, key))))
      overlay(copies.within(draft, key), value, copies, nullRemoves);
    else setField(draft, key, value);
  }
}

type Draft = Record<string, Json | undefined>;

/** Node 20 is very slow to add a field to a copy that `{ ...map }` has made. */
function copyOf(map: JsonObject): Draft {
  const copy = {};
  for (const key in map) setField(copy, key, map[key]);
  return copy;
}

/** The maps that one edit has made. Nothing else holds them yet, so the edit may change them in place. */
class Copies {
  readonly #made = new Set<JsonObject>();

  of(map: JsonObject): Draft {
    if (this.#made.has(map)) return map;
    const copy = copyOf(map);
    this.#made.add(copy);
    return copy;
  }

  /** The map under `key`, ready to be changed. It replaces a value that is not a map. */
  within(parent: Draft, key: string): Draft {
    const child = this.of(asObject(fieldOf(parent, key)));
    setField(parent, key, child);
    return child;
  }
}
