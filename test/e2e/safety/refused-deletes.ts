// Crossplane remembers a delete that a Usage refused, even a dry run, and can replay it when the Usage goes.
import {
  eventually,
  kinds,
  type KubeObject,
  type Plane,
  ref,
  resourceKey,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { createCluster, PATIENCE } from '../cluster/cluster.ts';
import { remote } from '../fleet/fleet.ts';
import {
  applyUntilReady,
  clusterWithPools,
  composedBy,
  deleteWhole,
  expectAlive,
  expectNoReplay,
  poolWithPicker,
} from './support.ts';

async function tryToDelete(plane: Plane, object: KubeObject): Promise<void> {
  const { apiVersion, kind, metadata } = object;
  // Until it has this label, the webhook is not asked.
  await plane.kube.waitFor(object, (now) => now.metadata.labels['crossplane.io/in-use'], PATIENCE);
  const target = [
    `${kind}.${apiVersion.split('/')[0]}`,
    metadata.name,
    `--namespace=${metadata.namespace ?? 'default'}`,
  ];
  await expect(plane.kubectl('delete', ...target, '--dry-run=server')).rejects.toThrow('in-use');
  // This is what a replay goes by.
  const remembered = 'usage.crossplane.io/deletion-attempt-with-policy';
  await plane.kube.waitFor(object, (now) => now.metadata.annotations[remembered], PATIENCE);
}

export async function notWhenAPoolGoes(plane: Plane, workload: Workload): Promise<void> {
  const cluster = await clusterWithPools('dry-run', plane, workload);
  const pool = poolWithPicker('dry-run');
  await cluster.serve('192.0.2.1');
  await applyUntilReady(plane, pool);
  const composed = await composedBy(plane, cluster.xr);
  const used = composed.filter(({ kind }) => ['ServingStack', 'ClusterProviderConfig'].includes(kind));
  expect(used).toHaveLength(2);
  for (const each of used) await tryToDelete(plane, each);
  const live = [await workload.kube.get(cluster.gateway), await workload.cloud.service(cluster.gateway)];

  await deleteWhole(plane, pool);
  expect(await workload.kube.find(remote(pool))).toBeUndefined();
  await expectNoReplay(plane.kube, used);
  await expectAlive(workload.kube, live);
}

export async function notWhenAComponentGoes(plane: Plane, workload: Workload): Promise<void> {
  const [base, app] = ['base', 'app'].map((name) => ref(kinds.ConfigMap, name, 'parts'));
  const extraComponents = [
    { name: 'base', dependsOn: ['gateway-namespace'], manifests: [base] },
    { name: 'app', dependsOn: ['base'], manifests: [app] },
  ];
  const cluster = await createCluster(plane, workload, 'parts', { spec: { extraComponents } });
  await cluster.serve('192.0.2.2');
  const [object, live] = [await cluster.object('base'), await workload.kube.get(base)];
  await tryToDelete(plane, object);
  const usages = async () =>
    (await plane.kube.list(kinds.Usage, { namespace: 'parts' }))
      .map(resourceKey)
      .filter((key) => key?.endsWith('-by-app'));
  expect(await usages()).toContain('usage-base-by-app');

  await plane.kube.patch(cluster.xr, { spec: { extraComponents: extraComponents.slice(0, 1) } });
  await workload.kube.waitUntilGone(app, PATIENCE);
  await eventually(async () => expect(await usages()).toEqual([]), PATIENCE);
  await expectNoReplay(plane.kube, [object]);
  await expectAlive(workload.kube, [live]);
}
