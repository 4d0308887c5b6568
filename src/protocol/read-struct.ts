// Reads a google.protobuf.Struct, which is how a request holds JSON. A Struct maps keys to Values, and a Value
// has one field: null, a number, a string, a bool, a Struct or a list of Values.
import { WireType } from '@bufbuild/protobuf/wire';
import type { Document } from '../util/document.ts';
import { type Json, type JsonObject, setField } from '../util/json.ts';
import { KEY_VALUES, LIMITS } from '../util/limits.ts';
import { strayField, tooDeep } from './errors.ts';
import { LIST, STRUCT, tagOf, VALUE } from './fields.ts';
import type { Reader } from './reader.ts';

/** A Struct or a Value that some path has reached. It keeps what was read, so that no read is done twice. */
interface Node {
  readonly start: number;
  readonly end: number;
  children?: ReadonlyMap<string, Node>;
  json?: Json;
}

/** Decodes only the value that is asked for, and the keys of the Structs on the way to it. */
export class StructDocument implements Document {
  constructor(
    private readonly reader: Reader,
    private readonly root: Node,
  ) {}

  get(...path: readonly string[]): Json | undefined {
    const read = path.length === 0 ? readStruct : readValue;
    return this.at(path, (node) => (node.json ??= read(this.reader, node.end, path.length)));
  }

  bytesAt(...path: readonly string[]): number {
    return this.at(path, ({ start, end }) => end - start) ?? 0;
  }

  private at<T>(path: readonly string[], use: (node: Node) => T): T | undefined {
    const { reader, root } = this;
    try {
      let node: Node | undefined = root;
      for (const key of path) {
        reader.wire.pos = node.start;
        node.children ??= childrenOf(reader, node.end, node === root);
        node = node.children.get(key);
        if (!node) return undefined;
      }
      reader.wire.pos = node.start;
      return use(node);
    } catch (error) {
      if (error instanceof Error) reader.failure ??= error;
      throw error;
    }
  }
}

/** Locates the Values of a Struct, or of the Struct that a Value holds. A Value of another kind has none. */
function childrenOf(reader: Reader, end: number, isStruct: boolean): ReadonlyMap<string, Node> {
  const children = new Map<string, Node>();
  if (!isStruct) {
    // Another kind is read in full, which reveals a Struct whose tag was damaged.
    if (!reader.isAt(VALUE.struct, end)) readValue(reader, end, 0);
    else if (reader.enter(VALUE.struct, end) !== end) throw strayField();
  }
  while (reader.wire.pos < end) {
    reader.count(1);
    const entryEnd = reader.enter(STRUCT.fields, end);
    children.set(reader.key(entryEnd), { start: reader.wire.pos, end: entryEnd });
    reader.wire.pos = entryEnd;
  }
  return children;
}

/** `depth` counts the maps and lists around the one being read. */
function readStruct(reader: Reader, end: number, depth: number): JsonObject {
  if (depth >= LIMITS.nestingDepth) throw tooDeep();
  const object = {};
  while (reader.wire.pos < end) {
    reader.count(KEY_VALUES);
    const entryEnd = reader.enter(STRUCT.fields, end);
    setField(object, reader.key(entryEnd), readValue(reader, entryEnd, depth + 1));
  }
  return object;
}

function readList(reader: Reader, end: number, depth: number): Json[] {
  if (depth >= LIMITS.nestingDepth) throw tooDeep();
  const values: Json[] = [];
  while (reader.wire.pos < end) values.push(readValue(reader, reader.enter(LIST.values, end), depth + 1));
  return values;
}

function readValue(reader: Reader, end: number, depth: number): Json {
  reader.count(1);
  // Go also reads a Value that has no field as null.
  const value = reader.wire.pos === end ? null : readKind(reader, end, depth);
  if (reader.wire.pos !== end) throw strayField();
  return value;
}

function readKind(reader: Reader, end: number, depth: number): Json {
  switch (reader.varint()) {
    case tagOf(VALUE.string):
      return reader.string(end);
    case tagOf(VALUE.struct):
      return readStruct(reader, reader.endOf(reader.varint(), end), depth);
    case tagOf(VALUE.list):
      return readList(reader, reader.endOf(reader.varint(), end), depth);
    case tagOf(VALUE.number, WireType.Bit64):
      reader.endOf(8, end);
      return reader.wire.double();
    case tagOf(VALUE.bool, WireType.Varint):
      return reader.varint() !== 0;
    case tagOf(VALUE.null, WireType.Varint):
      reader.varint();
      return null;
    default:
      throw strayField();
  }
}
