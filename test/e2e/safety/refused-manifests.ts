// provider-kubernetes tries a manifest before it deletes its object. So one that the cluster refuses holds up a deletion.
import { condition, kinds, type Plane, ref, type Workload } from '../../../testkit/plane/index.ts';
import { PATIENCE } from '../cluster/cluster.ts';
import { remote } from '../fleet/fleet.ts';
import {
  applyUntilReady,
  clusterWithPools,
  deleteWhole,
  expectAlive,
  poolWithPicker,
  untilAllGone,
} from './support.ts';

export async function refusedManifests(plane: Plane, workload: Workload): Promise<void> {
  const { kube } = plane;
  const cluster = await clusterWithPools('refused', plane, workload);
  const pool = poolWithPicker('refused');
  await cluster.serve('192.0.2.4');
  await applyUntilReady(plane, pool);

  // A tenant's is stopped at the door.
  await expect(kube.patch(pool, { spec: { endpointPickerRef: { group: 'core/v1' } } })).rejects.toThrow(
    /422 .*spec\.endpointPickerRef\.group/,
  );
  await deleteWhole(plane, pool);
  expect(await workload.kube.find(remote(pool))).toBeUndefined();

  // An administrator's patch can hold anything.
  const withLogging = (logging: object | null) => ({
    spec: { forProvider: { manifest: { spec: { logging } } } },
  });
  const [proxy] = await workload.kube.list(kinds.EnvoyProxy, { namespace: 'refused' });
  const loadBalancer = await workload.cloud.service(cluster.gateway);
  const patches = { 'gateway-proxy': withLogging({ level: { default: 'loud' } }) };
  await kube.patch(cluster.xr, { spec: { patches } });
  await cluster.untilComponents(/Failing: gateway-proxy .*logging\.level\.default/s);

  await kube.delete(cluster.xr);
  const stuck = await cluster.object('gateway-proxy', (object) => {
    const synced = condition(object, 'Synced');
    return object.metadata.deletionTimestamp && synced?.observedGeneration === object.metadata.generation;
  });
  expect(condition(stuck, 'Synced')?.message).toMatch(/cannot dry run SSA.*logging\.level\.default/s);
  await expectAlive(workload.kube, [proxy]);

  // docs/deleting.md, "An Object that the cluster refuses".
  await kube.patch(stuck, withLogging(null));
  await untilAllGone(plane, cluster.xr);
  for (const each of [proxy, cluster.gateway, loadBalancer, ref(kinds.GatewayClass, 'refused')])
    await workload.kube.waitUntilGone(each, PATIENCE);
}
