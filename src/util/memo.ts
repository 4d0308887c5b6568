import { type Json, sameJson } from './json.ts';

export interface MemoBounds {
  readonly entries: number;
  /** Of all the texts kept, as a stand-in for the size of their results. */
  readonly characters: number;
}

/** Remembers the results of a pure function of a text, and forgets the least recently used first. */
export function memoize<T extends object>(
  compute: (text: string) => T,
  bounds: MemoBounds,
): (text: string) => T {
  const kept = new Map<string, T>();
  let characters = 0;
  return (text) => {
    if (text.length > bounds.characters) return compute(text);
    const result = kept.get(text) ?? compute(text);
    if (!kept.delete(text)) characters += text.length;
    kept.set(text, result);
    for (const oldest of kept.keys()) {
      if (kept.size <= bounds.entries && characters <= bounds.characters) break;
      kept.delete(oldest);
      characters -= oldest.length;
    }
    return result;
  };
}

/**
 * The same for a function of a few JSON values that come again and again. The order of their fields varies,
 * so no text can stand for them, and they are compared one by one.
 */
export function memoizeJson<T>(compute: (value: Json) => T, bounds: MemoBounds): (value: Json) => T {
  let kept: readonly { readonly value: Json; readonly result: T }[] = [];
  return (value) => {
    const known = kept.find((each) => sameJson(each.value, value));
    const entry = known ?? { value, result: compute(value) };
    const fits = known !== undefined || JSON.stringify(value).length <= bounds.characters / bounds.entries;
    if (fits) kept = [entry, ...kept.filter((each) => each !== entry)].slice(0, bounds.entries);
    return entry.result;
  };
}
