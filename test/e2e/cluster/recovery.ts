import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { ANNOTATION } from '../../../src/function/names.ts';
import {
  condition,
  consistently,
  eventually,
  isTrue,
  type KubeObject,
  type Plane,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { addressOf, createCluster, expectNeverReadyWithoutAddress, PATIENCE, seenBy } from './cluster.ts';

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

/** A second address for a workload cluster's API server, which can be taken away with all of its connections. */
async function secondEndpoint(plane: Plane, workload: Workload) {
  const sockets: Socket[] = [];
  const server = createServer((incoming) => {
    const outgoing = connect(workload.port, '127.0.0.1');
    for (const socket of [incoming, outgoing]) sockets.push(socket.on('error', () => {}));
    incoming.pipe(outgoing).pipe(incoming);
  });
  const port = plane.freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `https://127.0.0.1:${port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

export async function deadWatchCostsOnePoll(plane: Plane, workload: Workload): Promise<void> {
  const old = await secondEndpoint(plane, workload);
  const cluster = await createCluster(plane, { ...workload, server: old.url }, 'rotated');
  try {
    await cluster.serve('192.0.2.14');
    await plane.writeKubeconfig(workload, 'rotated', 'workload');
    await cluster.settle();
  } finally {
    old.close();
  }

  // The address changes just after a poll, which is the worst moment.
  const { metadata } = await cluster.object('gateway-observer');
  const polls = { user: 'provider', name: metadata.name, subresource: 'status' };
  const since = Date.now();
  await eventually(
    async () => (await plane.requests({ ...polls, since })).length > 0,
    PATIENCE,
    'a poll',
    3000,
  );
  await cluster.serve('192.0.2.15');
  const isNew = (status: KubeObject['status']) => status?.addresses?.[0].value === '192.0.2.15';
  await cluster.object('gateway', (object) => isNew(seenBy(object)));

  const changes = cluster.changes();
  const assigned = changes.find(({ object }) => object.kind === 'Gateway' && isNew(object.status))!;
  const [first, second] = changes.filter(({ object }) => isNew(seenBy(object)));
  // With a live watch, the gated Object would have been the first, and would not have been woken.
  expect([first.key, second.key]).toEqual(['gateway-observer', 'gateway']);
  expect(second.object.metadata.annotations[ANNOTATION.wake]).toContain('192.0.2.15');
  expect(await plane.requests({ ...polls, since: assigned.at, until: first.at + 1 })).toHaveLength(1);
}
