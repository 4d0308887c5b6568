import { createHash } from 'node:crypto';

/** A hash of these texts, as `length` hexadecimal digits. Stored names and labels hold these, so it must not change. */
export function digest(length: number, ...parts: readonly string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, length);
}

/** Orders text the same way on every machine, which localeCompare does not. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
