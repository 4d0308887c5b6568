import { dig, type Json } from './json.ts';
import { sizeOf } from './size.ts';

/**
 * A resource that is read a field at a time. Most of a request is manifests and managedFields that no
 * step looks at, so the protocol layer decodes only what is asked for.
 */
export interface Document {
  /** The value under these object keys: the whole document for none, `undefined` if it is absent. */
  get(...path: readonly string[]): Json | undefined;
  /** The encoded size of that value, or 0 if it is absent. This decodes no more than the keys on the way to it. */
  bytesAt(...path: readonly string[]): number;
}

export function documentOf(value: Json | undefined): Document {
  return { get: (...path) => dig(value, path), bytesAt: (...path) => sizeOf(dig(value, path)).encodedBytes };
}

/** The part of a document under `prefix`, still read a field at a time. */
export function within(document: Document | undefined, prefix: readonly string[]): Document {
  return {
    get: (...path) => document?.get(...prefix, ...path),
    bytesAt: (...path) => document?.bytesAt(...prefix, ...path) ?? 0,
  };
}
