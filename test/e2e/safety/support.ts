import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import {
  type Client,
  consistently,
  eventually,
  kinds,
  type KubeObject,
  type Plane,
  type Ref,
  type Workload,
} from '../../../testkit/plane/index.ts';
import type { Kind } from '../../../testkit/plane/kube/objects.ts';
import { binary, projectFile } from '../../../testkit/plane/system/tools.ts';
import { type Cluster, COMPOSED, createCluster, type Options, PATIENCE } from '../cluster/cluster.ts';
import { only, servingPool } from '../fleet/manifests.ts';

export const MARK = 'servingstack.fn.crossplane.io/owner';

/** A cluster with the label `site`, by which its test's pools keep off the clusters of other tests. */
export async function clusterAt(
  site: string,
  plane: Plane,
  workload: Workload,
  name = site,
  options: Options = {},
): Promise<Cluster> {
  const cluster = await createCluster(plane, workload, name, options);
  await plane.kube.patch(cluster.xr, { metadata: { labels: { site } } });
  return cluster;
}

/** For a test whose pools are in the namespace of its Gateway, which they may enter only if the cluster lists it. */
export const clusterWithPools = (site: string, plane: Plane, workload: Workload, spec: object = {}) =>
  clusterAt(site, plane, workload, site, { spec: { allowedNamespaces: [site], ...spec } });

/** It has an InferencePool, which these tests' Envoy Gateway does not route to. */
export const poolWithPicker = (site: string) => servingPool(site, 'picked', only(site));

/** Routes reach it through its Service. */
export const plainPool = (site: string) =>
  servingPool(site, 'plain', { ...only(site), endpointPickerRef: undefined });

export async function applyUntilReady({ kube }: Plane, ...xrs: KubeObject[]): Promise<void> {
  for (const xr of xrs) await kube.apply(xr);
  for (const xr of xrs) await kube.waitFor(xr, 'Ready', PATIENCE);
}

/** All that an XR composed, also through a ServingStack. */
export async function composedBy({ kube }: Plane, { metadata }: Ref): Promise<KubeObject[]> {
  const selection = { labels: `crossplane.io/composite=${metadata.name}`, namespace: metadata.namespace };
  const lists = await Promise.all(
    [kinds.ServingStack, ...COMPOSED].map((kind) => kube.list(kind, selection)),
  );
  return lists.flat();
}

export async function untilAllGone(plane: Plane, xr: Ref): Promise<void> {
  await plane.kube.waitUntilGone(xr, PATIENCE);
  const left = async () =>
    (await composedBy(plane, xr)).map(({ kind, metadata }) => `${kind} ${metadata.name}`);
  await eventually(
    async () => expect(await left()).toEqual([]),
    PATIENCE,
    `all of ${xr.metadata.name} to go`,
    1000,
  );
}

export async function untilNoneIn({ kube }: Plane, namespace: string, kind: Kind): Promise<void> {
  const names = async () => (await kube.list(kind, { namespace })).map(({ metadata }) => metadata.name);
  await eventually(async () => expect(await names()).toEqual([]), PATIENCE, `each ${kind.kind} to go`);
}

export async function deleteWhole(plane: Plane, xr: Ref): Promise<void> {
  await plane.kube.delete(xr);
  await untilAllGone(plane, xr);
}

/** These objects, as they were read earlier, are still there, and nobody has asked to delete one. */
export async function expectAlive(kube: Client, objects: KubeObject[]): Promise<void> {
  const state = ({ kind, metadata: { name, uid, deletionTimestamp } }: KubeObject) => ({
    kind,
    name,
    uid,
    deletionTimestamp,
  });
  const now = await Promise.all(objects.map((object) => kube.get(object)));
  expect(now.map(state)).toEqual(
    objects.map((object) => ({ ...state(object), deletionTimestamp: undefined })),
  );
}

/** Crossplane replays a refused delete 2 s after the Usage has gone. */
export const expectNoReplay = (kube: Client, objects: KubeObject[]) =>
  consistently(() => expectAlive(kube, objects), 15_000);

/** Runs commands as an administrator of the control plane would, from the project's root. */
export async function shell(plane: Plane, script: string): Promise<string> {
  const kubeconfig = plane.kubeconfigFile('harness');
  const env = {
    PATH: `${dirname(binary('kubectl'))}:${process.env.PATH}`,
    HOME: dirname(kubeconfig),
    KUBECONFIG: kubeconfig,
  };
  return (await promisify(execFile)('bash', ['-ec', script], { cwd: projectFile(''), env })).stdout;
}
