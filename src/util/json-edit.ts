import { asObject, dig, fieldOf, isObject, type Json, type JsonObject, setField } from './json.ts';

// Nothing here changes its arguments. Object.fromEntries makes `__proto__` an ordinary field.

/** Sets the field at `path`. `undefined` removes it, and any parent that the removal leaves empty. */
export function withField(object: JsonObject, path: readonly string[], value: Json | undefined): JsonObject {
  const [key, ...rest] = path;
  if (key === undefined || (value === undefined && dig(object, path) === undefined)) return object;
  const child = rest.length === 0 ? value : withField(asObject(dig(object, [key])), rest, value);
  const emptied = value === undefined && Object.keys(asObject(child)).length === 0;
  return emptied ? without(object, key) : { ...object, [key]: child };
}

export function without(object: JsonObject, ...keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** Later layers win. Maps merge, lists replace, and null is a value: Helm reads it as "unset this". */
export function merge(...layers: readonly (JsonObject | undefined)[]): JsonObject {
  return layers.reduce<JsonObject>((base, layer) => (layer ? overlay(base, layer, false) : base), {});
}

/** A JSON merge patch (RFC 7386), where null removes a field. */
export function mergePatch(target: JsonObject, patch: JsonObject): JsonObject {
  return overlay(target, patch, true);
}

function overlay(base: JsonObject, layer: JsonObject, nullRemoves: boolean): JsonObject {
  const fields = { ...base };
  for (const key of Object.keys(layer)) {
    const value = layer[key];
    if (value === undefined) continue;
    const below = fieldOf(base, key);
    if (value === null && nullRemoves) Reflect.deleteProperty(fields, key);
    else if (isObject(value) && (nullRemoves || isObject(below))) {
      setField(fields, key, overlay(asObject(below), value, nullRemoves));
    } else setField(fields, key, value);
  }
  return fields;
}
