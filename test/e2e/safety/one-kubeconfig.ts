// Several InferenceClusters in turn on one workload cluster, with one spec. Each part starts where the last one ended.
import { blocks } from '../../../testkit/plane/install/guide.ts';
import {
  INFERENCE_POOL_CRD,
  isTrue,
  kinds,
  type KubeObject,
  type Plane,
  record,
  ref,
} from '../../../testkit/plane/index.ts';
import { addressOf, PATIENCE } from '../cluster/cluster.ts';
import { until, untilReason, untilStatus } from '../fleet/expect.ts';
import { endpoint, remote } from '../fleet/fleet.ts';
import { modelRoute } from '../fleet/manifests.ts';
import {
  applyUntilReady,
  clusterWithPools,
  deleteWhole,
  expectAlive,
  MARK,
  plainPool,
  poolWithPicker,
  shell,
  untilAllGone,
  untilNoneIn,
} from './support.ts';

const ADDRESS = '192.0.2.9';
/** The name that the commands in docs/deleting.md use. */
const FIRST = 'gpu-east';
const [picked, plain] = [poolWithPicker(FIRST), plainPool(FIRST)];
const route = modelRoute(plain, 'llama');

export type Shared = Awaited<ReturnType<typeof serveFromFirst>>;

/** A cluster with Envoy Gateway's chart, two pools and a route. */
export async function serveFromFirst(plane: Plane) {
  const workload = await plane.addWorkload('one-kubeconfig');
  await workload.installCrds(INFERENCE_POOL_CRD);
  const first = await clusterWithPools(FIRST, plane, workload);
  await first.serve(ADDRESS);
  await applyUntilReady(plane, picked, plain, route);
  const { spec } = await plane.kube.get(first.xr);

  const watched = [kinds.Gateway, kinds.GatewayClass, kinds.EnvoyProxy, kinds.HTTPRoute, kinds.InferencePool];
  const seen = await record([workload.kube, [...watched, kinds.Service, kinds.Deployment]]);
  const live = (await Promise.all(watched.map((kind) => workload.kube.list(kind)))).flat();
  expect(live).toHaveLength(watched.length);

  return {
    plane,
    workload,
    first,
    live,
    /** Another InferenceCluster with the first one's labels and spec. */
    another: (name: string, more: object = {}) =>
      plane.kube.apply({
        ...kinds.InferenceCluster,
        metadata: { name, labels: { site: FIRST } },
        spec: { ...spec, crossplane: undefined, ...more },
      }),
    /** Since the first cluster served: nothing was deleted, no chart was touched, and the Gateway never lost its address. */
    async expectUndisturbed(): Promise<void> {
      await expectAlive(workload.kube, live);
      expect([...seen.order('deleting'), ...seen.order('gone')]).toEqual([]);
      const gateways = seen.changes(({ kind }) => kind === 'Gateway');
      const states = gateways.map(
        ({ object }) => `${object.metadata.uid} ${object.status.addresses?.[0]?.value}`,
      );
      expect(new Set(states)).toEqual(new Set([`${live[0].metadata.uid} ${ADDRESS}`]));
      const helm = plane.helm.log.filter((each) => each.workload === workload.name);
      expect(helm.map(({ action }) => action)).toEqual(['install']);
    },
  };
}

export async function twinChangesNothing({
  plane,
  workload,
  first,
  live,
  another,
  expectUndisturbed,
}: Shared) {
  const { kube } = plane;
  const seen = await record([kube, [kinds.InferenceCluster]]);
  // It would change the chart and the proxies, if it could.
  const gateway = { namespace: FIRST, className: FIRST, replicas: 5 };
  const twin = await another('twin', { adoptOrphans: true, gateway, versions: { envoyGateway: 'v1.9.3' } });
  await untilReason(kube, twin, 'Schedulable', 'Conflict', `on ${FIRST}`);
  await kube.patch(twin, { spec: { scheduling: 'Draining' } });
  await until(kube, twin, ({ metadata, status }) =>
    expect(status.conditions).toContainEqual(
      expect.objectContaining({ type: 'Synced', observedGeneration: metadata.generation }),
    ),
  );
  await deleteWhole(plane, twin);
  seen.stop();

  await expectUndisturbed();
  const written = ({ metadata, spec }: KubeObject) => [metadata.annotations[MARK], spec];
  for (const before of live) expect(written(await workload.kube.get(before))).toEqual(written(before));
  const versions = (name: string) =>
    seen.changes(({ metadata }) => metadata.name === name).map(({ object }) => object);
  expect(versions('twin').filter((xr) => addressOf(xr) ?? isTrue(xr, 'Schedulable'))).toEqual([]);
  expect(versions(first.name).filter((xr) => !isTrue(xr, 'Schedulable'))).toEqual([]);
  await untilStatus(kube, route, 'endpoints', [endpoint(FIRST, ADDRESS, route)]);
}

/** The steps of docs/deleting.md, "Renaming a cluster". */
export async function renameKeepsTheGateway({
  plane,
  workload,
  first,
  live,
  another,
  expectUndisturbed,
}: Shared) {
  const { kube } = plane;
  const renamed = await another('renamed', { adoptOrphans: true });
  await untilReason(kube, renamed, 'Schedulable', 'Conflict', `on ${FIRST}`);

  await shell(plane, blocks('deleting.md#Letting go of a cluster', 'sh').join(''));
  await untilAllGone(plane, first.xr);

  const untilServing = async () => {
    await until(kube, renamed, (xr) => {
      expect([addressOf(xr), isTrue(xr, 'Schedulable')]).toEqual([ADDRESS, true]);
      expect(xr.status.conditions).toContainEqual(
        expect.objectContaining({ type: 'Synced', observedGeneration: xr.metadata.generation }),
      );
    });
    for (const pool of [picked, plain])
      await untilStatus(kube, pool, 'clusters', [expect.objectContaining({ name: 'renamed', ready: true })]);
    await untilStatus(kube, route, 'endpoints', [endpoint('renamed', ADDRESS, route)]);
    for (const xr of [picked, plain, route]) await kube.waitFor(xr, 'Ready', PATIENCE);
  };
  await untilServing();
  await kube.patch(renamed, { spec: { adoptOrphans: null } });
  for (const object of live)
    await workload.kube.waitFor(
      object,
      ({ metadata }) => metadata.annotations[MARK].endsWith(' on renamed'),
      PATIENCE,
    );
  await untilServing();

  // The objects are now the new cluster's to change.
  await kube.patch(route, { spec: { timeout: '90s' } });
  await workload.kube.waitFor(
    remote(route),
    ({ spec }) => spec.rules[0].timeouts.request === '90s',
    PATIENCE,
  );
  await expectUndisturbed();
}

export async function orphanEndsWithNoCluster({ plane, workload, live }: Shared) {
  await workload.stop();
  await shell(
    plane,
    blocks('deleting.md#Letting go of a cluster', 'sh').join('').replaceAll(FIRST, 'renamed'),
  );
  await untilAllGone(plane, ref(kinds.InferenceCluster, 'renamed'));
  // The pools and the route let go of it too.
  for (const kind of [kinds.Object, kinds.Usage]) await untilNoneIn(plane, FIRST, kind);

  await workload.start();
  await expectAlive(workload.kube, live);
}
