import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Breaker, REFILL, Subject } from './subject.ts';
import { isBaseline, type Variant } from './variants.ts';
import type { World } from './world.ts';

export type Change = 'first' | 'later';

export interface Sample {
  variant: Variant;
  breaker: Breaker;
  change: Change;
  /** Seconds from the Gateway's status to the InferenceCluster's address, and to its Schedulable. */
  published: number;
  schedulable: number;
  resources: number;
}

export interface Series {
  change: Change;
  count: number;
  /** The seconds over which the offsets spread. */
  span: number;
}

/** Clusters that work through the same series side by side. */
export interface Cohort {
  variant: Variant;
  breaker: Breaker;
  clusters: number;
  series: Series[];
  /** Seconds to idle before each change, in which the breaker gets its tokens back. */
  rest?: number;
}

/** One random offset in each equal part of the span, in random order: five samples then cover it all. */
function offsets({ count, span }: Series): number[] {
  const all: number[] = [];
  for (let part = 0; part < count; part++) {
    all.splice(randomInt(part + 1), 0, ((part + Math.random()) / count) * span);
  }
  return all;
}

const MAX_MISSES = 3;

export async function sample(world: World, cohort: Cohort, report: (sample: Sample) => void): Promise<void> {
  const { variant, breaker, rest = 0 } = cohort;
  const queues = cohort.series.map((series) => ({ change: series.change, left: offsets(series) }));

  async function install(): Promise<Subject> {
    const subject = new Subject(world, variant, breaker === 'open');
    await subject.install();
    if (breaker === 'open') return subject;
    await sleep(REFILL);
    if (subject.breaker !== 'closed') {
      await subject.giveAddress();
      await subject.until('a closed breaker', () => subject.breaker === 'closed');
    }
    return subject;
  }

  /** Undefined if the breaker is not as the cohort needs it at the moment of the change. */
  async function measure(subject: Subject, change: Change, offset: number): Promise<Sample | undefined> {
    // A baseline's offset counts from a poll, which either of these sets off.
    if (change === 'first' || isBaseline(variant) || subject.address === undefined) {
      await sleep(rest * 1000);
      await (change === 'first' ? subject.takeAddress() : subject.giveAddress());
    }
    await sleep((rest + offset) * 1000);
    if (subject.breaker !== breaker) return undefined;
    const times = await subject.timeNewAddress();
    return { variant, breaker, change, ...times, resources: subject.resourceCount };
  }

  async function work(): Promise<void> {
    let subject: Subject | undefined;
    let misses = 0;
    for (const { change, left } of queues) {
      for (let offset = left.pop(); offset !== undefined; offset = left.pop()) {
        subject ??= await install();
        const taken = await measure(subject, change, offset);
        misses = taken ? 0 : misses + 1;
        if (taken) {
          report(taken);
          continue;
        }
        if (misses > MAX_MISSES) throw new Error(`The breaker of ${subject.name} is not ${breaker}.`);
        left.push(offset);
        await subject.retire();
        subject = undefined;
      }
    }
    await subject?.retire();
  }

  await Promise.all(Array.from({ length: cohort.clusters }, work));
}
