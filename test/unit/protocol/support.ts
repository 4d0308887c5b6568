import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import fc from 'fast-check';
import { decodeResponse, encodeRequest } from '../../../testkit/support/server.ts';
import type { CallInput } from '../../../src/function/call.ts';
import type { Plan } from '../../../src/function/plan.ts';
import { handle } from '../../../src/protocol/handle.ts';
import type { JsonObject } from '../../../src/util/json.ts';

export const SEED = 20_260_101;

export function planOf(parts: Partial<Plan> = {}): Plan {
  const nothing = { resources: new Map(), status: [], conditions: [], events: [], requirements: new Map() };
  return { ...nothing, ready: true, ttlSeconds: 60, ...parts };
}

export function composing(resource: JsonObject, key = 'ours'): Partial<Plan> {
  return { resources: new Map([[key, { resource, ready: true }]]) };
}

/** Handles a request with a step that returns these parts of a plan. */
export function answer(request: object, step: Partial<Plan> | ((call: CallInput) => Partial<Plan>) = {}) {
  const handled = handle(Buffer.isBuffer(request) ? request : encodeRequest(request), 0, (call) => ({
    step: 'Test',
    plan: planOf(typeof step === 'function' ? step(call) : step),
  }));
  return { ...handled, response: decodeResponse(handled.bytes) };
}

/** The Call that a step is given. */
export function callOf(request: object): CallInput {
  let seen: CallInput | undefined;
  answer(request, (call) => ((seen = call), {}));
  return seen!;
}

/** A length-delimited field, for bytes that the SDK cannot or would not write. */
export function field(number: number, ...parts: (Uint8Array | string)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.from(new BinaryWriter().tag(number, WireType.LengthDelimited).bytes(content).finish());
}

export function entry(number: number, key: string | Uint8Array, ...value: Uint8Array[]): Buffer {
  return field(number, field(1, key), field(2, ...value));
}

/** An object of `levels` maps inside one another. */
export function nested(levels: number): JsonObject {
  return levels === 1 ? {} : { a: nested(levels - 1) };
}

// The SDK's codec loses `__proto__` and a leading byte order mark, so those have tests of their own.
const text = fc
  .oneof(
    fc.string(),
    fc.string({ unit: 'binary' }),
    fc.string({ minLength: 40, maxLength: 300, size: 'max' }),
  )
  .filter((value) => value !== '__proto__' && !value.startsWith('\uFEFF'));
export const keys = fc.oneof(fc.constantFrom('a', 'b', 'é', ''), text);

export const objects = fc.letrec<{ value: any; object: JsonObject }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(fc.constant(null), fc.boolean(), fc.double(), fc.integer(), text),
    fc.array(tie('value'), { maxLength: 4 }),
    tie('object'),
  ),
  object: fc.dictionary(keys, tie('value'), { maxKeys: 5, noNullPrototype: true }),
})).object;
