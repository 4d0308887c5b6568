import { failed, ok, type Result } from './result.ts';

/** What is wrong at an offset in a text. Thrown to leave a recursive walk, and caught by `reading`. */
export class Refusal extends Error {
  readonly offset: number;

  constructor(offset: number, message: string) {
    super(message);
    this.offset = offset;
  }
}

/** Runs a reader of `text`, and turns its refusal into one line that starts with the place. */
export function reading<T>(text: string, read: () => T): Result<T> {
  try {
    return ok(read());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const lines = text.slice(0, error.offset).split('\n');
    return failed(`line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${error.message}`);
  }
}
