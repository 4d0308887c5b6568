// Whether ten times the size takes no more than about ten times the CPU. Usage: npm run bench:sizes [-- steps|plan]
import assert from 'node:assert/strict';
import { kilobytes, printMachine, printTable, printTargets } from '../calls/report.ts';
import { timePlan } from './plan.ts';
import { STEPS, timeStep } from './steps.ts';

const MOST = 12;
const [only] = process.argv.slice(2);
assert.ok([undefined, 'steps', 'plan'].includes(only), 'Give steps, plan or nothing.');
const targets: Parameters<typeof printTargets>[0] = [];

if (only !== 'plan') {
  const rows = [];
  for (const step of STEPS) {
    const [usual, large] = await timeStep(step);
    rows.push({
      step: step.title,
      count: `${step.usual} / ${10 * step.usual}`,
      request: `${kilobytes(usual!.bytes)} / ${kilobytes(large!.bytes)}`,
      'CPU ms a call': `${usual!.cpuMs.toFixed(1)} / ${large!.cpuMs.toFixed(1)}`,
    });
    targets.push([`${step.title}: CPU at ten times the size`, large!.cpuMs / usual!.cpuMs, MOST]);
  }
  printTable('Steps', rows);
}

if (only !== 'steps') {
  const runs = [await timePlan(20), await timePlan(200)];
  printTable(
    'plan',
    runs.map(({ clusters, xrs, bytes, seconds, mib }) => ({
      clusters,
      'outermost XRs': xrs,
      file: kilobytes(bytes),
      'CPU s': seconds.toFixed(1),
      'peak RSS MiB': mib.toFixed(0),
    })),
  );
  targets.push(['plan: CPU at ten times the clusters', runs[1]!.seconds / runs[0]!.seconds, MOST]);
}
printTargets(targets);
printMachine();
