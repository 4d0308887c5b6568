import { distance } from 'fastest-levenshtein';
import { formatFieldPath } from './field-path.ts';

/** One thing that is wrong with an Input or a spec: the field, then what to do about it. */
export type Problem = string;

export function problem(path: readonly PropertyKey[], message: string): Problem {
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
