// The statistics of a run, and the targets that it must meet.
import { type Cost, total } from './costs.ts';
import type { Change, Sample } from './sampling.ts';
import type { Breaker } from './subject.ts';
import { FASTER, TITLES, type Variant, VARIANTS } from './variants.ts';

export interface Results {
  samples: Sample[];
  costs: Cost[];
}

export interface Case {
  change: Change;
  breaker: Breaker;
}

export const CASES: Case[] = [
  { change: 'first', breaker: 'closed' },
  { change: 'first', breaker: 'open' },
  { change: 'later', breaker: 'closed' },
  { change: 'later', breaker: 'open' },
];

/** The one case in which the faster set-ups are measured. */
export const STEADY: Case = { change: 'later', breaker: 'closed' };

export function variantsIn({ change, breaker }: Case): Variant[] {
  if (breaker === 'open') return VARIANTS.filter((variant) => variant !== 'no-gate');
  return change === STEADY.change ? [...VARIANTS, ...FASTER] : [...VARIANTS];
}

export const titleOf = ({ change, breaker }: Case) =>
  `${change === 'first' ? 'First address' : 'Later change'}, breaker ${breaker}`;

const SPEED_UP: Record<Change, number> = { first: 10, later: 50 };
export const FASTER_SPEED_UP = 2.5;
const MAX_COST_OF_WAITING = 2;
const MIN_PADDED_RESOURCES = 36;

/** By nearest rank, so always a time that was measured: of five samples, p95 is the slowest. */
export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;
}

export function summary({ samples }: Results, variant: Variant, { change, breaker }: Case) {
  const own = samples.filter((s) => s.variant === variant && s.change === change && s.breaker === breaker);
  const times = own.map((each) => each.published);
  const schedulable = own.map((each) => each.schedulable);
  return {
    times,
    p50: percentile(times, 50),
    p95: percentile(times, 95),
    max: percentile(times, 100),
    schedulableP95: percentile(schedulable, 95),
    resources: percentile(
      own.map((each) => each.resources),
      1,
    ),
  };
}

export interface Check {
  what: string;
  value: number;
  target: string;
  passed: boolean;
}

const atLeast = (what: string, value: number, least: number): Check => ({
  what,
  value,
  target: `>= ${least}`,
  passed: value >= least,
});

/** What was not measured is NaN, which passes nothing. */
export function checks(results: Results): Check[] {
  const speedUps = CASES.map((each) => {
    const ratio = summary(results, 'gate-alone', each).p95 / summary(results, 'ours', each).p95;
    return atLeast(`${titleOf(each)}: the gate alone's p95 over ours`, ratio, SPEED_UP[each.change]);
  });
  const faster = FASTER.map((variant) => {
    const ratio = summary(results, 'ours', STEADY).p95 / summary(results, variant, STEADY).p95;
    return atLeast(`${titleOf(STEADY)}: the default's p95 over "${TITLES[variant]}"`, ratio, FASTER_SPEED_UP);
  });
  const padded = results.samples.filter(({ breaker }) => breaker === 'open').map((each) => each.resources);
  const [waiting, rest] = ['waiting', 'rest'].map((state) => {
    const cost = results.costs.find((each) => each.variant === 'ours' && each.state === state);
    return cost ? total(cost) : NaN;
  });
  return [
    ...speedUps,
    ...faster,
    atLeast(
      'Resources in the smallest stack with an open breaker',
      percentile(padded, 1),
      MIN_PADDED_RESOURCES,
    ),
    {
      what: 'Our requests after waiting 10 minutes, over those at rest',
      value: waiting / rest,
      target: `<= ${MAX_COST_OF_WAITING}`,
      passed: waiting / rest <= MAX_COST_OF_WAITING,
    },
  ];
}
