// npm run search: one worker for each core, and then the findings, shrunk.
import { writeSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { ACTIONS } from './actions/index.ts';
import { type Options, type Report, search, shrink, tell } from './search.ts';

const USAGE = `Usage: npm run search -- [--sequences N] [--seed FIRST] [--workers N] [--examples N] [--only ACTION,...] [--keys] [--replays N] [--trace]
Actions: ${Object.keys(ACTIONS).join(', ')}`;

function readFlags() {
  const text = (value: unknown) => ({ type: 'string', default: String(value) }) as const;
  const options = {
    sequences: text(1000),
    seed: text(1),
    workers: text(availableParallelism()),
    examples: text(1),
    only: text(''),
    replays: text(''),
  };
  const { values } = parseArgs({
    options: { ...options, trace: { type: 'boolean' }, keys: { type: 'boolean' } },
  });
  const numbers = [values.sequences, values.seed, values.workers, values.examples].map(Number);
  const only = values.only ? values.only.split(',') : values.keys ? Object.keys(ACTIONS) : undefined;
  if (
    numbers.some((each) => !Number.isInteger(each) || each < 1) ||
    !/^\d*$/.test(values.replays) ||
    only?.some((name) => !ACTIONS[name])
  ) {
    console.error(USAGE);
    process.exit(2);
  }
  const [count, first, workers, examples] = numbers;
  const replays = values.replays ? Number(values.replays) : undefined;
  return { count, first, workers, examples, only, replays, traced: values.trace };
}

async function inWorker(options: Options): Promise<Report> {
  // A larger young generation saves a good part of the time.
  const resourceLimits = { maxYoungGenerationSizeMb: 192 };
  const [report] = await once(
    new Worker(new URL(import.meta.url), { workerData: options, resourceLimits }),
    'message',
  );
  return report;
}

async function main(): Promise<void> {
  const { count, first, workers, examples, only, replays, traced } = readFlags();
  const seeds = Array.from({ length: count }, (_, index) => first + index);
  const shares = Array.from({ length: workers }, (_, worker) =>
    seeds.filter((seed) => seed % workers === worker),
  );
  const reports = await Promise.all(shares.map((share) => inWorker({ seeds: share, only, replays })));
  const { user, system } = process.cpuUsage();

  const kinds = [...new Set(reports.flatMap(({ failed }) => Object.keys(failed)))].sort();
  let failures = 0;
  for (const kind of kinds) {
    const failed = reports.flatMap((report) => report.failed[kind] ?? []).sort((a, b) => a.seed - b.seed);
    failures += failed.length;
    console.log(`\n${kind} (${failed.length} sequences)`);
    for (const failure of failed.slice(0, examples))
      console.log(tell(failure, await shrink(failure, kind, only, traced)));
  }

  const total = (name: string) => reports.reduce((sum, { totals }) => sum + (totals[name] ?? 0), 0);
  const mean = (name: string) => (total(name) / count).toFixed(1);
  console.log(
    `\n${failures} of ${count} sequences failed. They were played ${total('replays')} more times, under other timings.`,
  );
  console.log(
    `On average a sequence had ${mean('actions')} actions and ${mean('calls')} calls of the function, and took ${((user + system) / 1000 / count).toFixed(1)} ms of CPU.`,
  );
  console.log(
    `On the workload clusters it had ${mean('create')} creates, ${mean('change')} changes and ${mean('delete')} deletes.`,
  );
  console.log(
    `plan was compared with the model ${total('plans')} times, and ${total('plansThatDelete')} of its answers had a deletion.`,
  );
  if (total('keysRefused') + total('keysLetIn') > 0)
    console.log(
      `At rest, a route let a key in ${total('keysLetIn')} times, and refused one ${total('keysRefused')} times. Front doors gave ${total('doorAnswers')} answers.`,
    );
  process.exitCode = failures > 0 ? 1 : 0;
}

/** A worker's console holds lines back until its event loop turns, which it does not do during the search. */
const sayAtOnce = (news: string) => writeSync(2, `${news}\n`);

if (isMainThread) await main();
else parentPort!.postMessage(await search(workerData, sayAtOnce));
