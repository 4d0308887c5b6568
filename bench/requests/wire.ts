// Encodes requests as Crossplane does. Go writes each map in a random order, so no two have the same bytes.
import { encodeRequest } from '../../testkit/support/server.ts';

/** Numbers from 0 up to 1, the same for the same seed. */
export function randomFrom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

function shuffled(value: any, random: () => number): any {
  if (Array.isArray(value)) return value.map((item) => shuffled(item, random));
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, child]) => [key, shuffled(child, random), random()]);
  return Object.fromEntries(entries.sort((a, b) => a[2] - b[2]));
}

export const tagOf = (variant: number) => variant.toString(16).padStart(64, '0');

/** The same request `count` times, each with its own order of fields and its own tag. */
export function variantsOf(request: object, count: number): Buffer[] {
  return Array.from({ length: count }, (_, variant) =>
    encodeRequest(shuffled({ ...request, meta: { tag: tagOf(variant) } }, randomFrom(variant))),
  );
}
