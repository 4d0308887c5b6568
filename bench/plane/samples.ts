import { randomInt } from 'node:crypto';

/** The fewest with which p95 is not simply the slowest. */
export const SAMPLES = 20;

/** Lets the passes that one change has set off end before the next change. */
export const GAP_MS = 1000;

/** One random offset in each equal part of the span, in random order, so that few samples cover all phases of a poll. */
function offsets(spanSeconds: number): number[] {
  const all: number[] = [];
  for (let part = 0; part < SAMPLES; part++)
    all.splice(randomInt(part + 1), 0, ((part + Math.random()) / SAMPLES) * spanSeconds * 1000);
  return all;
}

/** Shares one series of offsets out among workers, each of which takes one sample at a time. */
export async function sampleWith<Worker>(
  workers: Worker[],
  spanSeconds: number,
  take: (worker: Worker, offsetMs: number) => Promise<void>,
): Promise<void> {
  const left = offsets(spanSeconds);
  await Promise.all(
    workers.map(async (worker) => {
      for (let offset = left.pop(); offset !== undefined; offset = left.pop()) await take(worker, offset);
    }),
  );
}

/** By nearest rank, so always a time that was measured. NaN for no values, which passes no target. */
export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;
}

/** The cells of a table's row. */
export const spread = (seconds: number[]) => ({
  samples: seconds.length,
  p50: percentile(seconds, 50).toFixed(2),
  p95: percentile(seconds, 95).toFixed(2),
  max: percentile(seconds, 100).toFixed(2),
});

export function progress(what: string): void {
  console.error(`[${process.uptime().toFixed(0)} s] ${what}`);
}
