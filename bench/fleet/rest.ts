import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { kinds, record, tally } from '../../testkit/plane/index.ts';
import { type Fleet, XRS } from './fleet.ts';

/** Linux counts user and system time in hundredths of a second. */
function cpuSeconds(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** Leaves the fleet alone for a while. Requests are per minute, and CPU is in cores. */
export async function atRest({ plane, workload }: Fleet, seconds: number) {
  const stored = await record([plane.kube, [...XRS, kinds.Object, kinds.Usage]]);
  const cpu = () => [plane.function.pid, plane.core.pid].map(cpuSeconds);
  const [since, before, versionsBefore] = [Date.now(), cpu(), stored.changes().length];
  await sleep(seconds * 1000);
  const [until, after] = [Date.now(), cpu()];
  stored.stop();

  const elapsed = (until - since) / 1000;
  const rates = async (requests: typeof plane.requests, user?: string) => {
    const { reads, writes } = tally(await requests({ since, until, user }));
    return { requests: ((reads + writes) * 60) / elapsed, writes: (writes * 60) / elapsed };
  };
  const cores = (index: number) => (after[index]! - before[index]!) / elapsed;
  return {
    control: await rates(plane.requests),
    workload: await rates(workload.requests, 'provider'),
    versions: stored.changes().length - versionsBefore,
    cores: { function: cores(0), core: cores(1) },
  };
}
