// Plays many sequences, and shrinks what fails.
import fc from 'fast-check';
import { type Outcome, play, sequences } from './sequence.ts';

export interface Options {
  /** Each seed gives one sequence. */
  seeds: number[];
  /** The actions to draw from. All of them, by default. */
  only?: string[];
}

export interface Report {
  /** The seeds that failed, by the kind of their finding. */
  failed: Record<string, number[]>;
  totals: Record<string, number>;
}

const drawing = (seed: number) => ({ seed, numRuns: 1, unbiased: true });

export async function search({ seeds, only }: Options, say: (news: string) => void): Promise<Report> {
  const report: Report = { failed: {}, totals: {} };
  const arbitrary = sequences(only);
  for (const [index, seed] of seeds.entries()) {
    if (index % 5000 === 4999) say(`A worker has played ${index + 1} of its ${seeds.length} sequences.`);
    const [sequence] = fc.sample(arbitrary, drawing(seed));
    const { finding, counts } = await play(sequence);
    if (finding) {
      (report.failed[finding.kind] ??= []).push(seed);
      say(`Seed ${seed} fails: ${finding.message}`);
    }
    for (const [name, count] of Object.entries(counts))
      report.totals[name] = (report.totals[name] ?? 0) + count;
  }
  return report;
}

/** The shortest form of a seed's sequence that has the same kind of finding. */
export async function shrink(seed: number, kind: string, only?: string[], traced = false): Promise<Outcome> {
  const passes = fc.asyncProperty(sequences(only), async (each) => (await play(each)).finding?.kind !== kind);
  const { counterexample } = await fc.check(passes, drawing(seed));
  return play(counterexample![0], traced);
}

export function tell(seed: number, { story, finding }: Outcome): string {
  const lines = story.flatMap(({ did, effects }, index) => [
    `  ${index + 1}. ${did}`,
    ...effects.map((line) => `       ${line}`),
  ]);
  return [`Seed ${seed}:`, ...lines, `  => ${finding?.message}`].join('\n');
}
