import { Environment, ParseError, type ASTNode } from '@marcbachmann/cel-js';
import { TextProblem } from '../util/text-problem.ts';
import { MAX_DEPTH, syntaxAdvice } from './advice.ts';

const RAW_STRING = /[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\r\n]*"|'[^'\r\n]*')/;
const STRING = /[bB]?(?<quote>"""|'''|"|')(?:\\[^]|\\$|[^\\])*?(?:\k<quote>|$)/;
const OTHER = /\/\/[^\n]*|google\.protobuf\.\w+\s*\{|`[\w./ -]+`|\d*\.\d+(?:[eE][+-]?\d+)?|[<>=!]=|\w+|[^]/;
const TOKEN = new RegExp(`${RAW_STRING.source}|${STRING.source}|${OTHER.source}`, 'g');
const BLANK = /^(?:\/\/|[ \t\n\r\f])/;
const limits = { maxDepth: MAX_DEPTH, maxListElements: Infinity, maxMapEntries: Infinity };

/** Parses a query in the provider's syntax. The tree's offsets are those of `text`. */
export function parseQuery(text: string): ASTNode {
  if (excerpt(text).trim() === '') throw new TextProblem(0, 'the query is empty; try has(object.status)');
  try {
    // cel-js remembers each function name that it meets. With a function of its own, it does so per parser.
    return new Environment({ limits }).registerFunction('unused(): int', () => 0n).parse(mask(text)).ast;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const offset = error.range?.start ?? 0;
    throw new TextProblem(offset, syntaxAdvice(error, text.slice(offset).match(TOKEN)?.[0] ?? ''));
  }
}

/** Swaps each token that cel-js would misread for one of the same length. `translate` reads the original. */
function mask(text: string): string {
  let previous = '(';
  return text.replace(TOKEN, (token: string, _quote: unknown, offset: number) => {
    if (BLANK.test(token)) return ' '.repeat(token.length);
    const before = previous;
    previous = token;
    if (before + token === ',)') throw new TextProblem(offset, 'a call cannot end with a comma; remove it');
    // In CEL, == binds as tightly as <. In cel-js it binds less tightly.
    if (token === '==' || token === '!=') return '<=';
    if (/^(?:b?r["']|\.\d)/i.test(token)) return `"${'_'.repeat(token.length - 2)}"`;
    if (/^`./.test(token) && before === '.') return '_'.repeat(token.length);
    if (/^google.*\{$/s.test(token)) return '{'.padEnd(token.length);
    // A name may start with a dot, as in `.object`, and an empty list may hold a comma, as in `[,]`.
    if (token === '.' && /^(?:[-+*/%<>=!&|?:,([{]=?|in)$/.test(before)) return ' ';
    return token === ',' && /^[[{]$/.test(before) && /^\s*[\]}]/.test(text.slice(offset + 1)) ? ' ' : token;
  });
}

/** Part of a query on one line, without comments. cel-js's ranges cut off parentheses, so this restores them. */
export function excerpt(part: string): string {
  let [line, open] = ['', 0];
  for (const token of part.match(TOKEN) ?? []) {
    if (token === '(') open++;
    else if (token === ')' && open > 0) open--;
    else if (token === ')') line = `(${line}`;
    if (!BLANK.test(token)) line += token.replace(/\r?\n/g, '\\n');
    else if (!line.endsWith(' ')) line += ' ';
  }
  return line + ')'.repeat(open);
}
