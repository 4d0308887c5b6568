import { LIMITS } from '../util/limits.ts';
import { Refusal } from '../util/refusal.ts';
import type { Json } from '../util/json.ts';
import { PROBLEMS } from './problems.ts';
import type { Located } from './resolve.ts';

const parse: (text: string) => Json = JSON.parse;

/**
 * The values of a text that is JSON throughout, or nothing if it is not. The scan finds where each ends,
 * and what JSON.parse would let by: a duplicate key, an integer that it would round. Throws a Refusal.
 */
export function readJson(text: string): Located[] | undefined {
  const token =
    /[\s,]*(?:("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|([[{])|([\]}])|(-?\d[\d.eE+-]*)|true|false|null)/y;
  const documents: Located[] = [];
  /** The keys so far of each open object or array. */
  const open: Set<string>[] = [];
  let start = 0;
  let problem: Refusal | undefined;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [, string = '', colon, opening, closing, number] = match;
    const end = token.lastIndex;
    const keys = open.at(-1);
    if (opening) {
      if (open.push(new Set()) > LIMITS.manifestDepth) throw new Refusal(end - 1, PROBLEMS.tooDeep);
    } else if (!keys) return undefined;
    else if (colon) {
      if (keys.has(string))
        problem ??= new Refusal(end - colon.length - string.length, PROBLEMS.duplicateKey);
      keys.add(string);
    } else if (number && !isExact(number)) {
      problem ??= new Refusal(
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
