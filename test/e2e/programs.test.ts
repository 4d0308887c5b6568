// Tests that stop or replace a program of the plane, and so run one at a time.
import { setTimeout as sleep } from 'node:timers/promises';
import { compositionOf, installVariants } from '../../bench/propagation/variants.ts';
import {
  isTrue,
  kinds,
  type Plane,
  resourceKey,
  startPlane,
  type Workload,
} from '../../testkit/plane/index.ts';
import {
  type Cluster,
  createCluster,
  expectNeverReadyWithoutAddress,
  PATIENCE,
  seenBy,
  TEST_TIMEOUT,
} from './cluster/cluster.ts';

let plane: Plane;
let workload: Workload;

beforeAll(async () => {
  plane = await startPlane({ name: 'programs' });
  [workload] = await Promise.all([plane.addWorkload('workload'), installVariants(plane)]);
  await workload.envoyGateway.install();
}, TEST_TIMEOUT);
afterAll(() => plane?.stop());

const keysThat = (cluster: Cluster, milestone: 'appeared' | 'deleting' | 'gone') =>
  cluster.changes().flatMap(({ key, milestones }) => (milestones.includes(milestone) ? [key] : []));

test.each(['function', 'core', 'provider'] as const)(
  'killing the %s in mid-install loses nothing',
  async (name) => {
    const program = plane[name];
    // As the EnvoyProxy's Object is created, the pass that made it is still under way.
    let proxyAppeared!: () => void;
    const midInstall = new Promise<void>((resolve) => (proxyAppeared = resolve));
    const unwatch = await plane.kube.watch(
      kinds.Object,
      (object) => resourceKey(object) === 'gateway-proxy' && proxyAppeared(),
      { namespace: name },
    );
    const cluster = await createCluster(plane, workload, name);
    await midInstall;
    await program.stop();
    unwatch();
    await sleep(5000);
    expect(keysThat(cluster, 'appeared')).not.toContain('gateway');

    await program.start();
    await cluster.serve('192.0.2.1');
    const appeared = keysThat(cluster, 'appeared');
    expect(appeared).toEqual([...new Set(appeared)]);
    expect([...keysThat(cluster, 'deleting'), ...keysThat(cluster, 'gone')]).toEqual([]);
    expectNeverReadyWithoutAddress(cluster);
  },
  TEST_TIMEOUT,
);

test(
  "with the provider's watch feature on, propagation.watch follows the address with no observer",
  async () => {
    await plane.provider.start({ watches: true });
    const propagation = { watch: true, waitingPollSeconds: 0, steadyPollSeconds: 0 };
    const cluster = await createCluster(plane, workload, 'watching', { gateway: { propagation } });
    await cluster.serve('192.0.2.2');
    await cluster.settle();
    // The Object is Ready, so its next poll is ten minutes away.
    await cluster.serve('192.0.2.3');
    expect(keysThat(cluster, 'appeared')).not.toContain('gateway-observer');
  },
  TEST_TIMEOUT,
);

test(
  "on provider v1.2.1 the first address comes with the gated Object's next poll, as with the gate alone",
  async () => {
    await plane.provider.start({ version: 'v1.2.1' });
    const ours = await createCluster(plane, workload, 'ours');
    const alone = await createCluster(plane, workload, 'alone', { composition: compositionOf('gate-alone') });
    await ours.object('gateway-observer', seenBy);
    // A new Object is not Ready at first, which earns even the observer one poll after 30 s.
    await sleep(35_000);

    /** How many polls of the gated Object it took to see an address that was there. */
    async function pollsForAddress(cluster: Cluster): Promise<number> {
      const { metadata } = await cluster.object('gateway', seenBy);
      await cluster.settle();
      await cluster.setAddress('192.0.2.4');
      await workload.kube.waitFor(cluster.gateway, ({ status }) => status.addresses?.length, PATIENCE);
      await cluster.untilServing('192.0.2.4');

      const changes = cluster.changes();
      const assigned = changes.find(({ object }) => object.kind === 'Gateway' && object.status?.addresses)!;
      const passed = changes.find(({ key, object }) => key === 'gateway' && isTrue(object, 'Ready'))!;
      const polls = { user: 'provider', name: metadata.name, subresource: 'status' };
      return (await plane.requests({ ...polls, since: assigned.at, until: passed.at })).length;
    }
    const [ourPolls, polls] = await Promise.all([ours, alone].map(pollsForAddress));
    expect(Math.max(ourPolls, polls)).toBeLessThanOrEqual(2);

    // The observer had no address when the gate passed. The pass that follows changes its poll, and so wakes it.
    const changes = ours.changes();
    const passed = changes.findIndex(({ key, object }) => key === 'gateway' && isTrue(object, 'Ready'));
    const observer = changes.slice(0, passed).findLast(({ key }) => key === 'gateway-observer')!;
    expect(seenBy(observer.object)).not.toHaveProperty('addresses');
    expectNeverReadyWithoutAddress(ours);
  },
  TEST_TIMEOUT,
);
