// Runs the yaml package's lexer, parser and composer one by one, so that limits apply before the work is done.
import { Composer, Lexer, Parser, type CST, type ParsedNode, type YAMLError } from 'yaml';
import { LIMITS } from '../util/limits.ts';
import { TextProblem } from '../util/text-problem.ts';
import { PROBLEMS, syntaxProblem } from './problems.ts';
import type { TokenCounter } from './tokens.ts';

/** The root node of each document, with its scalars and aliases not yet resolved. Throws a TextProblem. */
export function parseNodes(text: string, counter: TokenCounter): (ParsedNode | null)[] {
  // The package's check for duplicate keys takes quadratic time, so resolve.ts makes its own.
  const composer = new Composer({ schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false });
  // The composer makes an Error for every bad token or escape. Their stack traces would take seconds.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const roots: (ParsedNode | null)[] = [];
    for (const { errors, contents } of composer.compose(tokens(text, counter))) {
      throwFirst(text, errors);
      roots.push(contents);
    }
    // These are the errors of a text with no document.
    throwFirst(text, composer.streamInfo().errors);
    return roots;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function throwFirst(text: string, [error]: readonly YAMLError[]): void {
  if (error) throw syntaxProblem(text, error.pos[0], error.code);
}

/** Ends early at a token that the composer is sure to report. Checks the depth, as the composer recurses. */
function* tokens(text: string, counter: TokenCounter): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    counter.add(tokensIn(lexeme), parser.offset, Number(lexeme === '[' || lexeme === '{'));
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    // Besides maps and lists, the parser's stack holds the document and a scalar.
    if (parser.stack.length > LIMITS.manifestDepth + 2)
      throw new TextProblem(parser.offset - lexeme.length, PROBLEMS.tooDeep);
  }
  yield* parser.end();
}

/** A scalar is one lexeme however long it is, but the composer works through it a line at a time. */
function tokensIn(lexeme: string): number {
  return lexeme.includes('\n') ? lexeme.split('\n').length - 1 : 1;
}
