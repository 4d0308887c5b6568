import { setTimeout as sleep } from 'node:timers/promises';
import type { World } from './world.ts';

/** Three seconds' worth. */
const STREAM_TOKENS = 30;

export interface Outcome {
  /** How many requests and streams each cluster answered whole. */
  answered: Record<string, number>;
  /** `begunOn` is the cluster whose headers of a stream had reached the client. */
  failures: { message: string; begunOn?: string }[];
}

/**
 * Makes a change while an application sends five requests and five streams a second to the world's one URL, from a second
 * before it until two after. `clientNow` gives the client for each request, as its key may be rotated.
 */
export async function underLoad(
  { door, client }: World,
  change: () => Promise<unknown>,
  clientNow = () => client,
): Promise<Outcome> {
  const outcome: Outcome = { answered: {}, failures: [] };
  const requests: Promise<unknown>[] = [];
  function send(isStream: boolean): void {
    let begunOn: string | undefined;
    const request = isStream
      ? clientNow().stream(door, STREAM_TOKENS, undefined, (cluster) => (begunOn = cluster))
      : clientNow().chat(door);
    requests.push(
      request.then(
        (cluster) => (outcome.answered[cluster] = (outcome.answered[cluster] ?? 0) + 1),
        (error) =>
          outcome.failures.push({ message: `${new Date().toISOString()} ${error.message}`, begunOn }),
      ),
    );
  }

  const timer = setInterval(() => send(requests.length % 2 === 1), 100);
  try {
    await sleep(1000);
    await change();
    await sleep(2000);
  } finally {
    clearInterval(timer);
    await Promise.all(requests);
  }
  return outcome;
}

/** No request may fail, and these clusters must have answered. */
export async function losesNothing(
  world: World,
  answeredBy: string[],
  change: () => Promise<unknown>,
  clientNow?: () => World['client'],
) {
  const { answered, failures } = await underLoad(world, change, clientNow);
  expect({ failures, answeredBy: Object.keys(answered).sort() }).toEqual({ failures: [], answeredBy });
}
