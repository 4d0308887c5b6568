// Runs the variants side by side on one plane, prints the figures, and draws the chart.
import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { chart } from './chart.ts';
import { meter, type State } from './costs.ts';
import { report } from './report.ts';
import { checks, percentile, type Results, titleOf } from './results.ts';
import { type Change, type Cohort, type Sample, sample, type Series } from './sampling.ts';
import { FASTER, type Variant, VARIANTS } from './variants.ts';
import { startWorld } from './world.ts';

const CHART = 'docs/propagation.svg';
const RAW = 'build/propagation.json';

/** Offsets cover the poll that a variant waits for: the shortest ten-minute one, the gate's, and both of ours. */
const SPAN = { slowPoll: 540, gatePoll: 30, ourPolls: 10, afterInstall: 30 };

const few = (change: Change, span: number): Series => ({ change, count: 5, span });
const many = (change: Change, span: number): Series => ({ change, count: 20, span });
const OUR_SERIES = [many('first', SPAN.ourPolls), many('later', SPAN.ourPolls)];

// In the order of install, the slowest first. With no gate, the breaker matters little beside the poll.
const COHORTS: Cohort[] = [
  {
    variant: 'gate-alone',
    breaker: 'closed',
    clusters: 5,
    series: [many('first', SPAN.gatePoll), few('later', SPAN.slowPoll)],
  },
  { variant: 'no-gate', breaker: 'closed', clusters: 5, series: [few('first', SPAN.slowPoll)] },
  { variant: 'no-gate', breaker: 'closed', clusters: 5, series: [few('later', SPAN.slowPoll)] },
  { variant: 'gate-alone', breaker: 'open', clusters: 5, series: [few('later', SPAN.afterInstall)] },
  { variant: 'gate-alone', breaker: 'open', clusters: 5, series: [many('first', SPAN.gatePoll)] },
  { variant: 'ours', breaker: 'closed', clusters: 4, series: OUR_SERIES, rest: 15 },
  ...FASTER.map((variant): Cohort => ({
    variant,
    breaker: 'closed',
    clusters: 1,
    series: [many('later', SPAN.ourPolls)],
    rest: 15,
  })),
];
/** Its passes are the heaviest load of the run, so it has one cluster at a time. */
const OURS_OPEN: Cohort = { variant: 'ours', breaker: 'open', clusters: 1, series: OUR_SERIES };

const started = Date.now();
const minutes = () => ((Date.now() - started) / 60_000).toFixed(1);
const results: Results = { samples: [], costs: [] };
const loads: number[] = [];
setInterval(() => loads.push(loadavg()[0]), 15_000).unref();

function note(taken: Sample): void {
  results.samples.push(taken);
  console.error(`${minutes()} min: ${titleOf(taken)}, ${taken.variant}: ${taken.published.toFixed(1)} s`);
}

console.error('This takes about 25 minutes.');
const world = await startWorld();

// One part's failure fails the run, but does not throw away the others' figures.
const failures: string[] = [];
function fail({ message }: Error): void {
  failures.push(`FAIL: ${message}`);
  console.error(message);
}
const run = (cohort: Cohort) => sample(world, cohort, note).catch(fail);
const count = (variant: Variant, state: State) => meter(world, variant, state).catch(fail);

const idle = (['rest', 'waiting'] as const).flatMap((state) => VARIANTS.map((each) => count(each, state)));
const sampled = COHORTS.map(run);
const oursOpen = run(OURS_OPEN).then(() => count('ours', 'open'));
const costs = await Promise.all([...idle, oursOpen]);
await Promise.all(sampled);
results.costs = costs.filter((cost) => cost !== undefined);
await world.plane.stop();

mkdirSync('build', { recursive: true });
writeFileSync(RAW, JSON.stringify(results));
writeFileSync(CHART, chart(results));
const load = [50, 100].map((percent) => percentile(loads, percent).toFixed(1));
console.log(`
${[report(results), ...failures].join('\n\n')}

${minutes()} minutes on ${availableParallelism()} cores (${cpus()[0].model}). Load average: median ${load[0]}, peak ${load[1]}.
The chart is in ${CHART}, and every sample in ${RAW}.`);
process.exitCode = failures.length === 0 && checks(results).every(({ passed }) => passed) ? 0 : 1;
