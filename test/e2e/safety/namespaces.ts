// Tenants' namespaces are deleted with their pools and routes in them, under examples/operations/namespace-policy.yaml.
import {
  condition,
  eventually,
  kinds,
  type Plane,
  ref,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { blocks } from '../../../testkit/plane/install/guide.ts';
import { PATIENCE } from '../cluster/cluster.ts';
import { untilReason } from '../fleet/expect.ts';
import { remote } from '../fleet/fleet.ts';
import { modelRoute, only, servingPool } from '../fleet/manifests.ts';
import { applyUntilReady, clusterAt, deleteWhole, shell } from './support.ts';

const SITE = 'leaving';
const NAMESPACES = [1, 2, 3, 4, 5].map((number) => `team-${number}`);
/** Its XRs are also deleted in the foreground, as Argo CD deletes an application. */
const BY_ARGO_CD = 'team-argo';

export async function deletedNamespacesLeaveNothing(plane: Plane, workload: Workload): Promise<void> {
  const { kube } = plane;
  const cluster = await clusterAt(SITE, plane, workload);
  await cluster.serve('192.0.2.11');
  const tenants = [...NAMESPACES, BY_ARGO_CD].map((namespace) => {
    const plain = servingPool(namespace, 'plain', { ...only(SITE), endpointPickerRef: undefined });
    const picked = servingPool(namespace, 'picked', only(SITE));
    return { namespace, xrs: [plain, picked, modelRoute(plain, 'llama')] };
  });
  const liveIn = async (namespace: string) => {
    const lists = [kinds.HTTPRoute, kinds.InferencePool, kinds.Service].map((kind) =>
      workload.kube.list(kind, { namespace }),
    );
    return (await Promise.all(lists)).flat().map(({ kind }) => kind);
  };

  // One at a time, so that each deletion is a race of its own.
  for (const { namespace, xrs } of tenants) {
    await kube.apply(ref(kinds.Namespace, namespace));
    await applyUntilReady(plane, ...xrs);
    await untilMayDelete(plane, namespace, 4);
    expect(await liveIn(namespace)).toEqual(['HTTPRoute', 'InferencePool', 'Service', 'Service']);
    await kube.delete(ref(kinds.Namespace, namespace));
    if (namespace === BY_ARGO_CD) for (const xr of xrs) await kube.delete(xr, 'Foreground');
  }
  for (const { namespace } of tenants) {
    await kube.waitUntilGone(ref(kinds.Namespace, namespace), PATIENCE);
    expect([namespace, await liveIn(namespace)]).toEqual([namespace, []]);
  }

  await runbookEndsTheDeletion(plane, workload);
  await deleteWhole(plane, cluster.xr);
  expect(await workload.kube.find(cluster.gateway)).toBeUndefined();
}

/** The steps of docs/deleting.md, for an Object that has no ProviderConfigUsage as its namespace is deleted. */
async function runbookEndsTheDeletion(plane: Plane, workload: Workload): Promise<void> {
  const { kube } = plane;
  const name = 'team-a';
  const namespace = await kube.apply(ref(kinds.Namespace, name));
  const pool = servingPool(name, 'plain', { ...only(SITE), endpointPickerRef: undefined });
  const route = modelRoute(pool, 'llama');
  await applyUntilReady(plane, pool, route);
  await untilMayDelete(plane, name, 2);

  const [object] = await kube.list(kinds.Object, {
    namespace: name,
    labels: 'crossplane.io/composite=llama',
  });
  const pause = (value: string | null) =>
    kube.patch(object, { metadata: { annotations: { 'crossplane.io/paused': value } } });
  await pause('true');
  await kube.waitFor(object, (now) => condition(now, 'Synced')?.reason === 'ReconcilePaused', PATIENCE);
  // A usage that provider-kubernetes v1.3 made has no finalizer, and a restored Object has no usage at all.
  const usage = ref(kinds.ProviderConfigUsage, object.metadata.uid, name);
  await kube.patch(usage, { metadata: { finalizers: null } });
  await kube.delete(usage);
  await kube.delete(namespace);
  await kube.waitUntilGone(route, PATIENCE);
  await pause(null);
  await untilReason(kube, object, 'Synced', 'ReconcileError', 'cannot apply ProviderConfigUsage');
  await eventually(async () => (await kube.list(kinds.Object, { namespace: name })).length === 1, PATIENCE);

  const [list, letGo] = blocks('deleting.md#A namespace that does not go', 'sh').map((block) =>
    block.replace(/^ {3}/gm, ''),
  );
  expect(await shell(plane, list)).toMatch(new RegExp(`^${SITE} +HTTPRoute +llama$`, 'm'));
  await workload.kube.delete(remote(route));
  await shell(plane, letGo);
  await kube.waitUntilGone(namespace, PATIENCE);
}

/** A new Object gets the Delete policy a moment after it has created its object. */
async function untilMayDelete({ kube }: Plane, namespace: string, count: number): Promise<void> {
  const check = async () => {
    const objects = await kube.list(kinds.Object, { namespace });
    const deleting = objects.filter(({ spec }) =>
      ['*', 'Delete'].some((each) => spec.managementPolicies.includes(each)),
    );
    expect(deleting).toHaveLength(count);
  };
  await eventually(check, PATIENCE, `the Objects in ${namespace} to have the Delete policy`);
}
