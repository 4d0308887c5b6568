// Runs the variants side by side on one plane, prints the figures, and draws the chart.
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SMALL_BURST, startPlane } from '../../testkit/plane/index.ts';
import { printMachine, printTable, printTargets } from '../calls/report.ts';
import { requestRates, SETTLE_MS } from '../plane/clusters.ts';
import { percentile, progress, spread } from '../plane/samples.ts';
import { chart } from './chart.ts';
import {
  CASES,
  type Results,
  targets,
  timesOf,
  titleOf,
  TITLES,
  type Variant,
  VARIANTS,
  variantsIn,
} from './results.ts';
import { sample } from './sampling.ts';
import { Subject } from './subject.ts';
import { startWorld, type World } from './world.ts';

const CHART = 'docs/propagation.svg';
/** Three passes of each XR, and six polls of our observer. */
const REST_MS = 180_000;

async function measure(world: World) {
  const install = (variant: Variant, count: number) =>
    Promise.all(Array.from({ length: count }, () => new Subject(world, variant).install()));
  progress('installing');
  const resting = (await Promise.all(VARIANTS.map((variant) => install(variant, 1)))).flat();
  const [alone, release, [first, later]] = await Promise.all([
    install('gate-alone', 4),
    install('release', 2),
    install('ours', 2),
  ]);
  await sleep(SETTLE_MS);

  progress('sampling with closed breakers');
  const since = Date.now();
  const closed = await Promise.all([
    sample(alone, { change: 'first', breaker: 'closed' }),
    sample(release, { change: 'later', breaker: 'closed' }),
    // These two wait for no timer but only for the processor, so they take turns.
    sample([first], { change: 'first', breaker: 'closed' }).then(async (samples) => [
      ...samples,
      ...(await sample([later], { change: 'later', breaker: 'closed' })),
    ]),
  ]);
  await sleep(Math.max(0, since + REST_MS - Date.now()));
  const window = { since, until: since + REST_MS };

  progress('sampling with open breakers');
  await world.plane.core.start(SMALL_BURST);
  // Until its controllers are back, Crossplane would not count the writes.
  await first.timeNewAddress();
  for (const subject of [first, later, ...release]) await subject.openBreakers();
  const open = await Promise.all([
    sample([first], { change: 'first', breaker: 'open' }),
    sample([later], { change: 'later', breaker: 'open' }),
    sample(release, { change: 'later', breaker: 'open' }),
  ]);

  const rest = [];
  for (const { variant, name } of resting)
    rest.push([variant, await requestRates(world, window, name)] as const);
  return { samples: [...closed, ...open].flat(), rest };
}

progress('This takes about 8 minutes.');
const plane = await startPlane({ name: 'propagation' });
const { samples, rest } = await startWorld(plane).then(measure).finally(plane.stop);
const results: Results = { samples, rest: Object.fromEntries(rest) };

printTable(
  "Seconds from the Gateway's status to the InferenceCluster's",
  CASES.flatMap((each) =>
    variantsIn(each).map((variant) => ({
      case: titleOf(each),
      variant: TITLES[variant],
      ...spread(timesOf(results, variant, each)),
      'p95 to Schedulable': percentile(timesOf(results, variant, each, 'schedulable'), 95).toFixed(2),
    })),
  ),
);
printTable(
  'Requests a minute, for one cluster at rest',
  rest.map(([variant, rates]) => ({
    variant: TITLES[variant],
    'control plane reads': rates.controlReads.toFixed(1),
    'control plane writes': rates.controlWrites.toFixed(1),
    workload: rates.workload.toFixed(1),
    total: rates.total.toFixed(1),
  })),
);
printTargets(targets(results));
printMachine();
writeFileSync(CHART, chart(results));
progress(`The chart is in ${CHART}.`);
