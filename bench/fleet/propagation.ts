import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, kinds } from '../../testkit/plane/index.ts';
import { PATIENCE } from '../plane/clusters.ts';
import { GAP_MS, SAMPLES } from '../plane/samples.ts';
import { type Fleet, ROUTES } from './fleet.ts';

/** Changes one address at a time. Gives the seconds from the Gateway's status to the InferenceCluster's, and to its last route's. */
export async function propagate({ plane, workload, names }: Fleet) {
  const firstSeen = new Map<string, number>();
  const note = (where: string, address: string | undefined) =>
    firstSeen.has(`${where} ${address}`) || firstSeen.set(`${where} ${address}`, performance.now());
  const stops = [
    await workload.kube.watch(kinds.Gateway, ({ status }) => note('gateway', status?.addresses?.[0]?.value)),
    await plane.kube.watch(kinds.InferenceCluster, ({ status }) => note('cluster', status?.gateway?.address)),
    await plane.kube.watch(kinds.ModelRoute, ({ metadata, status }) =>
      note(metadata.name, status?.endpoints?.[0]?.address),
    ),
  ];

  const [toCluster, toRoutes]: number[][] = [[], []];
  for (let index = 0; index < SAMPLES; index++) {
    const [name, address] = [
      names[index % names.length],
      `10.${1 + (names.length >> 8)}.${names.length & 255}.${index + 1}`,
    ];
    await sleep(GAP_MS);
    await workload.cloud.setAddress(address, { namespace: name });
    const times = () =>
      ['gateway', 'cluster', ...ROUTES].map((where) => firstSeen.get(`${where} ${address}`) ?? NaN);
    await eventually(() => !times().includes(NaN), PATIENCE, `${name} and its routes to show ${address}`);
    const [gateway, cluster, ...routes] = times();
    toCluster.push((cluster - gateway) / 1000);
    toRoutes.push((Math.max(...routes) - gateway) / 1000);
  }
  for (const stop of stops) stop();
  return { toCluster, toRoutes };
}
