import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, kinds, type KubeObject } from '../../testkit/plane/index.ts';
import { type Fleet, PATIENCE } from './fleet.ts';

/** Changes in flight. It is the same at every size, so that only the fleet around them differs. */
export const LANES = 5;

/** The observer's poll. A random pause of up to this spreads the changes over its phase. */
const POLL_MS = 5000;
/** Keeps a small fleet, whose clusters are each changed often, from opening its circuit breakers. */
const GAP_MS = 3000;

/** Changes addresses, and gives the seconds that each took from the Gateway's status to the InferenceCluster's. */
export async function propagate({ plane, workload, names }: Fleet, samples: number): Promise<number[]> {
  const [onGateway, onCluster] = [new Map<string, number>(), new Map<string, number>()];
  const firstSeen = (times: Map<string, number>, read: (status: any) => string) => (object: KubeObject) => {
    const address = read(object.status);
    if (!times.has(address)) times.set(address, performance.now());
  };
  const stops = [
    await workload.kube.watch(
      kinds.Gateway,
      firstSeen(onGateway, (status) => status?.addresses?.[0]?.value),
    ),
    await plane.kube.watch(
      kinds.InferenceCluster,
      firstSeen(onCluster, (status) => status?.gateway?.address),
    ),
  ];

  const idle = [...names];
  const seconds: number[] = [];
  let started = 0;
  async function lane(): Promise<void> {
    while (started < samples) {
      started += 1;
      const address = `10.1.${started >> 8}.${started & 255}`;
      const name = idle.shift()!;
      await sleep(GAP_MS + Math.random() * POLL_MS);
      await workload.cloud.setAddress(address, { namespace: name });
      await eventually(
        () => onGateway.has(address) && onCluster.has(address),
        PATIENCE,
        `${name} to show ${address}`,
      );
      seconds.push((onCluster.get(address)! - onGateway.get(address)!) / 1000);
      idle.push(name);
    }
  }
  await Promise.all(Array.from({ length: Math.min(LANES, names.length) }, lane));
  for (const stop of stops) stop();
  return seconds;
}

/** By nearest rank. */
export const percentile = (values: number[], percent: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1]!;
