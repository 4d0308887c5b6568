import { LIMITS } from '../util/limits.ts';
import type { Value } from './value.ts';

export const OVER_BUDGET = `the query costs more than the limit of ${LIMITS.queryCost} steps (queryCost); use fewer nested loops, or a simpler pattern`;

/** Thrown rather than returned, because no `||` may outvote it. */
export class OverBudget extends Error {}

/** Counts the steps of one evaluation. */
export class Budget {
  #left: number = LIMITS.queryCost;

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new OverBudget(OVER_BUDGET);
  }

  /** Pays for one pass over a string or bytes. */
  read(value: Value): void {
    if (typeof value === 'string' || value instanceof Uint8Array) this.spend(value.length >> 4);
  }
}
