import type { Random } from '../random.ts';
import type { Run } from '../run.ts';

export interface Action {
  /** How often it is drawn, against the others. */
  weight: number;
  /** It may also be played on the release. Any other action is preceded by the upgrade. */
  beforeUpgrade?: boolean;
  /** It leaves the users' files as they were, though it changes the Intent on the way. So `plan` cannot foresee it. */
  leavesFiles?: boolean;
  /** Does it, and says what it did. */
  play(run: Run, random: Random): string | Promise<string>;
}

export type Actions = Record<string, Action>;
