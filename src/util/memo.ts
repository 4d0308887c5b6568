// Caches for pure functions. Each is bounded by the memory that it holds, because a short text can have a
// large result. Each forgets the least recently used result first.
import { memoryOf, sizeOf } from './size.ts';
import { type Json, sameJson } from './json.ts';

export interface MemoBounds {
  readonly entries: number;
  /** Memory, of all the arguments and results that are kept. */
  readonly bytes: number;
}

/** Remembers the results of a function of a text. `bytesOf` estimates the memory that an entry holds. */
export function memoize<T>(
  compute: (text: string) => T,
  bounds: MemoBounds,
  bytesOf: (text: string, result: T) => number,
): (text: string) => T {
  const cache = new Cache<string, T>(bounds);
  return (text) => cache.use(text, compute, bytesOf);
}

/** Remembers the results of a function of a JSON value, whatever the order of its fields. */
export function memoizeJson<T>(compute: (value: Json) => T, bounds: MemoBounds): (value: Json) => T {
  const cache = new Cache<Json, T>(bounds);
  return (value) => {
    const bytes = memoryOf(sizeOf(value));
    // A value that is too large to keep is not there, and to compare it with each that is would be slow.
    if (bytes > bounds.bytes) return compute(value);
    const known = cache.keys().findLast((key) => sameJson(key, value));
    return cache.use(known ?? value, compute, (_, result) => bytes + memoryOf(sizeOf(result)));
  };
}

class Cache<Key, T> {
  /** In order of use, the oldest first. */
  readonly #entries = new Map<Key, { readonly result: T; readonly bytes: number }>();
  readonly #bounds: MemoBounds;
  #bytes = 0;

  constructor(bounds: MemoBounds) {
    this.#bounds = bounds;
  }

  keys(): Key[] {
    return [...this.#entries.keys()];
  }

  use(key: Key, compute: (key: Key) => T, bytesOf: (key: Key, result: T) => number): T {
    const known = this.#entries.get(key);
    if (known) {
      this.#entries.delete(key);
      this.#entries.set(key, known);
      return known.result;
    }
    const result = compute(key);
    const bytes = bytesOf(key, result);
    if (bytes > this.#bounds.bytes) return result;
    this.#entries.set(key, { result, bytes });
    this.#bytes += bytes;
    for (const [oldest, entry] of this.#entries) {
      if (this.#entries.size <= this.#bounds.entries && this.#bytes <= this.#bounds.bytes) break;
      this.#entries.delete(oldest);
      this.#bytes -= entry.bytes;
    }
    return result;
  }
}
