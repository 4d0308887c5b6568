import { Refusal } from '../util/refusal.ts';

/** Counts the tokens of one text. A megabyte of `[1,1,...]` would take the parser seconds. */
export class Allowance {
  readonly #limit: number;
  #spent = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get spent(): number {
    return this.#spent;
  }

  spend(tokens: number, offset: number): void {
    this.#spent += tokens;
    if (this.#spent <= this.#limit) return;
    throw new Refusal(
      offset,
      `the text has more than the limit of ${this.#limit} YAML tokens (yamlTokens); split it, or give it as JSON`,
    );
  }
}
