import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, isTrue, kinds, record, tally } from '../../testkit/plane/index.ts';
import { type Fleet, follow, PATIENCE } from './fleet.ts';

const XRS = [kinds.InferenceCluster, kinds.ServingStack];

const SETTLE_MS = 15_000;

/**
 * Ends the install, and gives the number of XRs whose circuit breaker it opened. Such an XR is polled fast for
 * over five minutes; core keeps its breakers in memory, so a restart saves that wait. This never looks at
 * whether the XRs still change, which is what `atRest` checks.
 */
export async function settle({ plane }: Fleet): Promise<number> {
  const followed = await Promise.all(XRS.map((kind) => follow(plane, kind)));
  const open = () => followed.flatMap(({ all }) => all()).filter((xr) => !isTrue(xr, 'Responsive')).length;
  await sleep(SETTLE_MS);
  const opened = open();
  await plane.core.start();
  const since = Date.now();
  const hasRun = async ({ all }: (typeof followed)[number]) => {
    const resource = `${all()[0]!.kind.toLowerCase()}s`;
    const passes = await plane.requests({ since, user: 'core', resource, subresource: 'status' });
    return new Set(passes.map(({ name }) => name)).size === all().length;
  };
  for (const each of followed) await eventually(() => hasRun(each), PATIENCE, 'a pass of each XR', 5000);
  await eventually(() => open() === 0, PATIENCE, 'each XR to be Responsive');
  await sleep(SETTLE_MS);
  for (const { stop } of followed) stop();
  return opened;
}

/** Linux counts user and system time in hundredths of a second. */
function cpuSeconds(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

const machineSeconds = () =>
  cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0) / 1000;

export type Rest = Awaited<ReturnType<typeof atRest>>;

/** Leaves the fleet alone for a while. Requests are per minute, and CPU is in cores. */
export async function atRest({ plane, workload }: Fleet, seconds: number) {
  const xrs = await record([plane.kube, XRS]);
  const composed = await record([plane.kube, [kinds.Object, kinds.Release, kinds.Usage]]);
  const cpu = () => [cpuSeconds(plane.function.pid), cpuSeconds(plane.core.pid), machineSeconds()];
  const [since, before] = [Date.now(), cpu()];
  const [xrsBefore, composedBefore] = [xrs.changes().length, composed.changes().length];
  await sleep(seconds * 1000);
  const [until, after] = [Date.now(), cpu()];
  xrs.stop();
  composed.stop();

  const elapsed = (until - since) / 1000;
  const perMinute = (count: number) => (count * 60) / elapsed;
  const rates = async (requests: typeof plane.requests, user?: string) => {
    const { reads, writes } = tally(await requests({ since, until, user }));
    return { requests: perMinute(reads + writes), writes: perMinute(writes) };
  };
  const cores = (index: number) => (after[index]! - before[index]!) / elapsed;
  return {
    control: await rates(plane.requests),
    workload: await rates(workload.requests, 'provider'),
    xrsWatched: xrsBefore,
    xrsReady: xrs.changes().every(({ object }) => isTrue(object, 'Ready')),
    xrChanges: xrs.changes().length - xrsBefore,
    composedChanges: composed.changes().length - composedBefore,
    cores: { function: cores(0), core: cores(1), machine: cores(2) },
  };
}
