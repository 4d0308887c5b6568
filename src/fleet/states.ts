// The state of a pool or a route on one cluster, its clock, and the condition Serving that sums the states up.
import { type State, STATES } from '../api/statuses.ts';
import type { Call } from '../function/call.ts';
import { clip, listSome } from '../function/message.ts';
import type { Verdict } from '../function/reasons.ts';
import { secondsSince } from '../resources/ttl.ts';
import { readTime } from '../resources/views/conditions.ts';

export interface Diagnosis<S extends State = Exclude<State, 'Draining'>> {
  readonly state: S;
  /** The cause, and what to check. Undefined if there is nothing to say. */
  readonly why?: string | undefined;
}

/** An entry of an XR's status. */
interface Entry {
  readonly state?: State | undefined;
  readonly since?: string | undefined;
}

/** When `state` began: the time in the last status if it had that state, and otherwise now. */
export function sinceOf(call: Call, before: Entry | undefined, state: State): string {
  const since = before?.state === state ? readTime(before.since) : undefined;
  return new Date(since ?? call.now).toISOString();
}

/** What is left of a wait that began at `since`. Zero or less once it is over. */
export function secondsLeft(call: Call, since: string | undefined, wait: number): number {
  return wait - secondsSince(call, since);
}

/** `notes` are further sentences. With no clusters they are all of the message, so one of them must say why. */
export function servingVerdict(
  clusters: readonly (Diagnosis<State> & { readonly name: string })[],
  notes: readonly (string | undefined)[],
): Verdict<'Serving'> {
  const serving = clusters.filter(({ state }) => state === 'Serving').length;
  const causes = clusters
    .toSorted((a, b) => Number(a.state === 'Serving') - Number(b.state === 'Serving'))
    .flatMap(({ name, state, why }) => (why === undefined ? [] : `${name} (${state}): ${why}`));
  const sentences = [
    clusters.length > 0 ? `Serving on ${serving} of ${clusters.length} clusters.` : undefined,
    // With quotes in them, the causes could fill the message and cut the notes off.
    causes.length > 0 ? `${clip(listSome(causes, 4, '. '), 1200)}.` : undefined,
    ...notes,
  ];
  // STATES ends with Serving, so this is the state of the cluster that is nearest to it.
  const reason = STATES.findLast((state) => clusters.some((each) => each.state === state)) ?? 'NotRouted';
  return { reason, message: sentences.filter((each) => each !== undefined).join(' ') };
}
