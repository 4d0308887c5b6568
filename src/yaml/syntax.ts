import { Composer, Lexer, Parser, type CST, type ErrorCode, type ParsedNode } from 'yaml';
import { LIMITS } from '../util/limits.ts';
import { Refusal } from '../util/refusal.ts';
import type { Allowance } from './allowance.ts';
import { PROBLEMS, syntaxRefusal } from './problems.ts';

type Place = number | readonly number[] | { readonly offset: number };

/** The root node of each document, with its scalars and aliases unresolved. Throws a Refusal. */
export function* parseNodes(text: string, allowance: Allowance): Generator<ParsedNode> {
  // The package's check for duplicate keys is quadratic, so resolve.ts makes its own.
  const composer = new Composer({ schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false });
  stopAtFirstError(composer, text);
  for (const { errors, contents } of composer.compose(tokens(text, allowance))) {
    if (errors[0]) throw syntaxRefusal(text, errors[0].pos[0], errors[0].code);
    if (contents) yield contents;
  }
}

/** Watches the depth while parsing, because the composer recurses. */
function* tokens(text: string, allowance: Allowance): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    allowance.spend(weight(lexeme), parser.offset);
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') throw syntaxRefusal(text, token.offset, 'UNEXPECTED_TOKEN');
      yield token;
    }
    // The stack also holds the document and a scalar.
    if (parser.stack.length > LIMITS.manifestDepth + 2)
      throw new Refusal(parser.offset - lexeme.length, PROBLEMS.tooDeep);
  }
  yield* parser.end();
}

/** A scalar is one lexeme, however long, but the composer works through it a line at a time. */
function weight(lexeme: string): number {
  return lexeme.includes('\n') ? lexeme.split('\n').length - 1 : 1;
}

/** The composer has no option for this, and would build an Error, with its stack, for every bad byte. */
function stopAtFirstError(composer: Composer, text: string): void {
  let first: Refusal | undefined;
  Reflect.set(composer, 'onError', (place: Place, code: ErrorCode, _message: string, isWarning?: boolean) => {
    if (isWarning) return;
    const offset = typeof place === 'number' ? place : 'offset' in place ? place.offset : (place[0] ?? 0);
    first ??= syntaxRefusal(text, offset, code);
    throw first;
  });
}
