import { LIMITS } from '../util/limits.ts';
import { tooLarge } from './errors.ts';
import { WIRE } from './fields.ts';
import type { Span } from './span.ts';

/** Up to here, a loop beats the call into Node's UTF-8 encoder. */
const SHORT_TEXT = 48;

// Shared by all calls, which is safe as encoding never yields. Only pages that get written take up memory.
const scratch = Buffer.allocUnsafeSlow(LIMITS.responseBytes);

/** The bytes that `write` produces. Throws LimitExceeded as soon as they outgrow a response. */
export function encode(write: (writer: Writer) => void): Buffer {
  const writer = new Writer();
  write(writer);
  return writer.copy(0);
}

/**
 * Writes protobuf from back to front: each call goes before all that is written so far. A message's length
 * is then known by the time its header is due, so nothing is measured twice or moved.
 */
class Writer {
  private position = scratch.length;

  /** Bytes written so far. Taken before writing a message's content, it is the mark for `wrap`. */
  get size(): number {
    return scratch.length - this.position;
  }

  /** Makes all that was written since `mark` the content of a field. */
  wrap(field: number, mark: number): void {
    this.varint(this.size - mark);
    this.tag(field, WIRE.delimited);
  }

  /** A copy of all that was written since `mark`. */
  copy(mark: number): Buffer {
    return Buffer.from(scratch.subarray(this.position, scratch.length - mark));
  }

  raw({ bytes, start, end }: Span): void {
    bytes.copy(scratch, this.reserve(end - start), start, end);
  }

  integer(field: number, value: number): void {
    this.varint(value);
    this.tag(field, WIRE.varint);
  }

  double(field: number, value: number): void {
    scratch.writeDoubleLE(value, this.reserve(8));
    this.tag(field, WIRE.fixed64);
  }

  text(field: number, value: string): void {
    const mark = this.size;
    if (value.length > SHORT_TEXT || !this.ascii(value)) {
      const length = Buffer.byteLength(value);
      scratch.write(value, this.reserve(length), length);
    }
    this.wrap(field, mark);
  }

  /** Writes `value` and returns true, if it is all ASCII. */
  private ascii(value: string): boolean {
    const start = this.reserve(value.length);
    for (let index = 0; index < value.length; index++) {
      const code = value.charCodeAt(index);
      if (code > 0x7f) {
        this.position += value.length;
        return false;
      }
      scratch[start + index] = code;
    }
    return true;
  }

  private tag(field: number, wireType: number): void {
    this.varint((field << 3) | wireType);
  }

  private varint(value: number): void {
    let at = this.reserve(value < 0x80 ? 1 : Math.ceil((32 - Math.clz32(value)) / 7));
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) scratch[at++] = (rest & 0x7f) | 0x80;
    scratch[at] = rest;
  }

  private reserve(length: number): number {
    if (length > this.position) throw tooLarge();
    return (this.position -= length);
  }
}

export type { Writer };
