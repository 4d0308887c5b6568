// Many long requests at once, through one proxy to one model server. The last test switches the limits off, which shows that
// the others can fail.
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { rawGet } from '../../testkit/plane/data-plane/raw-client.ts';
import {
  eventually,
  kinds,
  modelServers,
  type Plane,
  readManifests,
  ref,
  startPlane,
  TUTORIAL_MODEL,
  type Workload,
} from '../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT } from '../e2e/fleet/expect.ts';
import { modelRoute, servingPool, switched } from '../e2e/fleet/manifests.ts';

const AT_ONCE = 2200;
const ENVOYS_DEFAULT = 1024;
/** Longer than the model server keeps an idle connection. */
const IDLE_MS = 10_000;

const [cluster] = readManifests('examples/inference-cluster/xr.yaml');
const pool = servingPool('ml', 'gpus', { endpointPickerRef: undefined, pollSeconds: 3 });
const LIMITS = ref(kinds.BackendTrafficPolicy, 'inference-gateway-traffic-limits', 'serving-system');

let plane: Plane;
let workload: Workload;
let address: string;

beforeAll(async () => {
  plane = await startPlane({ name: 'traffic-limits' });
  workload = await plane.addWorkload('workload', { dataPlane: true });
  await plane.kube.apply({ ...cluster, spec: { ...cluster.spec, gateway: { replicas: 1 } } });
  address = await workload.dataPlane.addLoadBalancer();
  await plane.kube.apply(ref(kinds.Namespace, 'ml'));
  // Each route has limits of its own, so the second can read the server's metrics while the first is full.
  for (const xr of [pool, modelRoute(pool, 'chat'), modelRoute(pool, 'admin', { paths: ['/metrics'] })])
    await plane.kube.apply(xr);
  await plane.kube.waitFor(pool, 'Ready', PATIENCE);
  await workload.kube.apply(modelServers(pool));
  await untilAnswer(200);
  await untilRunning(0);
}, TEST_TIMEOUT);
afterAll(() => plane?.stop());

async function metric(name: string): Promise<number> {
  const { body } = await rawGet(address, '/ml/admin/metrics');
  return Number(new RegExp(`^${name} (\\d+)$`, 'm').exec(body)?.[1]);
}

const untilRunning = (count: number) =>
  eventually(async () => expect(await metric('requests_running')).toBe(count), 120_000);

const untilAnswer = (status: number) =>
  eventually(async () => expect((await rawGet(address, '/ml/chat/v1/models')).status).toBe(status), PATIENCE);

/** Starts requests that outlast the test, and waits until `running` of them are at the server. Returns how any others ended. */
async function flood(running: number): Promise<string[]> {
  const ended: string[] = [];
  const body = JSON.stringify({ model: TUTORIAL_MODEL, messages: [], max_tokens: 100_000 });
  const requests = Array.from({ length: AT_ONCE }, () =>
    request({ host: address, path: '/ml/chat/v1/chat/completions', method: 'POST', agent: false })
      .on('response', ({ statusCode }) => ended.push(String(statusCode)))
      .on('error', ({ message }) => ended.push(message))
      .end(body),
  );
  try {
    await untilRunning(running);
    await sleep(5000);
    expect(await metric('requests_running')).toBe(running);
    return [...ended];
  } finally {
    for (const each of requests) each.destroy();
    await untilRunning(0);
  }
}

/** How many of the proxy's connections the server closes in a quiet spell. A request that is sent on one just then fails. */
async function closedWhileIdle(): Promise<number> {
  const before = await metric('idle_proxy_connections_closed');
  await untilAnswer(200);
  await sleep(IDLE_MS);
  return (await metric('idle_proxy_connections_closed')) - before;
}

test('the proxy closes an idle connection before the server does', async () => {
  expect(await closedWhileIdle()).toBe(0);
});

test(`${AT_ONCE} requests run at once, and none fails`, async () => {
  expect(await flood(AT_ONCE)).toEqual([]);
});

test("as many run beside an administrator's policy on the Gateway, which applies too", async () => {
  const policy = await workload.kube.apply({
    ...ref(kinds.BackendTrafficPolicy, 'theirs', 'serving-system'),
    spec: {
      targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'Gateway', name: 'inference-gateway' }],
      rateLimit: {
        local: {
          rules: [
            {
              clientSelectors: [{ methods: [{ value: 'GET' }], path: { value: '/ml/chat' } }],
              limit: { requests: 1, unit: 'Hour' },
            },
          ],
        },
      },
    },
  });
  await untilAnswer(429);
  expect(await flood(AT_ONCE)).toEqual([]);
  await workload.kube.delete(policy);
  await untilAnswer(200);
});

test(`with the limits off, ${ENVOYS_DEFAULT} run and some are refused, and the server closes idle connections`, async () => {
  await plane.kube.patch(cluster, { spec: switched(false, ['gateway-traffic-limits']) });
  await workload.kube.waitUntilGone(LIMITS, PATIENCE);
  await eventually(async () => expect(await closedWhileIdle()).toBeGreaterThan(0), PATIENCE);
  expect(new Set(await flood(ENVOYS_DEFAULT))).toEqual(new Set(['503']));
});
