// A backup is restored kind by kind into a running Crossplane, and then the steps of docs/guides/restoring.md are run.
import { blocks } from '../../../testkit/plane/install/guide.ts';
import {
  condition,
  eventually,
  kinds,
  type KubeObject,
  type Plane,
  record,
  ref,
  type Workload,
} from '../../../testkit/plane/index.ts';
import type { Kind } from '../../../testkit/plane/kube/objects.ts';
import { COMPOSED, PATIENCE } from '../cluster/cluster.ts';
import { untilReason } from '../fleet/expect.ts';
import { remote } from '../fleet/fleet.ts';
import { modelRoute, only, servingPool } from '../fleet/manifests.ts';
import { applyUntilReady, clusterAt, expectAlive, shell, untilAllGone } from './support.ts';

/** Each of this test's clusters and namespaces has a name that starts with this one. */
const FIRST = 'restored';
const SECOND = 'restored-too';
const TENANT = 'restored-team';

const XRS = [kinds.ModelRoute, kinds.ServingPool, kinds.ServingStack, kinds.InferenceCluster];
const ALL = [...XRS, ...COMPOSED, kinds.ProviderConfigUsage];

const titleOf = ({ apiVersion, kind, metadata }: KubeObject) => `${apiVersion} ${kind} ${metadata.name}`;
const isOf = (kind: Kind) => (object: KubeObject) =>
  object.apiVersion === kind.apiVersion && object.kind === kind.kind;

/** All of these kinds that belongs to this test. */
async function listOwn({ kube }: Plane, wanted: Kind[]): Promise<KubeObject[]> {
  const lists = await Promise.all(wanted.map((kind) => kube.list(kind)));
  return lists.flat().filter(({ metadata }) => (metadata.namespace ?? metadata.name).startsWith(FIRST));
}

/** Backs this test's objects up, and removes them while no controller can act on that. */
async function backUpAndLose(plane: Plane): Promise<KubeObject[]> {
  const { kube, core, provider } = plane;
  await Promise.all([core.stop(), provider.stop()]);
  const backup = await listOwn(plane, ALL);
  const metadata = {
    finalizers: null,
    ownerReferences: null,
    labels: { 'crossplane.io/in-use': null },
    // The stand-in for provider-helm goes on running.
    annotations: { 'crossplane.io/paused': 'true' },
  };
  for (const object of backup) await kube.patch(object, { metadata });
  for (const object of backup) await kube.delete(object);
  expect(await listOwn(plane, ALL)).toEqual([]);
  await Promise.all([core.start(), provider.start()]);
  return backup;
}

/** As Velero does it: with no UID, no owner and no status, and with a label of its own. */
async function restore(plane: Plane, objects: KubeObject[]): Promise<void> {
  const items = objects.map(
    ({ metadata: { name, namespace, labels, annotations, finalizers, managedFields }, ...object }) => ({
      ...object,
      metadata: {
        name,
        namespace,
        labels: { ...labels, 'velero.io/restore-name': 'test' },
        annotations,
        finalizers,
        managedFields,
      },
      status: undefined,
    }),
  );
  for (const item of items) await plane.kube.create(item);
}

export async function restoreMovesNothing(plane: Plane, shared: Workload): Promise<void> {
  const { kube } = plane;
  const workload = await plane.addWorkload(FIRST);
  const first = await clusterAt(FIRST, plane, workload);
  await first.serve('192.0.2.12');
  const pool = servingPool(TENANT, 'plain', { ...only(FIRST), endpointPickerRef: undefined });
  const routes = ['llama', 'qwen'].map((name) => modelRoute(pool, name));
  await kube.apply(ref(kinds.Namespace, TENANT));
  await applyUntilReady(plane, pool, ...routes);

  // Placed anew, the routes could only go to the second cluster.
  const second = await clusterAt(FIRST, plane, shared, SECOND);
  await second.serve('192.0.2.13');
  await kube.patch(first.xr, { spec: { scheduling: 'Cordoned' } });
  await kube.waitFor(
    pool,
    ({ status }) => status.clusters.filter(({ ready }: any) => ready).length === 2,
    PATIENCE,
  );
  await Promise.all([first.settle(), second.settle()]);

  const live = await Promise.all(
    [first.gateway, ...routes.map(remote)].map((each) => workload.kube.get(each)),
  );
  const titles = async () => (await listOwn(plane, [...XRS, ...COMPOSED])).map(titleOf).sort();
  const helmCommands = () => plane.helm.log.filter((each) => each.workload === FIRST).length;
  const before = { titles: await titles(), helmCommands: helmCommands() };
  const onSecond = await record([shared.kube, [kinds.HTTPRoute]]);

  for (const order of [ALL, [kinds.ProviderConfigUsage, ...COMPOSED, ...XRS]]) {
    const backup = await backUpAndLose(plane);
    for (const kind of order) {
      const objects = backup.filter(isOf(kind));
      await restore(plane, objects);
      // Crossplane runs the function for each XR before the next kind comes.
      for (const xr of XRS.includes(kind) ? objects : [])
        await kube.waitFor(xr, (now) => condition(now, 'Synced'), PATIENCE);
      if (kind === kinds.ModelRoute)
        for (const route of routes) await untilReason(kube, route, 'RoutesReady', 'Restoring');
    }
    await shell(plane, blocks('guides/restoring.md#Restore', 'sh').join(''));

    for (const route of routes) {
      const { status } = await kube.waitFor(route, 'Ready', PATIENCE);
      expect(status.endpoints.map(({ cluster }: any) => cluster)).toEqual([FIRST]);
    }
    await Promise.all([first.settle(), second.settle()]);
    expect({ titles: await titles(), helmCommands: helmCommands() }).toEqual(before);
    await expectAlive(workload.kube, live);
  }
  expect(onSecond.changes(({ metadata }) => metadata.namespace === TENANT)).toEqual([]);

  for (const route of routes) await kube.delete(route);
  for (const route of routes) await workload.kube.waitUntilGone(remote(route), PATIENCE);
  for (const { xr } of [first, second]) await kube.delete(xr);
  for (const { xr } of [first, second]) await untilAllGone(plane, xr);
  await eventually(
    async () => expect(await listOwn(plane, [...COMPOSED, kinds.ProviderConfigUsage])).toEqual([]),
    PATIENCE,
  );
  expect(await workload.kube.find(first.gateway)).toBeUndefined();
}
