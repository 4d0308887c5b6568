import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { LIMITS } from '../util/limits.ts';
import { isList, type Json, type JsonObject } from '../util/json.ts';
import { tooDeep, tooLarge } from './errors.ts';
import { LIST, MAP_ENTRY, STRUCT, VALUE } from './fields.ts';

/** src/yaml parses a text of manifests once and deeply freezes the result, so it need be encoded only once. */
const encoded = new WeakMap<object, Uint8Array>();

/** Writes one response with protobuf-es's BinaryWriter. Throws LimitExceeded if it is too large or too deep. */
export class Writer {
  private readonly wire = new BinaryWriter();
  /** BinaryWriter does not tell its size. This low estimate stops a huge response before it fills memory. */
  private leastBytes = 0;

  /** To remember an encoding costs more than to write a small value, so one response remembers only so many. */
  constructor(private encodingsLeft = 10_000) {}

  /** Begins a field that holds a message. All that is written until the matching `close` is its content. */
  open(field: number): this {
    this.grow(2).tag(field, WireType.LengthDelimited).fork();
    return this;
  }

  close(): void {
    this.wire.join();
  }

  /** Begins a map entry and the message that is its value. */
  openEntry(field: number, key: string): this {
    return this.open(field).string(MAP_ENTRY.key, key).open(MAP_ENTRY.value);
  }

  closeEntry(): void {
    this.wire.join().join();
  }

  /** Writes bytes that are already encoded. */
  raw(chunks: Iterable<Uint8Array>): this {
    for (const chunk of chunks) this.grow(chunk.length).raw(chunk);
    return this;
  }

  integer(field: number, value: number): void {
    this.grow(2).tag(field, WireType.Varint).uint32(value);
  }

  /** Writes a google.protobuf.Struct. `depth` counts the maps and lists around it. */
  struct(field: number, object: JsonObject, depth = 0): void {
    if (depth >= LIMITS.nestingDepth) throw tooDeep();
    this.open(field);
    for (const key in object) {
      const value = object[key];
      if (value === undefined) continue;
      this.openEntry(STRUCT.fields, key).value(value, depth + 1);
      this.closeEntry();
    }
    this.close();
  }

  finish(): Buffer {
    const bytes = this.wire.finish();
    if (bytes.length > LIMITS.responseBytes) throw tooLarge();
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  private list(field: number, list: readonly Json[], depth: number): void {
    if (depth >= LIMITS.nestingDepth) throw tooDeep();
    this.open(field);
    for (const value of list) {
      this.open(LIST.values).value(value ?? null, depth + 1);
      this.close();
    }
    this.close();
  }

  private value(value: Json, depth: number): this {
    if (typeof value === 'string') this.string(VALUE.string, value);
    else if (typeof value === 'number') this.grow(9).tag(VALUE.number, WireType.Bit64).double(value);
    else if (typeof value === 'boolean') this.integer(VALUE.bool, Number(value));
    else if (value === null) this.integer(VALUE.null, 0);
    else if (Object.isFrozen(value) && this.encodingsLeft-- > 0) this.raw([Writer.encodeOnce(value, depth)]);
    else if (isList(value)) this.list(VALUE.list, value, depth);
    else this.struct(VALUE.struct, value, depth);
    return this;
  }

  private static encodeOnce(value: JsonObject | readonly Json[], depth: number): Uint8Array {
    let bytes = encoded.get(value);
    if (!bytes) encoded.set(value, (bytes = new Writer(0).value(value, depth).finish()));
    return bytes;
  }

  private string(field: number, value: string): this {
    const wire = this.grow(2 + value.length);
    wire.tag(field, WireType.LengthDelimited).string(value);
    return this;
  }

  private grow(bytes: number): BinaryWriter {
    this.leastBytes += bytes;
    if (this.leastBytes > LIMITS.responseBytes) throw tooLarge();
    return this.wire;
  }
}
