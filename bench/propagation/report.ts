import { type State, total } from './costs.ts';
import { CASES, checks, type Results, summary, titleOf, variantsIn } from './results.ts';
import { TITLES } from './variants.ts';

const STATES: Record<State, string> = {
  rest: 'At rest',
  waiting: 'After waiting 10 minutes',
  open: 'Ready, breaker open',
};

/** Markdown, with columns that also line up in a terminal. */
function table(...rows: (string | number)[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const [head, ...body] = rows.map((row) => row.map((cell, column) => String(cell).padEnd(widths[column])));
  const rule = widths.map((width) => '-'.repeat(width));
  return [head, rule, ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const fixed = (...values: number[]) => values.map((value) => value.toFixed(1));

export function report(results: Results): string {
  const times = CASES.flatMap((each) =>
    variantsIn(each).map((variant) => {
      const { times, resources, p50, p95, max, schedulableP95 } = summary(results, variant, each);
      return [
        titleOf(each),
        TITLES[variant],
        resources,
        times.length,
        ...fixed(p50, p95, max, schedulableP95),
      ];
    }),
  );
  const costs = results.costs.map((cost) => {
    const { state, variant, resources, control, workload } = cost;
    const requests = fixed(control.reads, control.writes, workload.reads, workload.writes, total(cost));
    return [STATES[state], TITLES[variant], resources, ...requests];
  });
  const verdicts = checks(results).map(({ what, value, target, passed }) => [
    what,
    Number(value.toFixed(2)),
    target,
    passed ? 'pass' : 'FAIL',
  ]);
  const requests = ['Control reads', 'Control writes', 'Workload reads', 'Workload writes', 'Total'];
  return [
    "Seconds from the Gateway's status to the InferenceCluster's:",
    table(['Case', 'Variant', 'Resources', 'n', 'p50', 'p95', 'max', 'p95 to Schedulable'], ...times),
    'API requests per cluster per minute, not counting watches:',
    table(['State', 'Variant', 'Resources', ...requests], ...costs),
    table(['Target', 'Measured', 'Needed', 'Result'], ...verdicts),
  ].join('\n\n');
}
