// What a run measures, and the targets that it must meet.
import { LAST_RELEASE } from '../../testkit/model/release-build.ts';
import { percentile } from '../plane/samples.ts';

export const VARIANTS = ['gate-alone', 'release', 'ours'] as const;
export type Variant = (typeof VARIANTS)[number];
export type Breaker = 'closed' | 'open';

export const TITLES: Record<Variant, string> = {
  'gate-alone': 'The gate alone',
  release: LAST_RELEASE,
  ours: 'This function',
};

export interface Case {
  change: 'first' | 'later';
  breaker: Breaker;
}

export interface Sample extends Case {
  variant: Variant;
  /** Seconds from the Gateway's status to the InferenceCluster's address, and to its Schedulable. */
  published: number;
  schedulable: number;
}

export interface Results {
  samples: Sample[];
  /** Requests a minute, for one cluster at rest. */
  rest: Partial<Record<Variant, { total: number }>>;
}

export const CASES: Case[] = [
  { change: 'first', breaker: 'closed' },
  { change: 'later', breaker: 'closed' },
  { change: 'first', breaker: 'open' },
  { change: 'later', breaker: 'open' },
];

export function variantsIn({ change, breaker }: Case): Variant[] {
  if (change === 'later') return ['release', 'ours'];
  return breaker === 'closed' ? ['gate-alone', 'ours'] : ['ours'];
}

export const titleOf = ({ change, breaker }: Case) =>
  `${change === 'first' ? 'First address' : 'Later change'}, breakers ${breaker}`;

export function timesOf(
  { samples }: Results,
  variant: Variant,
  { change, breaker }: Case,
  until: 'published' | 'schedulable' = 'published',
): number[] {
  return samples
    .filter((each) => each.variant === variant && each.change === change && each.breaker === breaker)
    .map((each) => each[until]);
}

export type Target = [name: string, figure: number, most: number];

const MOST_SECONDS = 1;
/** Of the release's later change, with its breakers in the same state. */
const MOST_SHARE: Record<Breaker, number> = { closed: 0.25, open: 0.6 };
const MOST_COST = 2;

/** What was not measured is NaN, which meets no target. */
export function targets(results: Results): Target[] {
  const p95 = (variant: Variant, each: Case) => percentile(timesOf(results, variant, each), 95);
  const ofCase = (each: Case): Target[] => {
    const [title, ours] = [titleOf(each), p95('ours', each)];
    const share = ours / p95('release', { ...each, change: 'later' });
    const relative: Target = [
      `${title}: p95, over that of ${LAST_RELEASE}'s later change`,
      share,
      MOST_SHARE[each.breaker],
    ];
    return each.breaker === 'closed'
      ? [[`${title}: p95 in seconds`, ours, MOST_SECONDS], relative]
      : [relative];
  };
  const cost = (variant: Variant) => results.rest[variant]?.total ?? NaN;
  return [
    ...CASES.flatMap(ofCase),
    ['Requests at rest, over those of the gate alone', cost('ours') / cost('gate-alone'), MOST_COST],
  ];
}
