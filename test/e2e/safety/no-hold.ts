import type { Plane, Workload } from '../../../testkit/plane/index.ts';
import { addressOf, createCluster, expectNeverReadyWithoutAddress, reasonOf } from '../cluster/cluster.ts';

export async function addressGoesWithNoHold(plane: Plane, workload: Workload): Promise<void> {
  const cluster = await createCluster(plane, workload, 'no-hold', {
    gateway: { address: { holdSeconds: 0 } },
  });
  await cluster.serve('192.0.2.5');
  await cluster.clearAddress();
  await cluster.until((xr) => addressOf(xr) === undefined && reasonOf(xr) === 'AddressNotAssigned');
  await cluster.serve('192.0.2.6');
  await cluster.settle();

  // The record does hold the loss, on both XRs.
  for (const kind of ['InferenceCluster', 'ServingStack']) {
    const addresses = cluster.versions(kind).map(addressOf);
    const changes = addresses.filter((address, at) => address !== addresses[at - 1]);
    expect(changes).toEqual(['192.0.2.5', undefined, '192.0.2.6']);
  }
  expectNeverReadyWithoutAddress(cluster);
}
