// Tests that stop or replace a program of the plane, and so run one at a time.
import { setTimeout as sleep } from 'node:timers/promises';
import { kinds, type Plane, resourceKey, startPlane, type Workload } from '../../testkit/plane/index.ts';
import {
  type Cluster,
  createCluster,
  expectNeverReadyWithoutAddress,
  TEST_TIMEOUT,
} from './cluster/cluster.ts';

let plane: Plane;
let workload: Workload;

beforeAll(async () => {
  plane = await startPlane({ name: 'programs' });
  workload = await plane.addWorkload('workload');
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
  'with no polls, propagation.watch follows the address with no observer',
  async () => {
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
