import { eventually, kinds, type Plane, ref } from '../../../testkit/plane/index.ts';
import { COMPOSED, createCluster, PATIENCE } from './cluster.ts';

// Resource keys, but for the two on the workload cluster.
const ORDER = [
  'Gateway/inference-gateway',
  'GatewayClass',
  'envoy-gateway',
  'provider-config-helm',
  'provider-config-kubernetes',
];

const USAGE_OF_CONFIG = { ...kinds.ProviderConfig, kind: 'ProviderConfigUsage' };

/** On a workload cluster of its own, so that its controller really stops, and a wrong order leaves a finalizer. */
export async function comesDownInOrder(
  plane: Plane,
  state: 'serving' | 'waiting',
  policy: 'Background' | 'Foreground',
): Promise<void> {
  const name = `${state}-${policy.toLowerCase()}`;
  const workload = await plane.addWorkload(name);
  const cluster = await createCluster(plane, workload, name);
  await cluster.untilReason('AddressNotAssigned');
  if (state === 'serving') await cluster.serve('192.0.2.20');
  await cluster.settle();
  const gatewayClass = await workload.kube.get(ref(kinds.GatewayClass, name));
  expect(gatewayClass.metadata.finalizers).toHaveLength(1);

  await plane.kube.delete(cluster.xr, policy);
  await eventually(async () => {
    const all = [kinds.InferenceCluster, kinds.ServingStack, USAGE_OF_CONFIG, ...COMPOSED];
    const left = (await Promise.all(all.map((kind) => plane.kube.list(kind))))
      .flat()
      .filter((object) => cluster.owns(object) || object.metadata.namespace === name);
    expect(left.map(({ kind, metadata }) => [kind, metadata.name, metadata.finalizers])).toEqual([]);
  }, 2 * PATIENCE);

  // Each is gone before the deletion of the next has begun.
  const order = ORDER.map((key) => (key === 'GatewayClass' ? `GatewayClass/${name}` : key));
  await eventually(() => {
    const ending = cluster
      .changes()
      .filter(({ key }) => order.includes(key))
      .filter(({ milestones }) => milestones.includes('deleting') || milestones.includes('gone'))
      .map(({ key }) => key);
    expect(ending.filter((key, index) => key !== ending[index - 1])).toEqual(order);
  });
  for (const kind of [kinds.Gateway, kinds.GatewayClass, kinds.EnvoyProxy]) {
    expect(await workload.kube.list(kind)).toEqual([]);
  }
  expect(workload.envoyGateway.isRunning()).toBe(false);
  expect((await workload.kube.get(ref(kinds.Namespace, name))).status.phase).toBe('Active');
  await Promise.all([workload.stop(), workload.garbageCollector.stop()]);
}
