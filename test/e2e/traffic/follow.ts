import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, type KubeObject } from '../../../testkit/plane/index.ts';
import { PATIENCE } from '../fleet/expect.ts';
import type { World } from './world.ts';

/** Eight seconds' worth. Envoy cuts a stream about four seconds after its HTTPRoute is deleted. */
const STREAM_TOKENS = 80;

/** A client that reads a route's endpoints twice a second, and each time sends a request and a stream to each that is ready. */
function follow({ kube, newClient }: World, route: KubeObject) {
  const client = newClient();
  const failures: string[] = [];
  const answeredBy = new Set<string>();
  const requests: Promise<unknown>[] = [];
  const fail = (why: string) => failures.push(`${new Date().toISOString()} ${why}`);
  let stopped = false;

  const loop = (async () => {
    for (; !stopped; await sleep(500)) {
      const ready = (await kube.get(route)).status.endpoints.filter((each: any) => each.ready);
      if (ready.length === 0) fail('No endpoint is ready.');
      for (const endpoint of ready) {
        for (const request of [client.chat(endpoint), client.stream(endpoint, STREAM_TOKENS)]) {
          const failed = (error: Error) => fail(`${endpoint.url}: ${error.message}`);
          requests.push(request.then((cluster) => answeredBy.add(cluster), failed));
        }
      }
    }
  })();

  /** Waits for the requests that run. */
  return async function stop() {
    stopped = true;
    await loop;
    await Promise.all(requests);
    return { failures, answeredBy: [...answeredBy].sort() };
  };
}

/** Makes a change while a client follows each of the routes. No request may fail, and these clusters must have answered. */
export async function losesNothing(
  world: World,
  routes: KubeObject[],
  answeredBy: string[],
  change: () => Promise<unknown>,
): Promise<void> {
  const stops = routes.map((route) => follow(world, route));
  const stopAll = () => Promise.all(stops.map((stop) => stop()));
  await change().finally(stopAll);
  expect(await stopAll()).toEqual(routes.map(() => ({ failures: [], answeredBy })));
}

/** Opens a stream of an hour. The function that this returns takes one more second of it, and rejects if it has been cut. */
export async function holdStream({ newClient }: World, endpoint: any) {
  let [received, last] = [0, Infinity];
  const stream = newClient().stream(endpoint, 36_000, () => ++received < last);
  stream.catch(() => {});
  await eventually(() => received > 0, PATIENCE, 'the first token');
  return () => {
    last = received + 10;
    return stream;
  };
}
