// cel-js sets no limit on its work, so each value is paid for in steps before cel-js may use it.
import { RE2JS } from 're2js';
import { LIMITS } from '../util/limits.ts';

const MAX_STEPS = LIMITS.queryCost;
/** What a value costs, by how it is used. Infinity gives up. The last three are slower than linear. */
export const COSTS = {
  value: () => 0,
  test: () => 0,
  range: (value) => (value instanceof Map ? value.size : lengthOf(value)),
  operand: weigh,
  mapKey: (value) => (typeof value === 'string' ? weigh(value) : Infinity),
  searchText: (value) => weigh(value) + lengthOf(value) ** 2 / 32_768,
  durationText: (value) => weigh(value) + lengthOf(value) ** 3 / 1000,
  timeZone: (value) => weigh(value) + 500,
} satisfies Record<string, (value: unknown) => number>;
export type Use = keyof typeof COSTS;

export class Budget {
  /** Why there is no verdict. Each later step throws it, as cel-js's loops and `||` go on after an error. */
  stopped: Error | undefined;
  #spent = 0;
  readonly #patterns = new Map<string, RE2JS>();

  spend(steps: number): void {
    this.#spent += steps;
    if (this.stopped || steps === Infinity) throw this.stop();
    if (this.#spent > MAX_STEPS) throw this.stop(`it takes more than ${MAX_STEPS} steps (queryCost)`);
  }

  stop(why = 'only the provider can evaluate this'): Error {
    return (this.stopped ??= new Error(why));
  }

  /** The provider uses RE2. cel-js uses JavaScript's patterns, which differ, and can backtrack for ever. */
  matches(text: string, pattern: string): boolean {
    if (!this.#patterns.has(pattern)) this.spend(compileCost(pattern));
    const compiled = this.#patterns.get(pattern) ?? RE2JS.compile(pattern);
    this.#patterns.set(pattern, compiled);
    this.spend((compiled.programSize() * text.length) / 16);
    return compiled.matcher(text).find();
  }
}

function lengthOf(value: unknown): number {
  return typeof value === 'string' || Array.isArray(value) || value instanceof Uint8Array ? value.length : 0;
}

/** The cost of reading all of a value. It may hold one part very many times, so the count stops at the limit. */
function weigh(value: unknown): number {
  // cel-js keeps a type for ever for each chain of first items that it sees, so only short ones may reach it.
  for (let [first, depth] = [value, 0]; Array.isArray(first) || first instanceof Map; depth++) {
    if (depth === 8) return Infinity;
    [first] = first.values();
  }
  let steps = 0;
  for (const pending = [value]; pending.length > 0 && steps <= MAX_STEPS;) {
    const part = pending.pop();
    steps += 0.25 + lengthOf(part) / 16;
    if (Array.isArray(part) || part instanceof Map) for (const item of part) pending.push(item);
  }
  return steps;
}

/** An upper bound, from the text. Repeats are written out, and ignoring case visits all of a wide range. */
function compileCost(pattern: string): number {
  let [size, copies] = [pattern.length, 1];
  for (const [, afterGroup, count] of pattern.matchAll(/([)E]?)\{(?:\d+,)?(\d+),?\}/g)) {
    if (afterGroup) copies *= Math.max(1, Number(count));
    else size += Number(count);
  }
  const count = (part: RegExp): number => pattern.match(part)?.length ?? 0;
  const tables = 2000 * count(/\\p/gi) + 25_000 * count(/-(?:\\x\{|[\u0100-\uffff])/g);
  return 10 * pattern.length + 3 * size * Math.min(copies, 1000) + tables;
}
