import { WireType } from '@bufbuild/protobuf/wire';
import type { Document } from '../util/document.ts';
import { RESOURCE_VALUES } from '../util/limits.ts';
import { MalformedRequest } from './errors.ts';
import { StructDocument } from './read-struct.ts';
import type { Reader } from './reader.ts';

/** Where a field lies in the request. After its tag comes its value, which may begin with a length. */
interface Field {
  readonly number: number;
  readonly type: WireType;
  readonly tagStart: number;
  readonly valueStart: number;
  readonly end: number;
}

/** A message of run_function.proto, such as a State. Its fields are located, and read only when asked for. */
export class Message {
  private readonly fields: Field[] = [];

  /** The message lies between the reader's position and `end`. */
  constructor(
    private readonly reader: Reader,
    end: number,
  ) {
    while (reader.wire.pos < end) this.fields.push(skipField(reader, end));
  }

  string(number: number): string {
    const field = this.single(number);
    return field ? this.seek(field, WireType.LengthDelimited).string(field.end) : '';
  }

  integer(number: number): number {
    const field = this.all(number).at(-1);
    return field ? this.seek(field, WireType.Varint).varint() : 0;
  }

  message(number: number): Message {
    return new Message(this.reader, this.enter(this.single(number)));
  }

  /** A google.protobuf.Struct. */
  document(number: number): Document {
    const end = this.enter(this.single(number));
    return new StructDocument(this.reader, { start: this.reader.wire.pos, end });
  }

  /** A repeated field of messages. */
  list<T>(number: number, read: (item: Message) => T): T[] {
    return this.all(number).map((field) => read(new Message(this.reader, this.enter(field))));
  }

  /** A map from strings to messages. */
  map<T>(number: number, read: (value: Message) => T): Map<string, T> {
    const map = new Map<string, T>();
    for (const field of this.all(number)) {
      this.reader.count(RESOURCE_VALUES);
      const key = this.reader.key(this.enter(field));
      map.set(key, read(new Message(this.reader, field.end)));
    }
    return map;
  }

  /** The content of a field that holds a message, still encoded. */
  bytes(number: number): Uint8Array | undefined {
    const field = this.single(number);
    return field && this.seek(field, WireType.LengthDelimited).wire.bytes();
  }

  /** Every field but these, whether we know it or not, with its tag and exactly as it came. */
  *fieldsExcept(...numbers: readonly number[]): Iterable<Uint8Array> {
    for (const { number, tagStart, end } of this.fields) {
      if (!numbers.includes(number)) yield this.reader.request.subarray(tagStart, end);
    }
  }

  private all(number: number): Field[] {
    return this.fields.filter((field) => field.number === number);
  }

  private single(number: number): Field | undefined {
    const [field, second] = this.all(number);
    if (second) throw new MalformedRequest('a singular field is repeated');
    return field;
  }

  /** Moves the reader to a field's content, and returns its end. An absent field reads as an empty one. */
  private enter(field: Field | undefined): number {
    if (field) this.seek(field, WireType.LengthDelimited).varint();
    return field?.end ?? this.reader.wire.pos;
  }

  private seek(field: Field, type: WireType): Reader {
    if (field.type !== type) throw new MalformedRequest('a field has the wrong wire type');
    this.reader.wire.pos = field.valueStart;
    return this.reader;
  }
}

function skipField(reader: Reader, end: number): Field {
  // A field is often a resource, which takes the memory of several values.
  reader.count(4);
  const tagStart = reader.wire.pos;
  const tag = reader.varint();
  if (tag < 8 || tag >= 2 ** 32) throw new MalformedRequest('a field number is out of range');
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- Other values are refused below.
  const type: WireType = tag & 7;
  const valueStart = reader.wire.pos;
  let length = 0;
  if (type === WireType.LengthDelimited) length = reader.varint();
  else if (type === WireType.Varint) reader.varint();
  else if (type === WireType.Bit64) length = 8;
  else if (type === WireType.Bit32) length = 4;
  else throw new MalformedRequest('a field has an unknown wire type');
  reader.wire.pos = reader.endOf(length, end);
  return { number: tag >>> 3, type, tagStart, valueStart, end: reader.wire.pos };
}
