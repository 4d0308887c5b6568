import { LIMITS } from '../util/limits.ts';
import { isList, type Json, type JsonObject } from '../util/json.ts';
import { tooDeep } from './errors.ts';
import { LIST, MAP_ENTRY, STRUCT, VALUE } from './fields.ts';
import { spanOf, type Span } from './span.ts';
import type { Writer } from './writer.ts';

/** Below this many bytes, remembering an encoding costs more than repeating it. */
const WORTH_REMEMBERING = 1024;

/**
 * Large manifests are parsed once, deeply frozen and shared between calls, so their bytes can be shared too.
 * `depth` is how far down the object is known to stay within the nesting limit.
 */
const remembered = new WeakMap<JsonObject, { readonly encoded: Span; readonly depth: number }>();

/** Writes the content of a google.protobuf.Struct. */
export function writeStruct(writer: Writer, object: JsonObject): void {
  writeObject(writer, object, 0, false);
}

/** Only the outermost frozen object is remembered, or each level of a manifest would keep its own copy. */
function writeObject(writer: Writer, object: JsonObject, depth: number, inFrozen: boolean): void {
  if (inFrozen || !Object.isFrozen(object)) {
    writeFields(writer, object, depth, inFrozen);
    return;
  }
  const known = remembered.get(object);
  if (known && depth <= known.depth) {
    writer.raw(known.encoded);
    return;
  }
  const mark = writer.size;
  writeFields(writer, object, depth, true);
  if (writer.size - mark >= WORTH_REMEMBERING) {
    remembered.set(object, { encoded: spanOf(writer.copy(mark)), depth });
  }
}

function writeFields(writer: Writer, object: JsonObject, depth: number, inFrozen: boolean): void {
  if (depth >= LIMITS.nestingDepth) throw tooDeep();
  for (const key of Object.keys(object).reverse()) {
    const value = object[key];
    if (value === undefined) continue;
    const mark = writer.size;
    writeValue(writer, value, depth + 1, inFrozen);
    writer.wrap(MAP_ENTRY.value, mark);
    writer.text(MAP_ENTRY.key, key);
    writer.wrap(STRUCT.fields, mark);
  }
}

function writeList(writer: Writer, list: readonly Json[], depth: number, inFrozen: boolean): void {
  if (depth >= LIMITS.nestingDepth) throw tooDeep();
  for (let index = list.length - 1; index >= 0; index--) {
    const mark = writer.size;
    writeValue(writer, list[index] ?? null, depth + 1, inFrozen);
    writer.wrap(LIST.values, mark);
  }
}

function writeValue(writer: Writer, value: Json, depth: number, inFrozen: boolean): void {
  const mark = writer.size;
  if (typeof value === 'string') writer.text(VALUE.string, value);
  else if (typeof value === 'number') writer.double(VALUE.number, value);
  else if (typeof value === 'boolean') writer.integer(VALUE.bool, Number(value));
  else if (value === null) writer.integer(VALUE.null, 0);
  else if (isList(value)) {
    writeList(writer, value, depth, inFrozen);
    writer.wrap(VALUE.list, mark);
  } else {
    writeObject(writer, value, depth, inFrozen);
    writer.wrap(VALUE.struct, mark);
  }
}
