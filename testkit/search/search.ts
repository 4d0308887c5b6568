// Plays many sequences, and shrinks what fails.
import fc from 'fast-check';
import { type Outcome, play, sequences } from './sequence.ts';

export interface Options {
  /** Each seed gives one sequence. */
  seeds: number[];
  /** The actions to draw from. By default, all but those for keys and canaries. */
  only?: string[];
  /** How often to play each sequence again, under another timing. By default that depends on the sequence. */
  replays?: number;
}

export interface Failure {
  seed: number;
  timing: number;
}

export interface Report {
  /** What failed, by the kind of its finding. */
  failed: Record<string, Failure[]>;
  /** Of the sequences as they were drawn. `replays` counts the plays under other timings. */
  totals: Record<string, number>;
}

const drawing = (seed: number) => ({ seed, numRuns: 1, unbiased: true });

/** Timing matters most where two XRs want one object, so those sequences are played again, and a sample of the others. */
const defaultReplays = (seed: number, { hadConflict }: Outcome) =>
  hadConflict ? 2 : Number(seed % 10 === 0);

export async function search(
  { seeds, only, replays }: Options,
  say: (news: string) => void,
): Promise<Report> {
  const report: Report = { failed: {}, totals: {} };
  const add = (name: string, count: number) => (report.totals[name] = (report.totals[name] ?? 0) + count);
  const arbitrary = sequences(only);
  for (const [index, seed] of seeds.entries()) {
    if (index % 500 === 499) say(`A worker has played ${index + 1} of its ${seeds.length} sequences.`);
    const [sequence] = fc.sample(arbitrary, drawing(seed));
    const drawn = await play(sequence);
    for (const [name, count] of Object.entries(drawn.counts)) add(name, count);

    let [timing, finding] = [0, drawn.finding];
    while (!finding && timing < (replays ?? defaultReplays(seed, drawn)))
      ({ finding } = await play(sequence, ++timing));
    add('replays', timing);
    if (finding) {
      (report.failed[finding.kind] ??= []).push({ seed, timing });
      say(`Seed ${seed} fails under timing ${timing}: ${finding.message}`);
    }
  }
  return report;
}

/** The shortest form of a seed's sequence that has the same kind of finding, under the same timing. */
export async function shrink(
  { seed, timing }: Failure,
  kind: string,
  only?: string[],
  traced = false,
): Promise<Outcome> {
  const passes = fc.asyncProperty(
    sequences(only),
    async (each) => (await play(each, timing)).finding?.kind !== kind,
  );
  const { counterexample } = await fc.check(passes, drawing(seed));
  return play(counterexample![0], timing, traced);
}

export function tell({ seed, timing }: Failure, { story, finding }: Outcome): string {
  const lines = story.flatMap(({ did, effects }, index) => [
    `  ${index + 1}. ${did}`,
    ...effects.map((line) => `       ${line}`),
  ]);
  return [`Seed ${seed}, timing ${timing}:`, ...lines, `  => ${finding?.message}`].join('\n');
}
