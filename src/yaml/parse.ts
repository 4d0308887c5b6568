// Runs the yaml package's lexer, parser and composer one by one, so that limits apply before the work is done.
import { Composer, Lexer, Parser, type CST, type Document, type YAMLError } from 'yaml';
import { asList, asObject, type Json } from '../util/json.ts';
import { LIMITS } from '../util/limits.ts';
import { TextProblem } from '../util/text-problem.ts';
import { Checker } from './check.ts';
import { takeFinishedItems, tiesItemsTogether } from './items.ts';
import type { Located } from './json.ts';
import { PROBLEMS, syntaxProblem } from './problems.ts';
import { KUBECTL_SCHEMA } from './schema.ts';
import type { TokenCounter } from './tokens.ts';

/** The documents of a YAML text, as kubectl reads them. Throws a TextProblem. */
export function readYaml(text: string, counter: TokenCounter): Located[] {
  const composer = newComposer();
  const checker = new Checker(counter);
  const valueOf = (document: Document.Parsed): Json => {
    throwFirst(text, document.errors);
    checker.document(document.contents);
    counter.endPart();
    // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- The schema gives only JSON values.
    return document.toJS({ maxAliasCount: -1 });
  };
  /** The first items of each long List, by the offset of its document. */
  const firstItems = new Map<number, Json[]>();
  const readItems = (batch: CST.Document): void => {
    const items = firstItems.get(batch.offset) ?? [];
    firstItems.set(batch.offset, items);
    for (const each of newComposer().compose([batch])) items.push(...asList(asObject(valueOf(each)).items));
  };

  // The composer makes an Error for every bad token or escape. Their stack traces would take seconds.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const documents: Located[] = [];
    for (const document of composer.compose(tokens(text, counter, readItems))) {
      const [value, first] = [valueOf(document), firstItems.get(document.range[0])];
      const list = asObject(value);
      documents.push({
        offset: document.contents?.range[0] ?? 0,
        value: first ? { ...list, items: [...first, ...asList(list.items)] } : value,
      });
    }
    // These are the errors of a text with no document.
    throwFirst(text, composer.streamInfo().errors);
    return documents;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Checker limits aliases and finds duplicate keys, so the package does neither. */
function newComposer(): Composer {
  return new Composer({ ...KUBECTL_SCHEMA, uniqueKeys: false });
}

function throwFirst(text: string, [error]: readonly YAMLError[]): void {
  if (error) throw syntaxProblem(text, error);
}

/** Stops at the first bad token, which the composer reports. Deep nesting is refused here, as it would overflow the composer's stack. */
function* tokens(
  text: string,
  counter: TokenCounter,
  readItems: (batch: CST.Document) => void,
): Generator<CST.Token> {
  const parser = new Parser();
  let itemsStandAlone = true;
  for (const lexeme of new Lexer().lex(text)) {
    counter.add(tokensIn(lexeme), parser.offset, Number(lexeme === '[' || lexeme === '{'));
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    // Besides maps and lists, the parser's stack holds the document and a scalar.
    if (parser.stack.length > LIMITS.manifestDepth + 2)
      throw new TextProblem(parser.offset - lexeme.length, PROBLEMS.tooDeep);
    itemsStandAlone &&= !tiesItemsTogether(lexeme);
    const batch = itemsStandAlone && takeFinishedItems(parser);
    if (batch) readItems(batch);
  }
  yield* parser.end();
}

/** A scalar is one lexeme however long it is, but the composer works through it a line at a time. */
function tokensIn(lexeme: string): number {
  return lexeme.includes('\n') ? lexeme.split('\n').length - 1 : 1;
}
