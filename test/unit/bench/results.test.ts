import type { Cost } from '../../../bench/propagation/costs.ts';
import { CASES, checks, percentile, type Results } from '../../../bench/propagation/results.ts';
import { FASTER } from '../../../bench/propagation/variants.ts';

/** The gate alone takes 100 s everywhere, the faster set-ups take 4 s, and a cluster at rest makes 10 requests a minute. */
function run(ours: number, resources: number, waiting: number): Results {
  const samples = CASES.flatMap((each) => [
    { ...each, variant: 'ours' as const, published: ours, schedulable: ours, resources },
    { ...each, variant: 'gate-alone' as const, published: 100, schedulable: 100, resources },
    ...FASTER.map((variant) => ({ ...each, variant, published: 4, schedulable: 4, resources })),
  ]);
  const cost = (state: Cost['state'], reads: number): Cost => ({
    variant: 'ours',
    state,
    resources,
    control: { reads: 0, writes: 1 },
    workload: { reads: reads - 1, writes: 0 },
  });
  return { samples, costs: [cost('rest', 10), cost('waiting', waiting)] };
}

const verdicts = (results: Results) => checks(results).map(({ passed }) => passed);

test('each target passes at its limit, and fails beyond it', () => {
  expect(verdicts(run(2, 36, 20))).toEqual([true, true, true, true, false, false, true, true]);
  expect(verdicts(run(10, 35, 20))).toEqual([true, true, false, false, true, true, false, true]);
  expect(verdicts(run(10.1, 36, 21))).toEqual([false, false, false, false, true, true, true, false]);
  expect(verdicts(run(9.9, 36, 20)).slice(4, 6)).toEqual([false, false]);
});

test('what was not measured does not pass', () => {
  expect(verdicts({ samples: [], costs: [] })).not.toContain(true);
});

test('p95 is the slowest of five samples, and the second slowest of twenty', () => {
  const descending = (length: number) => Array.from({ length }, (_, index) => length - index);
  expect([percentile(descending(5), 95), percentile(descending(20), 95)]).toEqual([5, 19]);
});
