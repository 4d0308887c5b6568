import { LIMITS } from '../util/limits.ts';
import { TextProblem } from '../util/text-problem.ts';
import type { Json } from '../util/json.ts';
import { PROBLEMS } from './problems.ts';

/** The value of one document, and where in the text it starts. */
export interface Located {
  readonly offset: number;
  readonly value: Json;
}

const parse: (text: string) => Json = JSON.parse;

/**
 * The documents of a text that is all JSON, or `undefined` if it is not. JSON.parse is far faster than the YAML
 * parser, but it reads one document only, and it silently drops a duplicate key or rounds a large integer.
 * So a scan first finds where each document ends, and those two problems. Throws a TextProblem.
 */
export function readJson(text: string): Located[] | undefined {
  const token =
    /[\s,]*(?:("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|([[{])|([\]}])|(-?\d[\d.eE+-]*)|true|false|null)/y;
  const documents: Located[] = [];
  /** For each object or array that is still open, the keys that it has so far. */
  const open: Set<string>[] = [];
  let start = 0;
  let problem: TextProblem | undefined;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [, string = '', colon, opening, closing, number] = match;
    const end = token.lastIndex;
    const keys = open.at(-1);
    if (opening) {
      if (open.push(new Set()) > LIMITS.manifestDepth) throw new TextProblem(end - 1, PROBLEMS.tooDeep);
    } else if (!keys) return undefined;
    else if (colon) {
      if (keys.has(string))
        problem ??= new TextProblem(end - colon.length - string.length, PROBLEMS.duplicateKey);
      keys.add(string);
    } else if (number && !isExact(number)) {
      problem ??= new TextProblem(
        end - number.length,
        /[.e]/i.test(number) ? PROBLEMS.notFinite : PROBLEMS.inexact,
      );
    } else if (closing && open.pop() && open.length === 0) {
      const source = text.slice(start, end);
      const value = tryParse(source);
      if (value === undefined) return undefined;
      if (problem) throw problem;
      documents.push({ offset: end - source.trimStart().length, value });
      start = end;
    }
  }
  return text.slice(start).trim() === '' ? documents : undefined;
}

function isExact(number: string): boolean {
  return /[.e]/i.test(number) ? Number.isFinite(Number(number)) : Number.isSafeInteger(Number(number));
}

function tryParse(text: string): Json | undefined {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}
