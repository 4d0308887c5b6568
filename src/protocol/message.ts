import type { Document } from '../util/document.ts';
import { MalformedRequest } from './errors.ts';
import { StructDocument } from './read-struct.ts';
import { EMPTY, type Field, type Reader, type Span } from './reader.ts';

/** A message of run_function.proto, such as a State. Its fields are located, and read only when asked for. */
export class Message {
  private readonly fields: Field[] = [];

  constructor(
    private readonly reader: Reader,
    span: Span = EMPTY,
  ) {
    for (let field = reader.next(span); field; field = reader.next(span, field)) {
      // A field is often a resource, which takes the memory of several values.
      reader.count(4);
      this.fields.push(field);
    }
  }

  string(number: number): string {
    const field = this.single(number);
    return field ? this.reader.string(field) : '';
  }

  integer(number: number): number {
    const field = this.all(number).at(-1);
    return field ? this.reader.integer(field) : 0;
  }

  /** An absent message reads as an empty one. */
  message(number: number): Message {
    return new Message(this.reader, this.single(number));
  }

  /** A google.protobuf.Struct. An absent one reads as an empty one. */
  document(number: number): Document {
    return new StructDocument(this.reader, this.single(number) ?? EMPTY);
  }

  /** A repeated field of messages. */
  list<T>(number: number, read: (item: Message) => T): T[] {
    return this.all(number).map((field) => read(new Message(this.reader, this.reader.content(field))));
  }

  /** A map from strings to messages. */
  map<T>(number: number, read: (value: Message) => T): Map<string, T> {
    const map = new Map<string, T>();
    for (const field of this.all(number)) {
      const { key, value } = this.reader.entry(field);
      map.set(key, read(new Message(this.reader, value)));
    }
    return map;
  }

  /** The content of a field that holds a message, still encoded. */
  bytes(number: number): Uint8Array | undefined {
    const span = this.single(number);
    return span && this.reader.bytes(span);
  }

  /** Every field but these, whether we know it or not, with its tag and exactly as it came. */
  *fieldsExcept(...numbers: readonly number[]): Iterable<Uint8Array> {
    for (const { number, tagStart, end } of this.fields) {
      if (!numbers.includes(number)) yield this.reader.bytes({ start: tagStart, end });
    }
  }

  private all(number: number): Field[] {
    return this.fields.filter((field) => field.number === number);
  }

  private single(number: number): Field | undefined {
    const [field, second] = this.all(number);
    if (second) throw new MalformedRequest('a singular field is repeated');
    return field && this.reader.content(field);
  }
}
