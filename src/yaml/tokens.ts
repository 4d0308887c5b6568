import { TextProblem } from '../util/text-problem.ts';

/** Counts the tokens of one text, because the parser's time follows tokens. A megabyte of `[1,1,...]` takes seconds. */
export class TokenCounter {
  readonly #limit: number;
  #count = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get count(): number {
    return this.#count;
  }

  /** Throws a TextProblem at `offset` if the count passes the limit. */
  add(tokens: number, offset: number): void {
    this.#count += tokens;
    if (this.#count <= this.#limit) return;
    throw new TextProblem(
      offset,
      `the text has more than the limit of ${this.#limit} YAML tokens (yamlTokens); split it, or give it as JSON`,
    );
  }
}
