import { LIMITS } from '../util/limits.ts';
import { type Json, type JsonObject, setField } from '../util/json.ts';
import { Cursor } from './cursor.ts';
import { MalformedRequest, tooDeep, tooManyValues } from './errors.ts';
import { LIST, STRUCT, VALUE } from './fields.ts';
import { MapEntry } from './map-entry.ts';
import { EMPTY, hasText, reusedSpan, spanOf, textOf, type Span } from './span.ts';

/** Below this many bytes, remembering a value costs more than decoding it again. */
const WORTH_REMEMBERING = 256;
/** Up to this many entries and bytes of keys, to search a Struct again costs less than to keep an index of it. */
const WORTH_INDEXING = { entries: 32, keyBytes: 1024 };

/** Decodes the google.protobuf.Structs of one request. */
export class StructReader {
  private decoded = 0;
  // By where they start, so that to read one large field many times costs no more than to read it once.
  private readonly remembered = new Map<number, Json>();
  private readonly indexes = new Map<number, ReadonlyMap<string, Span>>();
  // Each is read before the next use of it, however deep the decoding goes.
  private readonly cursor = new Cursor(EMPTY);
  private readonly content = reusedSpan();
  private readonly entry = new MapEntry();

  /** Decodes the value at `path`, and steps over all that is off the path. */
  read(root: Span, path: readonly string[]): Json | undefined {
    let struct: Span | undefined = root;
    let depth = 0;
    for (const key of path) {
      const value: Span | undefined = struct && this.fieldOf(struct, key);
      if (!value) return undefined;
      if (++depth === path.length) return this.once(value, depth);
      struct = this.structIn(value, depth);
    }
    return this.once(root, 0);
  }

  /** `depth` counts the maps and lists around the one being read. */
  struct(struct: Span, depth: number): JsonObject {
    if (depth >= LIMITS.nestingDepth) throw tooDeep();
    const object = {};
    for (const cursor = new Cursor(struct); cursor.next();) {
      const { key, value } = this.entryAt(cursor);
      setField(object, textOf(key), this.value(value, depth + 1));
    }
    return object;
  }

  /** Looks at every entry, so that damage to any is seen. The last of two equal keys wins. */
  private fieldOf(struct: Span, name: string): Span | undefined {
    const index = this.indexes.get(struct.start);
    if (index) return index.get(name);
    let found: Span | undefined;
    let entries = 0;
    let keyBytes = 0;
    for (const cursor = this.cursor.reset(struct); cursor.next();) {
      const { key, value } = this.entryAt(cursor);
      keyBytes += key.end - key.start;
      if (++entries > WORTH_INDEXING.entries || keyBytes > WORTH_INDEXING.keyBytes)
        return this.index(struct).get(name);
      if (hasText(key, name)) found = spanOf(value.bytes, value.start, value.end);
    }
    return found;
  }

  private index(struct: Span): ReadonlyMap<string, Span> {
    const index = new Map<string, Span>();
    for (const cursor = new Cursor(struct); cursor.next();) {
      const { key, value } = this.entryAt(cursor);
      index.set(textOf(key), spanOf(value.bytes, value.start, value.end));
    }
    this.indexes.set(struct.start, index);
    return index;
  }

  private entryAt(cursor: Cursor): MapEntry {
    return this.entry.read(this.contentOf(cursor, STRUCT.fields));
  }

  private contentOf(cursor: Cursor, field: number): Span {
    if (cursor.field !== field) throw strayField();
    return cursor.contentInto(this.content);
  }

  /** At depth 0 is a Struct, and at any other a Value. */
  private once(span: Span, depth: number): Json {
    const large = span.end - span.start >= WORTH_REMEMBERING;
    const known = large ? this.remembered.get(span.start) : undefined;
    const json = known ?? (depth === 0 ? this.struct(span, 0) : this.value(span, depth));
    if (large) this.remembered.set(span.start, json);
    return json;
  }

  private list(list: Span, depth: number): Json[] {
    if (depth >= LIMITS.nestingDepth) throw tooDeep();
    const values: Json[] = [];
    for (const cursor = new Cursor(list); cursor.next();) {
      values.push(this.value(this.contentOf(cursor, LIST.values), depth + 1));
    }
    return values;
  }

  private value(value: Span, depth: number): Json {
    if (++this.decoded > LIMITS.decodedValues) throw tooManyValues();
    const cursor = this.cursor.reset(value);
    // Go reads a Value of no kind as nil, too.
    if (!cursor.next()) return null;
    if (!cursor.atEnd) throw strayField();
    switch (cursor.field) {
      case VALUE.string:
        return textOf(cursor.contentInto(this.content));
      case VALUE.struct:
        return this.struct(cursor.contentInto(this.content), depth);
      case VALUE.list:
        return this.list(cursor.contentInto(this.content), depth);
      case VALUE.number:
        return cursor.double();
      case VALUE.bool:
        return cursor.integer() !== 0;
      case VALUE.null:
        cursor.integer();
        return null;
      default:
        throw strayField();
    }
  }

  /** The Struct that a Value holds, if that is its kind. */
  private structIn(value: Span, depth: number): Span | undefined {
    const cursor = this.cursor.reset(value);
    if (cursor.next() && cursor.field === VALUE.struct && cursor.atEnd) return cursor.content();
    // Throws if this is a damaged Struct, and not a sound value of another kind.
    this.value(value, depth);
    return undefined;
  }
}

export function readStruct(struct: Span, depth = 0): JsonObject {
  return new StructReader().struct(struct, depth);
}

/** Struct is a well-known type and gains no fields, so an unknown one is damage. */
function strayField(): MalformedRequest {
  return new MalformedRequest('a Struct has a stray field');
}
