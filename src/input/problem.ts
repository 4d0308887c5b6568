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

/** A value, or else all the problems that were found. */
export type Parsed<T> = Result<T, readonly Problem[]>;

export function problem(path: readonly PropertyKey[], message: string): Problem {
  return { path, message };
}

export function problemsOf(...results: readonly Parsed<unknown>[]): Problem[] {
  return results.flatMap((result) => (result.ok ? [] : result.error));
}

export function formatProblem({ path, message }: Problem): string {
  return `${formatFieldPath(path)}: ${message}`;
}

/** The one of `known` that `name` is likely to be a misspelling of. */
export function nearestTo(name: string, known: readonly string[]): string | undefined {
  const typed = name.slice(0, 64).toLowerCase();
  const [nearest] = known
    .map((candidate) => ({ candidate, edits: distance(typed, candidate.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  return nearest && nearest.edits <= Math.max(2, typed.length / 3) ? nearest.candidate : undefined;
}

/** The fix for a name that is not among `known`: the nearest one, or else the choices. */
export function suggest(name: string, known: readonly string[]): string {
  const nearest = nearestTo(name, known);
  if (nearest !== undefined) return `did you mean "${nearest}"?`;
  return `choose from ${known.slice(0, 24).join(', ')}${known.length > 24 ? ' and more' : ''}`;
}
