// Only the fastest set-ups, beside the default. That needs no baseline, and so none of the ten-minute polls.
import { printMachine, printTable, printTargets } from '../calls/report.ts';
import { FASTER_SPEED_UP, type Results, STEADY, summary } from './results.ts';
import { sample } from './sampling.ts';
import { FASTER, TITLES } from './variants.ts';
import { startWorld } from './world.ts';

const VARIANTS = ['ours', ...FASTER] as const;
const SERIES = { change: STEADY.change, count: 20, span: 10 };

console.error('This takes about 10 minutes.');
const results: Results = { samples: [], costs: [] };
const world = await startWorld();
try {
  const cohort = { breaker: STEADY.breaker, clusters: 2, series: [SERIES], rest: 15 };
  await Promise.all(
    VARIANTS.map((variant) => sample(world, { ...cohort, variant }, (taken) => results.samples.push(taken))),
  );
} finally {
  await world.plane.stop();
}

const of = (variant: (typeof VARIANTS)[number]) => summary(results, variant, STEADY);
printTable(
  'Seconds until a later change reaches the InferenceCluster, with the breaker closed',
  VARIANTS.map((variant) => ({
    'set-up': TITLES[variant],
    samples: of(variant).times.length,
    p50: of(variant).p50.toFixed(2),
    p95: of(variant).p95.toFixed(2),
  })),
);
printTargets(
  FASTER.map((variant) => [
    `${TITLES[variant]}: p95 over the default's`,
    of(variant).p95 / of('ours').p95,
    1 / FASTER_SPEED_UP,
  ]),
);
printMachine();
