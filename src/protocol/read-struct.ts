// Reads a google.protobuf.Struct, which is how a request holds JSON. A Struct maps keys to Values, and a Value
// holds one of null, a number, a string, a bool, a Struct or a list of Values.
import type { Document } from '../util/document.ts';
import { LIMITS } from '../util/limits.ts';
import { type Json, type JsonObject, setField } from '../util/json.ts';
import { MalformedRequest, tooDeep } from './errors.ts';
import { LIST, STRUCT, VALUE } from './fields.ts';
import type { Field, Reader, Span } from './reader.ts';

/** A Struct or a Value that some path has reached. It keeps what was read, so that no read is done twice. */
interface Node {
  readonly span: Span;
  children?: ReadonlyMap<string, Node>;
  json?: Json;
}

const NO_CHILDREN = new Map<string, Node>();

/** Decodes only the value that is asked for, and the keys of the Structs on the way to it. */
export class StructDocument implements Document {
  private readonly root: Node;

  constructor(
    private readonly reader: Reader,
    struct: Span,
  ) {
    this.root = { span: struct };
  }

  get(...path: readonly string[]): Json | undefined {
    const { reader, root } = this;
    try {
      if (path.length === 0) return (root.json ??= readStruct(reader, root.span, 0));
      let node: Node | undefined = root;
      for (const key of path) {
        node.children ??= childrenOf(reader, node === root ? root.span : structIn(reader, node.span));
        node = node.children.get(key);
        if (!node) return undefined;
      }
      return (node.json ??= readValue(reader, node.span, path.length));
    } catch (error) {
      if (error instanceof Error) reader.failure ??= error;
      throw error;
    }
  }
}

function childrenOf(reader: Reader, struct: Span | undefined): ReadonlyMap<string, Node> {
  if (!struct || struct.start === struct.end) return NO_CHILDREN;
  const children = new Map<string, Node>();
  for (let field = reader.next(struct); field; field = reader.next(struct, field)) {
    const { key, value } = reader.entry(only(STRUCT.fields, field));
    children.set(key, { span: value });
  }
  return children;
}

/** The Struct that a Value holds, or `undefined` if it soundly holds something else. */
function structIn(reader: Reader, value: Span): Span | undefined {
  const kind = kindOf(reader, value);
  if (kind?.number === VALUE.struct) return reader.content(kind);
  // This throws if the Value is a Struct whose tag was damaged into another kind's.
  readValue(reader, value, 0);
  return undefined;
}

/** `depth` counts the maps and lists around the one being read. */
function readStruct(reader: Reader, struct: Span, depth: number): JsonObject {
  if (depth >= LIMITS.nestingDepth) throw tooDeep();
  const object = {};
  for (let field = reader.next(struct); field; field = reader.next(struct, field)) {
    const { key, value } = reader.entry(only(STRUCT.fields, field));
    setField(object, key, readValue(reader, value, depth + 1));
  }
  return object;
}

function readList(reader: Reader, list: Span, depth: number): Json[] {
  if (depth >= LIMITS.nestingDepth) throw tooDeep();
  const values: Json[] = [];
  for (let field = reader.next(list); field; field = reader.next(list, field)) {
    values.push(readValue(reader, reader.content(only(LIST.values, field)), depth + 1));
  }
  return values;
}

function readValue(reader: Reader, value: Span, depth: number): Json {
  reader.count(1);
  const kind = kindOf(reader, value);
  switch (kind?.number) {
    case VALUE.string:
      return reader.string(kind);
    case VALUE.struct:
      return readStruct(reader, reader.content(kind), depth);
    case VALUE.list:
      return readList(reader, reader.content(kind), depth);
    case VALUE.number:
      return reader.double(kind);
    case VALUE.bool:
      return reader.integer(kind) !== 0;
    case VALUE.null:
      reader.integer(kind);
      return null;
    // Go also reads a Value that holds nothing as null.
    case undefined:
      return null;
    default:
      throw strayField();
  }
}

/** The one field of a Value, whose number says what kind of value it is. */
function kindOf(reader: Reader, value: Span): Field | undefined {
  const kind = reader.next(value);
  if (kind && kind.end !== value.end) throw strayField();
  return kind;
}

function only(number: number, field: Field): Field {
  if (field.number !== number) throw strayField();
  return field;
}

/** Struct is a well-known type that will gain no fields, so an unknown field in it is damage. */
function strayField(): MalformedRequest {
  return new MalformedRequest('a Struct has a stray field');
}
