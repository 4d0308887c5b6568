import { setTimeout as sleep } from 'node:timers/promises';
import { GAP_MS, sampleWith } from '../plane/samples.ts';
import type { Case, Sample, Variant } from './results.ts';
import type { Subject } from './subject.ts';

/** The seconds over which the changes spread: the longest poll or TTL that a variant may have to wait for. */
const SPANS: Record<Variant, number> = { 'gate-alone': 30, release: 5, ours: 3 };

/** One series, for which clusters of one variant work side by side. */
export async function sample(subjects: Subject[], { change, breaker }: Case): Promise<Sample[]> {
  const [{ variant }] = subjects;
  const samples: Sample[] = [];
  await sampleWith(subjects, SPANS[variant], async (subject, offset) => {
    if (change === 'first') await subject.takeAddress();
    await sleep(GAP_MS + offset);
    if (subject.breaker !== breaker) throw new Error(`The breakers of ${subject.name} are not ${breaker}.`);
    samples.push({ variant, change, breaker, ...(await subject.timeNewAddress()) });
  });
  return samples;
}
