import { Environment, ParseError, type ASTNode } from '@marcbachmann/cel-js';
import { Refusal } from '../util/refusal.ts';
import { MAX_DEPTH, TOO_DEEP, convert, operands, textOf } from './convert.ts';
import type { Clause } from './expression.ts';
import { syntaxAdvice } from './advice.ts';
import { scan, tokenAt, type Source } from './source.ts';

// The length of a query already bounds its literals.
const parser = new Environment({
  limits: {
    maxDepth: MAX_DEPTH,
    maxListElements: Infinity,
    maxMapEntries: Infinity,
    maxCallArguments: Infinity,
  },
});

/** Parses a query into the operands of its top-level `&&`. Throws a Refusal. */
export function parseClauses(text: string): Clause[] {
  const source = scan(text);
  if (source.parsable.trim() === '') {
    throw new Refusal(0, 'the query is empty; write a condition such as has(object.status)');
  }
  return operands(parse(source), '&&').map((node) => ({
    text: textOf(source, node),
    expression: convert(source, node, 0),
  }));
}

function parse(source: Source): ASTNode {
  const trailingComma = /,\s*\)/.exec(source.outline);
  if (trailingComma) throw new Refusal(trailingComma.index, 'a call cannot end with a comma; remove it');
  try {
    return parser.parse(source.parsable).ast;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const offset = error.range?.start ?? 0;
    if (error.code === 'limit_exceeded') throw new Refusal(offset, TOO_DEEP);
    throw new Refusal(offset, syntaxAdvice(error, tokenAt(source, offset)));
  }
}
