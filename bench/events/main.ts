// What each event costs in a fleet, on the model, beside the last release. These are counts, and the same on any machine.
import { released, underTest } from '../../testkit/model/index.ts';
import { LAST_RELEASE } from '../../testkit/model/release-build.ts';
import { printTable, printTargets } from '../calls/report.ts';
import { costsOf, type Event, EVENTS, routesIn } from './events.ts';
import { POOLS, ROUTES_PER_CLUSTER } from './fleet.ts';
import type { Cost } from './meter.ts';

async function compareAt(size: number) {
  const [ours, old] = [await costsOf(underTest, size), await costsOf(released(), size)];
  const rows = (Object.keys(EVENTS) as Event[]).map((event) => {
    const both = (read: (cost: Cost) => number | string) => `${read(ours[event])} (${read(old[event])})`;
    return {
      event: EVENTS[event],
      calls: both(({ calls }) => calls),
      'MB of requests': both(({ bytes }) => (bytes / 1e6).toFixed(1)),
      applies: both(({ applies }) => applies),
      'routes that run': both(({ ran }) => routesIn(ran).length),
      'routes that change': both(({ changed }) => routesIn(changed).length),
    };
  });
  const fleet = `${size} clusters, ${POOLS} pools and ${ROUTES_PER_CLUSTER * size} routes`;
  printTable(`${fleet}, with ${LAST_RELEASE} in brackets`, rows);
  return { ours, old };
}

await compareAt(10);
const { ours, old } = await compareAt(100);
const percentOfOld = (event: Event) => (100 * ours[event].bytes) / old[event].bytes;
printTargets([
  ['Calls for an address change', ours.address.calls, 30],
  [`Its bytes, in percent of ${LAST_RELEASE}'s`, percentOfOld('address'), 100 / 10],
  [`The bytes of a minute at rest, in percent of ${LAST_RELEASE}'s`, percentOfOld('rest'), 100 / 3],
]);
