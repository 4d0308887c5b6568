// What a cluster asks of both API servers while nothing happens to it.
import { setTimeout as sleep } from 'node:timers/promises';
import { tally } from '../../testkit/plane/index.ts';
import { type Breaker, REFILL, Subject } from './subject.ts';
import type { Variant } from './variants.ts';
import type { World } from './world.ts';

export type State = 'rest' | 'waiting' | 'open';

export interface Cost {
  variant: Variant;
  state: State;
  resources: number;
  /** Requests a minute. */
  control: { reads: number; writes: number };
  workload: { reads: number; writes: number };
}

const MINUTE = 60_000;

/** Minutes before the count and of the count. Ten of counting take in the provider's slowest poll. */
const WINDOWS: Record<State, { after: number; minutes: number; breaker: Breaker }> = {
  rest: { after: 9, minutes: 10, breaker: 'closed' },
  waiting: { after: 10, minutes: 10, breaker: 'closed' },
  open: { after: 0.25, minutes: 2, breaker: 'open' },
};

export async function meter(world: World, variant: Variant, state: State): Promise<Cost> {
  const { after, minutes, breaker } = WINDOWS[state];
  const subject = new Subject(world, variant, breaker === 'open');
  await subject.install();
  if (state === 'rest') await sleep(REFILL);
  if (state !== 'waiting') await subject.giveAddress();
  await sleep(after * MINUTE);
  const since = Date.now();
  await sleep(minutes * MINUTE);
  const until = Date.now();
  if (subject.breaker !== breaker) throw new Error(`The breaker of ${subject.name} is not ${breaker}.`);
  await subject.retire();

  const { name } = subject;
  const onControl = (await world.plane.requests({ since, until })).filter(
    (request) => request.namespace === name || request.name?.startsWith(name),
  );
  const onWorkload = await world.workload.requests({ since, until, as: name });
  const [control, workload] = [tally(onControl), tally(onWorkload)].map(({ reads, writes }) => ({
    reads: reads / minutes,
    writes: writes / minutes,
  }));
  return { variant, state, resources: subject.resourceCount, control, workload };
}

export const total = ({ control, workload }: Cost) =>
  control.reads + control.writes + workload.reads + workload.writes;
