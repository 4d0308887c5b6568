// Many calls at once, a tenth of them malformed: every answer must be right, and memory must not grow.
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { status } from '@grpc/grpc-js';
import { decodeResponse } from '../../testkit/support/server.ts';
import { checkingOnce, quantile } from '../calls/measure.ts';
import { kilobytes, printMachine, printTable, printTargets } from '../calls/report.ts';
import { ours, start } from '../calls/server.ts';
import { assertWholeJob, steadyStack } from '../requests/stack.ts';
import { randomFrom, tagOf, variantsOf } from '../requests/wire.ts';

const { values } = parseArgs({ options: { calls: { type: 'string', default: '100000' } } });
const CALLS = Number(values.calls);
const IN_FLIGHT = 50;
const PARTS = 10;

const request = await steadyStack();
// A prime number of them, so that every one takes its turn as a good call.
const requests = variantsOf(request, 31);
const checkAnswer = checkingOnce((answer, index) => {
  assert.equal(decodeResponse(answer).meta?.tag, tagOf(index));
  assertWholeJob(request, answer);
});

const random = randomFrom(1);
const DAMAGE: ((bytes: Buffer) => Buffer)[] = [
  // Inside the observed state, which is most of the first half.
  (bytes) => bytes.subarray(0, 100 + Math.floor((random() * bytes.length) / 2)),
  (bytes) => Buffer.concat([bytes, Buffer.from([0xff])]),
  () => Buffer.from(Array.from({ length: 1000 }, () => random() * 256)),
  // Well framed, and in the Input, so that it is found only while the step runs.
  (bytes) => {
    const at = bytes.lastIndexOf('charts.jetstack.io');
    return Buffer.from(bytes).fill(0xff, at, at + 1);
  },
];

const server = await start(ours, requests[0]!);
const memory = Array.from({ length: PARTS }, (): number[] => []);
const tally = { 'good, answered correctly': 0, 'malformed, refused': 0, wrong: 0 };

async function callOnce(number: number): Promise<keyof typeof tally> {
  const index = number % requests.length;
  if (number % 10 === 0) {
    const damaged = DAMAGE[(number / 10) % DAMAGE.length]!(requests[index]!);
    await assert.rejects(server.call(damaged), { code: status.INVALID_ARGUMENT });
    if (number % (CALLS / PARTS) === 0)
      console.error(`${number} calls, peak ${server.peakMemoryMb().toFixed(0)} MB, ${tally.wrong} wrong`);
    memory[Math.floor((number * PARTS) / CALLS)]!.push(server.memoryMb());
    return 'malformed, refused';
  }
  checkAnswer(await server.call(requests[index]!), index);
  return 'good, answered correctly';
}

let sent = 0;
async function keepCalling(): Promise<void> {
  while (sent < CALLS) {
    const outcome = await callOnce(sent++).catch((error) => {
      if (tally.wrong === 0) console.error(error);
      return 'wrong' as const;
    });
    tally[outcome]++;
  }
}

await Promise.all(Array.from({ length: IN_FLIGHT }, keepCalling));
const [peak, cpuMs] = [server.peakMemoryMb(), server.cpuMs()];
await server.stop();

printTable(`${CALLS} calls of ${kilobytes(requests[0]!.length)}, ${IN_FLIGHT} in flight`, [
  { ...tally, 'CPU ms a call': (cpuMs / CALLS).toFixed(2) },
]);
printTable(
  'Memory',
  memory.map((samples, part) => ({
    'up to call': ((part + 1) * CALLS) / PARTS,
    'median RSS MB': quantile(samples, 0.5).toFixed(0),
    'highest RSS MB': quantile(samples, 1).toFixed(0),
  })),
);
printTargets([
  ['Wrong answers', tally.wrong, 0],
  ['Peak RSS in MB', peak, 200],
  // The first tenth is warm-up.
  [
    'Median RSS in the last tenth, over the second',
    quantile(memory.at(-1)!, 0.5) / quantile(memory[1]!, 0.5),
    1.1,
  ],
]);
printMachine();
