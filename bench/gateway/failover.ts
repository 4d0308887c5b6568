// What a client with no retries sees while one of a model's two clusters has a fault.
import { setTimeout as sleep } from 'node:timers/promises';
import { modelClient } from '../../testkit/plane/data-plane/client.ts';
import { eventually, kinds, ref } from '../../testkit/plane/index.ts';
import { percentile, progress } from '../plane/samples.ts';
import { MODEL, PATIENCE, type Tenant } from './world.ts';

const REQUESTS = 1000;
const GAP_MS = 20;
/** The fault begins at this request, and lasts to the end. */
const FAULT_AT = 200;
/** Every tenth request is a stream of a second. The others take the server 0.3 s. */
const [STREAM_EVERY, STREAM_TOKENS] = [10, 10];

export async function measureFailover({ url, apiKey, pool, sites: [east, west] }: Tenant) {
  const client = modelClient({ model: MODEL, apiKey });
  const door = { url, address: east.address };
  const faults: Record<string, (isBroken: boolean) => unknown> = {
    'No fault': () => {},
    'Refuses connections': (isBroken) => west.dataPlane.setReachable(!isBroken),
    'Drops packets': (isBroken) => west.dataPlane.dropPackets(isBroken),
    'Loses its servers': (isBroken) =>
      west.kube.patch(ref(kinds.Deployment, 'gpus', pool.metadata.namespace), {
        spec: { replicas: isBroken ? 0 : 1 },
      }),
  };

  const rows: Record<string, Record<string, number>> = {};
  let usual: number | undefined;
  for (const [name, setBroken] of Object.entries(faults)) {
    progress(name);
    const sample = () => Promise.all(Array.from({ length: 20 }, () => client.chat(door)));
    await eventually(async () => new Set(await sample()).size === 2, PATIENCE, 'both clusters to answer');
    const counts = { answeredByWest: 0, failed: 0, streamsCutOnWest: 0 };
    const times: number[] = [];
    async function send(index: number): Promise<void> {
      const start = performance.now();
      let begunOn: string | undefined;
      try {
        const isStream = index % STREAM_EVERY === 0;
        const cluster = await (isStream
          ? client.stream(door, STREAM_TOKENS, undefined, (by) => (begunOn = by))
          : client.chat(door));
        if (cluster === 'west') counts.answeredByWest++;
        if (!isStream) times.push(performance.now() - start);
      } catch (error) {
        if (begunOn === 'west') return void counts.streamsCutOnWest++;
        counts.failed++;
        progress((error as Error).message);
      }
    }
    const running: unknown[] = [];
    for (let index = 0; index < REQUESTS; index++) {
      running.push(send(index), index === FAULT_AT && setBroken(true));
      await sleep(GAP_MS);
    }
    await Promise.all(running);
    await setBroken(false);
    usual ??= percentile(times, 50);
    const added = (percent: number) => Math.round(percentile(times, percent) - usual!);
    rows[name] = {
      requests: REQUESTS,
      ...counts,
      addedP50: added(50),
      addedP99: added(99),
      addedMax: added(100),
    };
  }
  await client.close();
  return rows;
}
