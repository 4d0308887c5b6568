import {
  condition,
  consistently,
  eventually,
  isTrue,
  type Plane,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { addressOf, createCluster, expectNeverReadyWithoutAddress, PATIENCE } from './cluster.ts';

export async function outlivesAnOutage(plane: Plane): Promise<void> {
  const workload = await plane.addWorkload('outage');
  const cluster = await createCluster(plane, workload, 'outage', {
    gateway: { address: { holdSeconds: 1 } },
  });
  await cluster.serve('192.0.2.10');
  await cluster.settle();
  const before = cluster.versions('InferenceCluster').length;
  const keptAddress = () =>
    cluster
      .versions('InferenceCluster')
      .slice(before)
      .every((xr) => addressOf(xr) === '192.0.2.10');

  await workload.stop();
  const failed = await cluster.untilReason('SyncFailed');
  expect(isTrue(failed, 'Ready')).toBe(false);
  expect(condition(failed, 'Schedulable')).toMatchObject({ status: 'False', reason: 'SyncFailed' });
  // Far longer than the hold, which must not be what keeps the address.
  await consistently(keptAddress, 15_000);

  await workload.start();
  await cluster.untilServing('192.0.2.10');
  expect(keptAddress()).toBe(true);
  await cluster.serve('192.0.2.11');
}

export async function gatewayComesBack(plane: Plane, workload: Workload): Promise<void> {
  const cluster = await createCluster(plane, workload, 'vandalised');
  await cluster.serve('192.0.2.12');
  await cluster.settle();
  const { metadata, spec } = await workload.kube.get(cluster.gateway);

  await workload.kube.delete(cluster.gateway);
  const isNew = (gateway: { metadata: Record<string, unknown> }) => gateway.metadata.uid !== metadata.uid;
  expect((await workload.kube.waitFor(cluster.gateway, isNew, PATIENCE)).spec).toEqual(spec);

  // Again and again, as Envoy Gateway may still be replacing the Service.
  await eventually(async () => {
    await cluster.setAddress('192.0.2.13');
    return addressOf(await plane.kube.get(cluster.xr)) === '192.0.2.13';
  }, PATIENCE);
  await cluster.untilServing('192.0.2.13');
  expectNeverReadyWithoutAddress(cluster);
}
