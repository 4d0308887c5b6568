// The most CPU and memory that one call is known to take. Usage: npm run bench:limits [-- PART_OF_A_TITLE]
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { LIMITS } from '../../src/util/limits.ts';
import { decodeResponse } from '../../testkit/support/server.ts';
import { kilobytes, printMachine, printTable, printTargets } from '../calls/report.ts';
import { ours, type Running, start } from '../calls/server.ts';
import { type Case, stackRequest } from './case.ts';
import { INPUT_CASES } from './inputs.ts';
import { INSTALLED_CASES } from './installed.ts';
import { OTHER_CASES } from './other-steps.ts';

const MOST_SECONDS = 3;
const MOST_MIB = 384;
/** Crossplane repeats a call, and the garbage of one is still there when the next begins. */
const LEAST_CALLS = 3;

const peakMib = (server: Running) => (server.peakMemoryMb() * 1e6) / 2 ** 20;
const startServer = () => start(ours, stackRequest({}));

function podMib(): number {
  const text = readFileSync(
    new URL('../../examples/operations/runtime-config.yaml', import.meta.url),
    'utf8',
  );
  const { memory } = parse(text).spec.deploymentTemplate.spec.template.spec.containers[0].resources.limits;
  return Number(/^(\d+)Mi$/.exec(memory)![1]);
}

/** Sends the requests one at a time. Resolves to the CPU seconds of the slowest call, and the last answer. */
async function send(server: Running, requests: Buffer[]) {
  let seconds = 0;
  let answer: Buffer = Buffer.alloc(0);
  for (const request of requests) {
    const before = server.cpuMs();
    answer = await server.call(request);
    seconds = Math.max(seconds, (server.cpuMs() - before) / 1000);
  }
  return { seconds, answer };
}

/** On a new server, whose code is not yet compiled and whose caches are empty. */
async function measure({ title, answer: expected }: Case, requests: Buffer[]) {
  const server = await startServer();
  const repeats = Array(Math.max(0, LEAST_CALLS - requests.length)).fill(requests.at(-1));
  const { seconds, answer } = await send(server, [...requests, ...repeats]);
  const mib = peakMib(server);
  await server.stop();

  const { results, conditions } = decodeResponse(answer);
  const said = [...results, ...conditions].map(({ reason, message }) => `${reason}: ${message}`).join('\n');
  // The other cases still run, so that one run shows every such case.
  if (!expected.test(said)) {
    console.error(`FAIL: the answer does not match ${expected}\n${said.slice(0, 300)}`);
    process.exitCode = 1;
  }
  return { title, bytes: requests.at(-1)!.length, seconds, mib };
}

const cases = [...INPUT_CASES, ...INSTALLED_CASES, ...OTHER_CASES].filter(({ title }) =>
  title.includes(process.argv[2] ?? ''),
);
assert.ok(cases.length > 0, 'No case has that in its title.');
const [rows, requests] = [[] as Awaited<ReturnType<typeof measure>>[], [] as Buffer[]];
for (const each of cases) {
  console.error(each.title);
  const built = [await each.build()].flat();
  rows.push(await measure(each, built));
  requests.push(...built);
}

// One server gets them all, so each meets the caches and the garbage of those before it.
const server = await startServer();
const { seconds } = await send(server, requests);
rows.push({ title: 'All of these in turn, on one server', bytes: 0, seconds, mib: peakMib(server) });
// The client queues what is past openCalls, so the server always has that many requests in memory.
await Promise.all(requests.map((request) => server.call(request)));
const crowdedMib = peakMib(server);
await server.stop();

printTable(
  'The slowest call of each case, and the peak RSS of the server',
  rows.map(({ title, bytes, seconds, mib }) => ({
    case: title,
    request: bytes > 0 ? kilobytes(bytes) : '',
    'CPU s': seconds.toFixed(2),
    MiB: mib.toFixed(0),
    result: seconds <= MOST_SECONDS && mib <= MOST_MIB ? 'pass' : 'FAIL',
  })),
);
printTargets([
  ['CPU seconds of one call', Math.max(...rows.map((row) => row.seconds)), MOST_SECONDS],
  ['Peak RSS in MiB', Math.max(...rows.map((row) => row.mib)), MOST_MIB],
  [`The same with ${LIMITS.openCalls} calls open, against the example pod's limit`, crowdedMib, podMib()],
]);
console.log(`\nThe server ran as: ${ours('127.0.0.1:PORT').join(' ')}`);
printMachine();
