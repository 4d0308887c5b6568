// Reads one request with protobuf-es's BinaryReader, and counts what is read against the limits.
//
// It is stricter than protobuf. Where protobuf would skip or merge something that no encoder writes, this
// throws. Such bytes are damage, and damage that was read as "absent" could delete a resource.
import { BinaryReader } from '@bufbuild/protobuf/wire';
import { LIMITS } from '../util/limits.ts';
import { MalformedRequest, strayField, tooManyValues } from './errors.ts';
import { MAP_ENTRY, tagOf } from './fields.ts';

/** A long string counts as one more decoded value for each this many bytes. */
const BYTES_PER_VALUE = 64;

/** Each method reads at `wire.pos`, and moves it on. `end` is where the enclosing message ends. */
export class Reader {
  readonly wire: BinaryReader;
  /** The first error that a step's read of a document threw. It is kept in case the step catches it. */
  failure: Error | undefined;
  private valuesLeft: number;

  constructor(readonly request: Uint8Array) {
    this.wire = new BinaryReader(request);
    // Whoever raises --max-recv-message-size also needs the larger requests to be read.
    this.valuesLeft = LIMITS.decodedValues * Math.max(1, request.length / LIMITS.requestBytes);
  }

  count(values: number): void {
    this.valuesLeft -= values;
    if (this.valuesLeft < 0) throw tooManyValues();
  }

  /** Reads a tag, a length or an integer. */
  varint(): number {
    const start = this.wire.pos;
    try {
      const value = this.wire.uint32();
      if (this.wire.pos - start <= 4) return value;
      // `uint32` drops the high bits of a long number, which could make an absurd length look plausible.
      this.wire.pos = start;
      return Number(this.wire.uint64());
    } catch {
      throw new MalformedRequest('a number is cut short or too long');
    }
  }

  /** Checks that so many more bytes lie within the message, and returns where they end. */
  endOf(length: number, end: number): number {
    if (this.wire.pos + length > end) throw new MalformedRequest('a field is cut short');
    return this.wire.pos + length;
  }

  /** Whether the next field has this number and holds a string or a message. The position stays. */
  isAt(number: number, end: number): boolean {
    return this.wire.pos < end && this.request[this.wire.pos] === tagOf(number);
  }

  /** Moves to the content of the next field, which must have this number. Returns where the content ends. */
  enter(number: number, end: number): number {
    if (this.varint() !== tagOf(number)) throw strayField();
    return this.endOf(this.varint(), end);
  }

  /** Reads the key of a map entry, and moves to the content of its value. Either is left out if it is empty. */
  key(end: number): string {
    const hasKey = this.isAt(MAP_ENTRY.key, end);
    if (hasKey) this.wire.pos++;
    const key = hasKey ? this.string(end) : '';
    if (this.wire.pos < end && this.enter(MAP_ENTRY.value, end) !== end) throw strayField();
    return key;
  }

  /** Reads a length and the string after it. */
  string(end: number): string {
    const start = this.wire.pos;
    this.count(Math.floor((this.endOf(this.varint(), end) - start) / BYTES_PER_VALUE));
    this.wire.pos = start;
    try {
      return this.wire.string(true);
    } catch {
      throw new MalformedRequest('a string is not UTF-8');
    }
  }
}
