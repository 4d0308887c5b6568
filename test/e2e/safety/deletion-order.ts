// A component's manifests are deleted together, but for a custom resource, which goes before the rest.
import {
  consistently,
  eventually,
  kinds,
  type Plane,
  ref,
  resourceKey,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { createCluster, PATIENCE } from '../cluster/cluster.ts';
import { expectAlive, untilAllGone } from './support.ts';

const NAME = 'staged';

const configMaps = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, index) => ref(kinds.ConfigMap, `${prefix}${index}`, NAME));

/** Its finalizer stands for a controller that has something to clean up. */
const customResource = (name: string) => ({
  apiVersion: 'gateway.networking.k8s.io/v1beta1',
  kind: 'ReferenceGrant',
  metadata: { name, namespace: NAME, finalizers: ['example.com/clean-up'] },
  spec: { from: [{ group: '', kind: 'Service', namespace: NAME }], to: [{ group: '', kind: 'Secret' }] },
});

export async function componentsGoStageByStage(plane: Plane, workload: Workload): Promise<void> {
  const [many, few] = [configMaps('many', 30), configMaps('few', 4)];
  const [first, second] = [customResource('a-first'), customResource('a-second')];
  const stays = { name: 'stays', dependsOn: ['gateway-namespace'], manifests: [second, ...few] };
  const goes = { name: 'goes', dependsOn: ['gateway-namespace'], manifests: [first, ...many] };
  const cluster = await createCluster(plane, workload, NAME, { spec: { extraComponents: [goes, stays] } });
  await cluster.serve('192.0.2.31');
  const service = await workload.cloud.service(cluster.gateway);
  const usages = async () => await plane.kube.list(kinds.Usage, { namespace: NAME });
  const names = async () =>
    (await workload.kube.list(kinds.ConfigMap, { namespace: NAME })).map(({ metadata }) => metadata.name);

  /** The others stay for as long as the custom resource does. */
  async function cleanUp(custom: typeof first, others: typeof many): Promise<void> {
    await workload.kube.waitFor(custom, ({ metadata }) => metadata.deletionTimestamp, PATIENCE);
    const live = await Promise.all(others.map((each) => workload.kube.get(each)));
    await consistently(() => expectAlive(workload.kube, live), 10_000);
    await workload.kube.patch(custom, { metadata: { finalizers: null } });
    for (const each of others) await workload.kube.waitUntilGone(each, PATIENCE);
  }

  await plane.kube.patch(cluster.xr, { spec: { extraComponents: [stays] } });
  await cleanUp(first, many);
  await eventually(async () => {
    expect((await usages()).map(resourceKey).filter((key) => key?.includes('goes'))).toEqual([]);
  }, PATIENCE);
  expect(await names()).toEqual(expect.arrayContaining(few.map(({ metadata }) => metadata.name)));
  const refusals = cluster
    .versions('ServingStack')
    .flatMap(({ status }) => status?.conditions ?? [])
    .filter(({ message }) => message?.includes('in-use'));
  expect(refusals).toEqual([]);

  await plane.kube.delete(cluster.xr);
  await cleanUp(second, few);
  await untilAllGone(plane, cluster.xr);
  await workload.kube.waitUntilGone(service, PATIENCE);
  expect(await workload.kube.find(cluster.gateway)).toBeUndefined();
}
