import { percentile } from '../../../bench/plane/samples.ts';
import { CASES, type Results, targets } from '../../../bench/propagation/results.ts';

/** The release takes `release` seconds with closed breakers and 10 with open ones. The gate alone makes 10 requests a minute. */
function run(release: number, closed: number, open: number, requests: number): Results {
  const seconds = { ours: { closed, open }, release: { closed: release, open: 10 } };
  const samples = CASES.flatMap((each) =>
    (['ours', 'release'] as const).map((variant) => {
      const published = seconds[variant][each.breaker];
      return { ...each, variant, published, schedulable: published };
    }),
  );
  return { samples, rest: { ours: { total: requests }, 'gate-alone': { total: 10 } } };
}

const verdicts = (results: Results) => targets(results).map(([, figure, most]) => figure <= most);

test('each target passes at its limit, and fails beyond it', () => {
  expect(verdicts(run(4, 1, 6, 20))).toEqual([true, true, true, true, true, true, true]);
  expect(verdicts(run(3.9, 1, 6.1, 20))).toEqual([true, false, true, false, false, false, true]);
  expect(verdicts(run(5, 1.1, 6, 21))).toEqual([false, true, false, true, true, true, false]);
});

test('what was not measured does not pass', () => {
  expect(verdicts({ samples: [], rest: {} })).not.toContain(true);
});

test('p95 is the slowest of five samples, and the second slowest of twenty', () => {
  const descending = (length: number) => Array.from({ length }, (_, index) => length - index);
  expect([percentile(descending(5), 95), percentile(descending(20), 95)]).toEqual([5, 19]);
});
