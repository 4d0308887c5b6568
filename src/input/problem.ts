import { distance } from 'fastest-levenshtein';
import { formatFieldPath } from '../util/field-path.ts';
import type { Result } from '../util/result.ts';

/** One thing that is wrong with an Input or a spec. */
export interface Problem {
  /** The field, from the root of the XR, or from `input`. */
  readonly path: readonly PropertyKey[];
  /** What is wrong with the field, and what to do about it. */
  readonly message: string;
  /** True if all that is wrong is that a required field is absent. */
  readonly missing?: boolean;
}

/** How many problems a message lists. */
export const MAX_PROBLEMS = 50;

/** A value, or else all the problems that were found. */
export type Parsed<T> = Result<T, readonly Problem[]>;

export function problem(path: readonly PropertyKey[], message: string): Problem {
  return { path, message };
}

export function problemsOf(...results: readonly Parsed<unknown>[]): Problem[] {
  return results.flatMap((result) => (result.ok ? [] : result.error));
}

export function formatProblem({ path, message }: Problem): string {
  const keys = path.map((key) => (typeof key === 'string' ? shortened(key) : key));
  return `${formatFieldPath(keys)}: ${message}`;
}

/** A user's key can be as long as a request, and be quoted in every problem. A message shows less than this anyway. */
function shortened(name: string): string {
  return name.slice(0, 512);
}

/** The one of `known` that `name` is likely to be a misspelling of. */
export function nearestTo(name: string, known: readonly string[]): string | undefined {
  const typed = name.slice(0, 64).toLowerCase();
  const mostEdits = Math.max(2, typed.length / 3);
  const [nearest] = known
    .filter((candidate) => Math.abs(candidate.length - typed.length) <= mostEdits)
    .map((candidate) => ({ candidate, edits: distance(typed, candidate.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  return nearest && nearest.edits <= mostEdits ? nearest.candidate : undefined;
}

/** The fix for a name that is not among `known`: the nearest one, or else the choices. */
export function suggest(name: string, known: readonly string[]): string {
  const nearest = nearestTo(name, known);
  if (nearest !== undefined) return `did you mean "${nearest}"?`;
  return `choose from ${known.slice(0, 24).map(shortened).join(', ')}${known.length > 24 ? ' and more' : ''}`;
}

/** The same for one of `count` wrong names. To find the nearest is slow, so it is left out if there are very many. */
export function suggestAmong(count: number, name: string, known: readonly string[]): string {
  return count <= MAX_PROBLEMS ? suggest(name, known) : 'remove it';
}
