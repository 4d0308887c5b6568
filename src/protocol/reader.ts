// Reads the fields of one request with protobuf-es's BinaryReader, and counts them against the limits.
//
// It is stricter than protobuf. Where protobuf would skip or merge something that no encoder writes, this
// throws. Such bytes are damage, and damage that was read as "absent" could delete a resource.
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { LIMITS } from '../util/limits.ts';
import { MalformedRequest, tooManyValues } from './errors.ts';
import { MAP_ENTRY } from './fields.ts';

/** A range of the request's bytes. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** One field of a message. Its span is its content, which comes after its tag and any length. */
export interface Field extends Span {
  readonly number: number;
  readonly type: WireType;
  readonly tagStart: number;
  readonly tagEnd: number;
}

export const EMPTY: Span = { start: 0, end: 0 };

/** A long string counts as one more decoded value for each this many bytes. */
const BYTES_PER_VALUE = 64;

export class Reader {
  /** The first error that a step's read of a document threw. It is kept in case the step catches it. */
  failure: Error | undefined;
  private readonly wire: BinaryReader;
  private valuesLeft: number;

  constructor(private readonly request: Uint8Array) {
    this.wire = new BinaryReader(request);
    // Whoever raises --max-recv-message-size also needs the larger requests to be read.
    this.valuesLeft = LIMITS.decodedValues * Math.max(1, request.length / LIMITS.requestBytes);
  }

  count(values: number): void {
    this.valuesLeft -= values;
    if (this.valuesLeft < 0) throw tooManyValues();
  }

  /** The field of `message` that follows `previous`, or its first field. Its content is not read. */
  next(message: Span, previous?: Field): Field | undefined {
    const position = previous ? previous.end : message.start;
    if (position === message.end) return undefined;
    const field = this.fieldAt(position);
    if (!field || field.end > message.end) throw new MalformedRequest('a field is broken or cut short');
    return field;
  }

  /** The key and the value of a map entry. Either may be left out if it is empty. */
  entry(field: Field): { key: string; value: Span } {
    this.count(1);
    let key: string | undefined;
    let value: Span | undefined;
    for (let part = this.next(this.content(field)); part; part = this.next(field, part)) {
      if (part.number === MAP_ENTRY.key && key === undefined) key = this.string(part);
      else if (part.number === MAP_ENTRY.value && !value) value = this.content(part);
      else throw new MalformedRequest('a map entry has a stray field');
    }
    return { key: key ?? '', value: value ?? EMPTY };
  }

  /** Checks that the field has content, as a message or a string does. */
  content(field: Field): Field {
    this.seek(field, WireType.LengthDelimited);
    return field;
  }

  string(field: Field): string {
    this.count(Math.floor((field.end - field.start) / BYTES_PER_VALUE));
    const wire = this.seek(field, WireType.LengthDelimited);
    try {
      return wire.string(true);
    } catch {
      throw new MalformedRequest('a string is not UTF-8');
    }
  }

  integer(field: Field): number {
    return this.seek(field, WireType.Varint).uint32();
  }

  double(field: Field): number {
    return this.seek(field, WireType.Bit64).double();
  }

  bytes({ start, end }: Span): Uint8Array {
    return this.request.subarray(start, end);
  }

  private seek(field: Field, type: WireType): BinaryReader {
    if (field.type !== type) throw new MalformedRequest('a field has the wrong wire type');
    this.wire.pos = field.tagEnd;
    return this.wire;
  }

  private fieldAt(tagStart: number): Field | undefined {
    const { wire } = this;
    try {
      wire.pos = tagStart;
      const [number, type] = wire.tag();
      const tagEnd = wire.pos;
      let length = 0;
      if (type === WireType.LengthDelimited) length = wire.uint32();
      else if (type === WireType.Varint) wire.uint32();
      else if (type === WireType.Bit64) length = 8;
      else if (type === WireType.Bit32) length = 4;
      else return undefined;
      if (type === WireType.LengthDelimited && wire.pos - tagEnd > 4) {
        // `uint32` drops the high bits of a long number, which could make an absurd length look plausible.
        wire.pos = tagEnd;
        length = Number(wire.uint64());
      }
      return { number, type, tagStart, tagEnd, start: wire.pos, end: wire.pos + length };
    } catch {
      return undefined;
    }
  }
}
