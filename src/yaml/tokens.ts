import { TextProblem } from '../util/text-problem.ts';

/** A `[` or a `{` is far slower to parse than other tokens. Real YAML has fewer than one in this many. */
const TOKENS_PER_BRACKET = 8;

/** Counts the tokens of one text, because the parser's time follows tokens. A megabyte of `[1,1,...]` takes seconds. */
export class TokenCounter {
  readonly #limit: number;
  readonly #scope: 'text' | 'part';
  #tokens = 0;
  #brackets = 0;

  /** A limit on each part bounds the memory, and not the time. A part is a document, or some items of a long List. */
  constructor(limit: number, scope: 'text' | 'part' = 'text') {
    this.#limit = limit;
    this.#scope = scope;
  }

  endPart(): void {
    if (this.#scope === 'part') this.#tokens = this.#brackets = 0;
  }

  get count(): number {
    return Math.max(this.#tokens, TOKENS_PER_BRACKET * this.#brackets);
  }

  /** Throws a TextProblem at `offset` if the count passes the limit. */
  add(tokens: number, offset: number, brackets = 0): void {
    this.#tokens += tokens;
    this.#brackets += brackets;
    if (this.count <= this.#limit) return;
    throw new TextProblem(
      offset,
      `the text has more than the limit of ${this.#limit} YAML tokens (yamlTokens); split it, or give it as JSON`,
    );
  }
}
