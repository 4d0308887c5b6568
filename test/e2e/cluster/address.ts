// An address's way from the Service to the InferenceCluster.
import { compositionOf } from '../../../bench/propagation/variants.ts';
import {
  condition,
  consistently,
  eventually,
  isTrue,
  type KubeObject,
  type Plane,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { addressOf, createCluster, expectNeverReadyWithoutAddress, PATIENCE, reasonOf } from './cluster.ts';

export async function addressComesAndChanges(plane: Plane, workload: Workload): Promise<void> {
  const cluster = await createCluster(plane, workload, 'changing');
  const waiting = await cluster.untilReason('AddressNotAssigned');
  expect(condition(waiting, 'Schedulable')).toMatchObject({
    status: 'False',
    reason: 'AddressNotAssigned',
    message: expect.stringContaining('No addresses have been assigned'),
  });
  expect(isTrue(await cluster.object('gateway'), 'Ready')).toBe(false);

  expect((await cluster.serve('192.0.2.1')).status.gateway).toMatchObject({
    addresses: [{ type: 'IPAddress', value: '192.0.2.1' }],
    url: 'http://192.0.2.1',
  });
  await cluster.settle();
  expect((await cluster.serve('lb.example.com')).status.gateway.url).toBe('http://lb.example.com');
  expectNeverReadyWithoutAddress(cluster);
}

export async function blinkIsHeld(plane: Plane, workload: Workload): Promise<void> {
  const cluster = await createCluster(plane, workload, 'blinking', {
    gateway: { address: { holdSeconds: 600 } },
  });
  await cluster.serve('192.0.2.2');
  await cluster.clearAddress();
  const held = await cluster.untilReason('AddressHeld');
  expect([isTrue(held, 'Ready'), isTrue(held, 'Schedulable')]).toEqual([false, false]);
  await eventually(async () => (await cluster.events()).includes('AddressHeld'), PATIENCE);
  await cluster.serve('192.0.2.2');
  const addresses = cluster.versions('InferenceCluster').map(addressOf);
  expect(new Set(addresses.slice(addresses.indexOf('192.0.2.2')))).toEqual(new Set(['192.0.2.2']));

  await plane.kube.patch(cluster.xr, { spec: { gateway: { address: { holdSeconds: 20 } } } });
  await cluster.settle();
  const lost = Date.now();
  await cluster.clearAddress();
  await cluster.until((xr) => addressOf(xr) === undefined && reasonOf(xr) === 'AddressNotAssigned');
  // The hold's clock is a condition's time, which is in whole seconds.
  expect(Date.now() - lost).toBeGreaterThan(19_000);
  expectNeverReadyWithoutAddress(cluster);
}

/** The control for the others: the plane alone does not bring an address up. */
export async function frozenWithoutUs(plane: Plane, workload: Workload): Promise<void> {
  const cluster = await createCluster(plane, workload, 'frozen', { composition: compositionOf('no-gate') });
  // Its policies change when it passes the ownership check, and that makes the provider look too.
  const hasPassed = (each: KubeObject) => each.spec.managementPolicies.includes('*');
  const object = await cluster.object('gateway', (each) => isTrue(each, 'Ready') && hasPassed(each));
  await cluster.settle();
  await cluster.setAddress('192.0.2.3');
  await workload.kube.waitFor(cluster.gateway, ({ status }) => status.addresses?.length, PATIENCE);
  // Longer than the poll of a gated Object and a TTL together.
  await consistently(() => cluster.versions('InferenceCluster').every((xr) => !addressOf(xr)), 100_000);

  // Only a look by the provider was missing.
  await plane.kube.patch(object, { metadata: { annotations: { look: 'now' } } });
  expect(addressOf(await cluster.until(addressOf))).toBe('192.0.2.3');
}

export async function serviceOptionsArrive(plane: Plane, workload: Workload): Promise<void> {
  const annotations = { 'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internal' };
  const options = {
    loadBalancerClass: 'service.k8s.aws/nlb',
    loadBalancerIP: '192.0.2.4',
    loadBalancerSourceRanges: ['198.51.100.0/24', '203.0.113.0/24'],
  };
  const cluster = await createCluster(plane, workload, 'options', {
    gateway: { service: { annotations, ...options } },
  });
  const service = await workload.cloud.service(cluster.gateway, PATIENCE);
  expect(service.metadata.annotations).toMatchObject(annotations);
  // Envoy Gateway's own default is Local.
  expect(service.spec).toMatchObject({ ...options, type: 'LoadBalancer', externalTrafficPolicy: 'Cluster' });

  const change = async (fields: object, wanted: object) => {
    await plane.kube.patch(cluster.xr, { spec: { gateway: { service: fields } } });
    await eventually(
      async () => expect((await workload.kube.get(service)).spec).toMatchObject(wanted),
      PATIENCE,
    );
  };
  await change({ externalTrafficPolicy: 'Local' }, { externalTrafficPolicy: 'Local' });
  const none = Object.fromEntries(Object.keys(options).map((option) => [option, null]));
  await change({ ...none, type: 'NodePort' }, { type: 'NodePort' });
  await change({ type: 'ClusterIP', externalTrafficPolicy: null }, { type: 'ClusterIP' });
  await cluster.untilServing((await workload.kube.get(service)).spec.clusterIP);
}
