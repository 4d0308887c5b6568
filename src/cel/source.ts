import { Refusal } from '../util/refusal.ts';
import { OPEN_STRING } from './advice.ts';
import { Fault, type Outcome } from './value.ts';

/** A query's text, and a stand-in with the same offsets that avoids the syntax cel-js lacks. */
export interface Source {
  readonly text: string;
  readonly parsable: string;
  /** What each stand-in literal means, by its offset. */
  readonly literals: ReadonlyMap<number, Outcome>;
  /** The text with its strings and comments blanked, so that every parenthesis in it is syntax. */
  readonly outline: string;
}

const COMMENT = /\/\/[^\n]*/;
const RAW = /[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\r\n]*"|'[^'\r\n]*')/;
const QUOTED =
  /[bB]?(?:"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\.|[^"\\\r\n])*"|'(?:\\.|[^'\\\r\n])*')/;
const MESSAGE = /google\.protobuf\.\w+\s*\{/;
const OTHER = /`[\w./ -]+`|\d*\.\d+(?:[eE][+-]?\d+)?|\w+|[^]/;
const TOKEN = new RegExp([COMMENT, RAW, QUOTED, MESSAGE, OTHER].map(({ source }) => source).join('|'), 'g');

const isString = (token: string): boolean => /^\w*["']./s.test(token);
const isBlank = (token: string): boolean => /^(?:\/\/|[ \t\n\r\f])/.test(token);

export function scan(text: string): Source {
  const literals = new Map<number, Outcome>();
  let previous = '(';
  const parsable = text.replace(TOKEN, (token: string, offset: number) => {
    if (isBlank(token)) return ' '.repeat(token.length);
    if (token === '"' || token === "'") throw new Refusal(offset, OPEN_STRING);
    const before = previous;
    previous = token;
    if (token.startsWith('`') && token.length > 1 && before === '.') return '_'.repeat(token.length);
    // A leading dot names the root scope, and an empty literal may hold a lone comma.
    if (token === '.' && /^(?:[-+*/%<>=!&|?:,([{]|in)$/.test(before)) return ' ';
    if (token === ',' && /^[[{]$/.test(before) && /^\s*[\]}]/.test(text.slice(offset + 1))) return ' ';
    const literal = literalOf(token);
    if (literal === undefined) return token;
    literals.set(offset, literal);
    return (token.endsWith('{') ? '{' : '0').padEnd(token.length);
  });
  const outline = text.replace(TOKEN, (token) => {
    if (isBlank(token)) return ' '.repeat(token.length);
    return isString(token) ? '_'.repeat(token.length) : token;
  });
  return { text, parsable, literals, outline };
}

function literalOf(token: string): Outcome | undefined {
  if (/^\.\d/.test(token)) return Number(token);
  if (token.length > 1 && token.endsWith('{'))
    return new Fault('only the provider can build a protobuf message');
  const [, prefix = '', , content = ''] = /^(b?r)("""|'''|"|')(.*)\2$/is.exec(token) ?? [];
  if (prefix === '') return undefined;
  return prefix.length === 1 ? content : new TextEncoder().encode(content);
}

/** How many parentheses a span closes that it did not open, and how many it leaves open. */
export function imbalance(source: Source, start: number, end: number): { closes: number; opens: number } {
  let closes = 0;
  let opens = 0;
  for (const character of source.outline.slice(start, end)) {
    if (character === '(') opens++;
    else if (character === ')' && opens > 0) opens--;
    else if (character === ')') closes++;
  }
  return { closes, opens };
}

/** A span as its author wrote it, on one line, with the outer parentheses that cel-js's ranges drop. */
export function excerpt(source: Source, start: number, end: number): string {
  const { closes, opens } = imbalance(source, start, end);
  let line = '';
  for (const token of source.text.slice(start, end).match(TOKEN) ?? []) {
    if (!isBlank(token)) line += token.replace(/\r?\n/g, '\\n');
    else if (!line.endsWith(' ')) line += ' ';
  }
  return '('.repeat(closes) + line + ')'.repeat(opens);
}

/** The token that starts at an offset, which a stand-in may be shorter than. */
export function tokenAt(source: Source, offset: number): string {
  return source.text.slice(offset).match(new RegExp(TOKEN.source))?.[0] ?? '';
}
