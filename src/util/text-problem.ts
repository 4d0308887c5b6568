import { failed, ok, type Result } from './result.ts';

/** A problem at an offset in a query or a YAML text. Parsers throw it, and `catchTextProblem` catches it. */
export class TextProblem extends Error {
  readonly offset: number;

  constructor(offset: number, message: string) {
    super(message);
    this.offset = offset;
  }
}

/** Runs a parser of `text`. If it finds a problem, the error is one line that starts with the line and column. */
export function catchTextProblem<T>(text: string, parse: () => T): Result<T> {
  try {
    return ok(parse());
  } catch (error) {
    if (!(error instanceof TextProblem)) throw error;
    const lines = text.slice(0, error.offset).split('\n');
    return failed(`line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${error.message}`);
  }
}
