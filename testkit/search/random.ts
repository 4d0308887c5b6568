/** The choices within one step. They follow from its own seed, so they hold while other steps are shrunk away. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1) | 1;
  }

  /** A whole number from 0 up to `limit`, by xorshift. */
  below(limit: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * limit);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  /** Ends the action if there is nothing to pick. */
  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw NOT_NOW;
    return items[this.below(items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }

  /** Picks any but the present one. */
  other<T>(items: readonly T[], present: T): T {
    return this.pick(items.filter((item) => item !== present));
  }
}

/** Thrown by an action that does not apply, before it has done anything. */
export const NOT_NOW = new Error('This action does not apply now.');
