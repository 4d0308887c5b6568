// The fix for each mistake that people bring from other languages, or from Kubernetes' richer CEL.
import type { ParseError } from '@marcbachmann/cel-js';

export const MAX_DEPTH = 245;
export const TOO_DEEP = `the query nests deeper than the limit of ${MAX_DEPTH}; flatten it`;
export const typeAdvice = (what: string): string => `${what}; try int(), double() or string() on an operand`;

/** Each fix, and the tokens or function names that call for it. */
const FIXES = Object.entries({
  'write &&': 'and &',
  'write ||': 'or |',
  'compare with == or !=': '=',
  'the provider has no optional syntax; guard the field with has()': '? orvalue hasvalue',
  'use size()': 'len length count',
  'use matches("(?i)...") to ignore case': 'lowerascii upperascii tolowercase lower',
  'use matches(), startsWith() or contains()': 'split substring trim replace indexof isip ip cidr url find',
  'use exists(x, ...) or all(x, ...)': 'any some every',
  'use contains() on a string, or `in` on a list': 'includes',
  'call it with one variable, as in list.all(x, x > 0)': 'all exists exists_one filter map',
});
const fixFor = (word: string): string | undefined =>
  FIXES.find(([, words]) => words.split(' ').includes(word.toLowerCase()))?.[0];

export function syntaxAdvice({ code, summary }: ParseError, token: string): string {
  if (code === 'limit_exceeded') return TOO_DEEP;
  if (code.includes('string')) return 'a string is not closed; add its closing quote on the same line';
  if (token === '') return 'the query ends too soon; complete the expression, and close every bracket';
  if (code.includes('escape')) return 'CEL has no such escape; double the backslash, or write r"..."';
  if (code.includes('macro')) return 'the first argument must name a variable, as in list.all(x, x > 0)';
  if (code.includes('reserved')) return `${token} is a reserved word; choose another name`;
  if (!code.includes('expected')) return `${summary}; correct the number`;
  if (/^\.\d/.test(token)) return `unexpected "${token}"; put an index in brackets, as in list[0]`;
  const fix = fixFor(token) ?? 'look for a missing operator, quote or bracket before it';
  return `unexpected ${JSON.stringify(token)}; ${fix}`;
}

export function variableAdvice(name: string): string {
  if (/^[A-Z]/.test(name)) return `unknown variable ${name}; quote a string, or write true, false or null`;
  return `unknown variable ${name}; the resource is called object, as in object.status`;
}

export function functionAdvice(called: string, known: readonly string[]): string {
  const bare = (name: string): string => name.replace('.', '').toLowerCase();
  const near = known.find((name) => bare(name) === bare(called));
  const spelling = near && (near.startsWith('.') ? `write x${near}(...)` : `write ${near}(x)`);
  const fix = spelling ?? fixFor(bare(called)) ?? "use only CEL's standard functions";
  return `the provider has no function ${called}(); ${fix}`;
}
