// What the watching of model servers costs, how soon a change shows, and how long a failover takes.
import { FLEET_DEFAULTS } from '../../src/api/fleet-spec.ts';
import { printMachine, printTable, printTargets } from '../calls/report.ts';
import { percentile } from '../propagation/results.ts';
import { FAILOVER_AFTER_SECONDS, timeFailover, timeStates } from './changes.ts';
import { costOfWatching } from './cost.ts';
import { startWorld } from './world.ts';

const row = (change: string, seconds: number[]) => ({
  change,
  samples: seconds.length,
  p50: percentile(seconds, 50).toFixed(1),
  p95: percentile(seconds, 95).toFixed(1),
});

console.error('This takes about 13 minutes.');
const world = await startWorld();
try {
  const cost = await costOfWatching(world);
  console.error(`The watching adds ${cost.requests.toFixed(1)} requests a minute. Timing the changes...`);
  const { losses, returns, withOpenBreaker } = await timeStates(world);
  printTable(
    `Seconds until a route shows it. The pool's breaker was open for ${withOpenBreaker} of the losses.`,
    [row('The last server goes', losses), row('A server is back', returns)],
  );
  printTable('Seconds from the loss of a cluster to an answer from another', [
    row(`failoverAfterSeconds: ${FAILOVER_AFTER_SECONDS}`, await timeFailover(world)),
  ]);
  printTargets([
    [
      "The last server's loss at p95, over pollSeconds",
      percentile(losses, 95) / FLEET_DEFAULTS.pollSeconds,
      4 / 3,
    ],
    ['New versions stored at rest', cost.versions, 0],
    ['Requests a minute that the watching adds, for a pool on a cluster', cost.requests, 60],
  ]);
  printMachine();
} finally {
  await world.plane.stop();
}
