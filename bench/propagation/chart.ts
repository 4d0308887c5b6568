// The README's chart: every sample as a dot, over a bar that ends at p95. The axis is logarithmic.
import { percentile } from '../plane/samples.ts';
import { type Case, CASES, type Results, timesOf, TITLES, type Variant, variantsIn } from './results.ts';

const [WIDTH, LEFT, RIGHT, TOP, ROW, HEADING] = [800, 140, 690, 70, 22, 34];
const topOf = (index: number) =>
  CASES.slice(0, index).reduce((y, each) => y + HEADING + ROW * variantsIn(each).length, TOP);
const BOTTOM = topOf(CASES.length) + 8;
const [FASTEST, SLOWEST] = [0.03, 60];
const TICKS = { '0.1 s': 0.1, '1 s': 1, '10 s': 10, '1 min': 60 };
const COLOURS: Record<Variant, string> = {
  'gate-alone': '#bc4c00',
  release: '#6e7781',
  ours: '#0969da',
};
const TITLE = "From the Gateway's status to the InferenceCluster's";

function x(seconds: number): number {
  const share = Math.log(Math.max(seconds, FASTEST) / FASTEST) / Math.log(SLOWEST / FASTEST);
  return Math.round(LEFT + share * (RIGHT - LEFT));
}

const text = (left: number, y: number, words: string, attributes = '') =>
  `<text x="${left}" y="${y}" ${attributes}>${words}</text>`;

function row(results: Results, variant: Variant, each: Case, y: number): string[] {
  const times = timesOf(results, variant, each);
  const p95 = percentile(times, 95);
  const fill = `fill="${COLOURS[variant]}"`;
  return [
    text(LEFT - 10, y + 4, TITLES[variant], 'text-anchor="end"'),
    `<rect x="${LEFT}" y="${y - 8}" width="${x(p95) - LEFT}" height="16" ${fill} opacity="0.25"/>`,
    ...times.map((time) => `<circle cx="${x(time)}" cy="${y}" r="3" ${fill} opacity="0.7"/>`),
    text(
      WIDTH - 24,
      y + 4,
      `${p95.toFixed(p95 < 10 ? 1 : 0)} s`,
      `text-anchor="end" font-weight="bold" ${fill}`,
    ),
  ];
}

function group(results: Results, each: Case, index: number): string[] {
  const top = topOf(index);
  const change = each.change === 'first' ? 'First address' : 'Later change';
  const when = each.breaker === 'open' ? ", while Crossplane's circuit breakers are open" : '';
  return [
    text(24, top + 22, change + when, 'font-weight="bold"'),
    ...variantsIn(each).flatMap((variant, place) =>
      row(results, variant, each, top + HEADING + ROW * (place + 0.5)),
    ),
  ];
}

export function chart(results: Results): string {
  const height = BOTTOM + 36;
  const axis = Object.entries(TICKS).flatMap(([label, seconds]) => [
    ...CASES.map((_, index) => {
      const top = topOf(index) + HEADING;
      return `<path d="M${x(seconds)} ${top}V${topOf(index + 1)}" stroke="#d0d7de"/>`;
    }),
    text(x(seconds), BOTTOM + 12, label, 'text-anchor="middle" fill="#57606a"'),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1f2328">`,
    `<title>${TITLE}</title>`,
    // Its own background keeps it legible on a dark page.
    `<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>`,
    text(24, 34, TITLE, 'font-size="17" font-weight="bold"'),
    text(
      24,
      55,
      'Each dot is a sample, and each bar ends at p95. The scale is logarithmic.',
      'fill="#57606a"',
    ),
    text(WIDTH - 24, TOP + 22, 'p95', 'text-anchor="end" fill="#57606a"'),
    ...axis,
    ...CASES.flatMap((each, index) => group(results, each, index)),
    '</svg>\n',
  ].join('\n');
}
