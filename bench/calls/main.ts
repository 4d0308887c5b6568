// What a call costs: our function doing its whole job, beside functions that do nothing on the stock SDKs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { decodeResponse } from '../../testkit/support/server.ts';
import { assertWholeJob, steadyStack } from '../requests/stack.ts';
import { tagOf, variantsOf } from '../requests/wire.ts';
import { checkingOnce, interleave, quantile, Series } from './measure.ts';
import { kilobytes, printMachine, printTable, printTargets } from './report.ts';
import { type Command, ours, start } from './server.ts';

const { values } = parseArgs({
  options: {
    // V8 takes a few thousand calls to compile it all. A pod lives for millions.
    'warm-up': { type: 'string', default: '30' },
    rounds: { type: 'string', default: '20' },
  },
});
const COLD_STARTS = 3;
const SIZES = [
  { title: 'The full stack', copies: 0, variants: 50, callsPerRound: 100 },
  { title: 'Ten times that', copies: 12, variants: 5, callsPerRound: 5 },
];

const peer = (file: string) => fileURLToPath(new URL(`peers/${file}`, import.meta.url));
const cache = String(execFileSync(peer('install.sh'), { stdio: ['ignore', 'pipe', 'inherit'] })).trim();
const COMMANDS: Record<string, Command> = {
  'function-serving-stack': ours,
  'Go pass-through': (address) => [`${cache}/go/pass-through`, address],
  'TypeScript pass-through': (address) => [process.execPath, peer('typescript.js'), address],
  'Python pass-through': (address) => [`${cache}/python/bin/python`, peer('python.py'), address],
};

async function prepare({ title, copies, variants, callsPerRound }: (typeof SIZES)[number]) {
  const request = await steadyStack(copies);
  const requests = variantsOf(request, variants);
  const series: Series[] = [];
  for (const command of Object.values(COMMANDS)) {
    const check = checkingOnce((answer, index) => {
      assert.equal(decodeResponse(answer).meta?.tag, tagOf(index));
      if (command === ours) assertWholeJob(request, answer);
    });
    series.push(new Series(await start(command, requests[0]!), requests, check, callsPerRound));
  }
  const resources = Object.keys(request.observed.resources).length;
  return { title: `${title}: ${resources} observed resources, ${kilobytes(requests[0]!.length)}`, series };
}

/** From the start of the process to its first answer. */
async function coldStarts(request: Buffer): Promise<number[]> {
  const samples = Object.values(COMMANDS).map((): number[] => []);
  for (let round = 0; round < COLD_STARTS; round++) {
    for (const [index, command] of Object.values(COMMANDS).entries()) {
      const server = await start(command, request);
      samples[index]!.push(server.coldStartMs);
      await server.stop();
    }
  }
  return samples.map((each) => quantile(each, 0.5));
}

const sizes = [await prepare(SIZES[0]!), await prepare(SIZES[1]!)];
const all = sizes.flatMap(({ series }) => series);
await interleave(all, Number(values['warm-up']), Number(values.rounds));

for (const { title, series } of sizes) {
  const cold = await coldStarts(series[0]!.requests[0]!);
  const rows = series.map((each, index) => ({
    server: Object.keys(COMMANDS)[index]!,
    calls: each.calls,
    'CPU ms a call': each.cpuMsPerCall.toFixed(2),
    'in warm-up': each.cpuMsPerWarmUpCall.toFixed(2),
    'p50 ms': each.latencyMs(0.5).toFixed(1),
    'p99 ms': each.latencyMs(0.99).toFixed(1),
    'peak RSS MB': each.server.peakMemoryMb().toFixed(0),
    'cold start ms': cold[index]!.toFixed(0),
  }));
  printTable(title, rows);
}
await Promise.all(all.map(({ server }) => server.stop()));

const [own, go, typescript] = all.map(({ cpuMsPerCall }) => cpuMsPerCall);
printTargets([
  ["Our CPU a call, over Go's", own! / go!, 0.7],
  ["Our CPU a call, over TypeScript's", own! / typescript!, 0.7],
]);
printMachine();
