// What happens to one route's requests while another pool's picker joins its listener, and leaves it again.
import { Agent, get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, kinds, type KubeObject, ref, type Workload } from '../../testkit/plane/index.ts';

const ROUNDS = 20;
const PATIENCE = 120_000;
/** Clients that send one request after another, each on a new connection. */
const BUSY_CLIENTS = 4;

/** Its picker does not run, so any request that is sent through it fails. */
const otherPool: KubeObject = {
  ...ref(kinds.InferencePool, 'other', 'default'),
  spec: {
    selector: { matchLabels: { app: 'other' } },
    targetPorts: [{ number: 8000 }],
    endpointPickerRef: { name: 'other-picker', port: { number: 9002 } },
  },
};

const otherRoute: KubeObject = {
  ...ref(kinds.HTTPRoute, 'other', 'default'),
  spec: {
    parentRefs: [{ name: 'inference-gateway', namespace: 'serving-system' }],
    rules: [
      {
        matches: [{ path: { type: 'PathPrefix', value: '/other' } }],
        backendRefs: [{ group: 'inference.networking.k8s.io', kind: 'InferencePool', name: 'other' }],
      },
    ],
  },
};

export async function measureNeighbours({ kube }: Workload, host: string, path: string) {
  const statusOf = (path: string, agent: Agent | false = false) =>
    new Promise<number>((resolve) => {
      get({ host, path, agent }, (response) => {
        response.resume().on('end', () => resolve(response.statusCode!));
      }).on('error', () => resolve(0));
    });

  const rows = ['nothing changes', 'a picker joins', 'a picker leaves'].map((event) => ({
    event,
    times: ROUNDS,
    onNewConnections: 0,
    failed: 0,
    onIdleConnections: 0,
    failedOfThose: 0,
  }));

  async function during(row: (typeof rows)[number], change: () => Promise<unknown>): Promise<void> {
    const idle = new Agent({ keepAlive: true });
    await statusOf(path, idle);
    let done = false;
    const clients = Array.from({ length: BUSY_CLIENTS }, async () => {
      for (; !done; row.onNewConnections++) if ((await statusOf(path)) !== 200) row.failed++;
    });
    await change().finally(() => (done = true));
    await Promise.all(clients);
    row.onIdleConnections++;
    if ((await statusOf(path, idle)) !== 200) row.failedOfThose++;
    idle.destroy();
  }

  const untilOtherGets = async (status: number) => {
    await eventually(async () => (await statusOf('/other')) === status, PATIENCE);
    await sleep(200);
  };

  await kube.apply(otherPool);
  for (let round = 0; round < ROUNDS; round++) {
    await during(rows[0], () => untilOtherGets(404));
    await during(rows[1], () => kube.apply(otherRoute).then(() => untilOtherGets(500)));
    await during(rows[2], () => kube.delete(otherRoute).then(() => untilOtherGets(404)));
  }
  return rows;
}
