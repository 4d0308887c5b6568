import { RE2JS, RE2JSException } from 're2js';
import { memoize } from '../util/memo.ts';
import type { Budget } from './budget.ts';
import { Fault } from './value.ts';

const QUOTE = /\\Q[^]*?(?:\\E|$)/;
const ESCAPE = /\\[pPx]\{[\w^]*\}|\\[^]/;
const CLASS = /\[\^?\]?(?:\[:\^?[a-z]+:\]|\\[^]?|[^\]\\])*\]?/;
const OTHER = /\(\?[a-zA-Z-]*\)|\{\d+(?:,\d*)?\}|[^]/;
const PIECE = new RegExp([QUOTE, ESCAPE, CLASS, OTHER].map(({ source }) => source).join('|'), 'g');

/** RE2 refuses a larger count, and that refusal is cheap. */
const MAX_REPEAT = 1000;
const COSTS = { compile: 50, piece: 2, unicodeTable: 2000, foldedRange: 25_000 };
/** A larger program is compiled again at each use, so that the cache stays small. */
const MAX_KEPT_COST = 2000;

/** The size of a pattern once its repeats are written out. Compiling it to find out can take seconds. */
export function patternCost(pattern: string): number {
  const foldsCase = /\(\?[a-zA-Z]*i/.test(pattern);
  const outer: number[] = [];
  let [size, last, tables] = [0, 0, 0];
  for (const piece of pattern.match(PIECE) ?? []) {
    if (/^(?:\(\?.*\)|\\Q\\E)$/.test(piece)) continue;
    if (piece === '(') {
      outer.push(size);
      size = last = 0;
    } else if (piece === ')') {
      last = size + COSTS.piece;
      size = (outer.pop() ?? 0) + last;
    } else if (/^\{\d/.test(piece)) {
      const count = Math.max(1, ...(piece.match(/\d+/g) ?? []).map(Number));
      const copies = count > MAX_REPEAT ? 1 : count;
      size += last * (copies - 1);
      last *= copies;
    } else {
      last = COSTS.piece * (piece.startsWith('\\Q') ? piece.length : 1);
      size += last;
      tables += COSTS.unicodeTable * (piece.match(/\\p/gi)?.length ?? 0);
      // Ignoring case visits every code point of a range.
      if (foldsCase) tables += COSTS.foldedRange * (piece.match(/-(?:\\x\{|[\u0100-\uffff])/g)?.length ?? 0);
    }
  }
  // At each `[:`, re2js searches the rest of the pattern for the end of a class name.
  const searches = Math.floor(((pattern.split('[:').length - 1) * pattern.length) / 1024);
  return outer.reduce((sum, part) => sum + part, COSTS.compile + pattern.length + size + tables + searches);
}

function compile(pattern: string): RE2JS | Fault {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return new Fault('the pattern is not valid RE2, which has no lookarounds or backreferences');
  }
}

const compileOnce = memoize(compile, { entries: 64, characters: 16_384 });

/** Searches as the provider does, with RE2. A cached pattern costs the same, so that verdicts repeat. */
export function matches(text: string, pattern: string, budget: Budget): boolean | Fault {
  budget.spend(pattern.length);
  const cost = patternCost(pattern);
  budget.spend(cost);
  const program = cost > MAX_KEPT_COST ? compile(pattern) : compileOnce(pattern);
  if (program instanceof Fault) return program;
  budget.spend(Math.ceil((program.programSize() * text.length) / 16));
  return program.matcher(text).find();
}
