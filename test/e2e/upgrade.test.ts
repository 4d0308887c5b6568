// The last release installs a cluster, a pool and a route. Then docs/upgrading.md replaces it with today's packages.
import {
  type Client,
  condition,
  endpointPicker,
  eventually,
  isTrue,
  kinds,
  type KubeObject,
  record,
  ref,
  resourceKey,
  type Workload,
} from '../../testkit/plane/index.ts';
import {
  buildRelease,
  buildToday,
  type PackagePlane,
  startPackagePlane,
} from '../../testkit/plane/install/index.ts';
import type { Kind } from '../../testkit/plane/kube/objects.ts';
import { OWNED_BY_A_GATEWAY } from '../../testkit/plane/stand-ins/gateway.ts';
import { PATIENCE, TEST_TIMEOUT, until } from './fleet/expect.ts';
import { extensionCrds, fullCluster, modelRoute, servingPool } from './fleet/manifests.ts';
import { COMPOSED_KINDS, WORKLOAD_KINDS, XR_KINDS } from './packages/kinds.ts';

const ADDRESS = '203.0.113.1';
const CONTROL_KINDS = [...XR_KINDS, ...COMPOSED_KINDS, kinds.CompositeResourceDefinition, kinds.Composition];
const cluster = fullCluster('gpus');
const pool = servingPool('default', 'gpus');
const route = modelRoute(pool, 'llama');

let plane: PackagePlane;
let workload: Workload;
let seen: Awaited<ReturnType<typeof record>>;
let before: Awaited<ReturnType<typeof inventory>>;
let after: typeof before;

const listAll = async (kube: Client, wanted: Kind[]) =>
  (await Promise.all(wanted.map((kind) => kube.list(kind)))).flat();
const nameOf = ({ kind, metadata }: KubeObject) => `${kind} ${metadata.namespace ?? ''}/${metadata.name}`;
const byName = (objects: KubeObject[], value: (object: KubeObject) => unknown) =>
  Object.fromEntries(objects.map((object) => [nameOf(object), value(object)]));

/** What an upgrade must leave as it is. */
async function inventory() {
  const { kube } = workload;
  const uid = ({ metadata }: KubeObject) => metadata.uid;
  const proxies = [
    ...(await kube.list(kinds.EnvoyProxy)),
    ...(await kube.list(kinds.Deployment, { labels: OWNED_BY_A_GATEWAY })),
  ];
  return {
    control: byName(await listAll(plane.kube, CONTROL_KINDS), uid),
    workload: byName(await listAll(kube, WORKLOAD_KINDS), uid),
    charts: byName(await plane.kube.list(kinds.Release), ({ spec: { forProvider }, status }) => ({
      chart: forProvider.chart,
      values: forProvider.values,
      revision: status.atProvider.revision,
    })),
    // Helm keeps a Secret for each revision.
    helmRevisions: (await kube.list(kinds.Secret, { labels: 'owner=helm' })).map(nameOf),
    helmActions: plane.helm.log.length,
    proxies: byName(proxies, ({ metadata }) => metadata.generation),
  };
}

/** The release leaves this grant to AI Gateway's chart, which it installs too late. */
async function letEnvoyGatewayReadPools(): Promise<void> {
  const name = 'granted-beforehand';
  await workload.kubectl(
    ...['create', 'clusterrolebinding', name, `--clusterrole=${name}`],
    '--serviceaccount=envoy-gateway-system:envoy-gateway',
  );
  await workload.kube.apply({
    ...ref(kinds.ClusterRole, name),
    rules: [
      {
        apiGroups: ['inference.networking.k8s.io'],
        resources: ['inferencepools'],
        verbs: ['get', 'list', 'watch'],
      },
    ],
  });
}

/** Waits until every XR, Object and Release is Ready at its latest spec, and no spec has changed for a while. */
async function settle(): Promise<void> {
  let [last, since] = ['', 0];
  const isDone = (object: KubeObject) =>
    isTrue(object, 'Ready') &&
    isTrue(object, 'Synced') &&
    condition(object, 'Synced')?.observedGeneration === object.metadata.generation;
  const check = async () => {
    const objects = await listAll(plane.kube, [...XR_KINDS, kinds.Object, kinds.Release]);
    const generations = JSON.stringify(byName(objects, ({ metadata }) => metadata.generation));
    if (generations !== last) [last, since] = [generations, Date.now()];
    const waiting = objects.filter((object) => !isDone(object));
    expect(byName(waiting, ({ status }) => status?.conditions)).toEqual({});
    return Date.now() - since > 5000;
  };
  await eventually(check, PATIENCE, 'everything to be Ready and at rest', 1000);
}

async function installRelease(): Promise<void> {
  const { guide, kube } = plane;
  await guide.run('install.md#Private registries');
  const manifests = ['Private registries', 'Install'].flatMap((section) =>
    guide.manifests(`install.md#${section}`),
  );
  for (const manifest of manifests) if (manifest.kind !== 'Provider') await kube.apply(manifest);
  await guide.run('install.md#Install');
  for (const xrd of await kube.list(kinds.CompositeResourceDefinition))
    await kube.waitFor(xrd, 'Established', PATIENCE);

  await letEnvoyGatewayReadPools();
  for (const manifest of [extensionCrds(), cluster]) await kube.apply(manifest);
  await workload.cloud.service({}, PATIENCE);
  await workload.cloud.setAddress(ADDRESS);
  await kube.waitFor(cluster, 'Schedulable', PATIENCE);
  // The picker's Service is there. Neither it nor the pool has a pod.
  await workload.kube.apply(endpointPicker(pool).find(({ kind }) => kind === 'Service')!);
  for (const manifest of [pool, route]) await kube.apply(manifest);
  await settle();
}

/** Has today's function run for every XR, under the latest revision of its Composition. */
async function reconcileAll(): Promise<void> {
  const { kube } = plane;
  const revisions = await kube.list({ ...kinds.Composition, kind: 'CompositionRevision' });
  const newestFirst = revisions.sort((a, b) => b.spec.revision - a.spec.revision);
  const since = Date.now();
  for (const xr of await listAll(kube, XR_KINDS)) {
    // An XR at rest would wait for its next poll.
    await kube.patch(xr, { metadata: { annotations: { 'example.com/wake': 'now' } } });
    const { name } = xr.spec.crossplane.compositionRef;
    const latest = newestFirst.find(
      ({ metadata }) => metadata.labels['crossplane.io/composition-name'] === name,
    );
    await until(kube, xr, ({ spec }) =>
      expect(spec.crossplane.compositionRevisionRef.name).toBe(latest!.metadata.name),
    );
    // Only a pass that got the function's answer applies the XR's status.
    const pass = {
      since,
      name: xr.metadata.name,
      resource: `${xr.kind.toLowerCase()}s`,
      verb: 'patch',
      subresource: 'status',
    };
    await eventually(
      async () => (await plane.requests(pass)).length > 0,
      PATIENCE,
      `a pass of ${nameOf(xr)}`,
      2000,
    );
  }
}

beforeAll(async () => {
  const release = await buildRelease();
  // The release refuses the CA that Crossplane makes.
  plane = await startPackagePlane({ name: 'upgrade', ownAuthority: true });
  [workload] = await Promise.all([plane.addWorkload('gpus'), plane.push(release, 'v0.1.0')]);
  await Promise.all([installRelease(), buildToday().then((today) => plane.push(today, 'v0.3.0'))]);

  before = await inventory();
  seen = await record([plane.kube, CONTROL_KINDS], [workload.kube, WORKLOAD_KINDS]);
  await plane.guide.run('upgrading.md#Upgrade the packages');
  await reconcileAll();
  // The cluster stays Ready while it waits for its stack to sync again, so settle() does not cover this.
  await plane.kube.waitFor(cluster, 'Schedulable', PATIENCE);
  await settle();
  after = await inventory();
  seen.stop();
}, TEST_TIMEOUT);
afterAll(() => plane?.stop());

const versionsOf = (...wanted: Kind[]) =>
  seen.changes(({ kind }) => wanted.some((each) => each.kind === kind)).map(({ object }) => object);

test("both packages are healthy at the new version, and only today's function runs", async () => {
  for (const each of await listAll(plane.kube, [kinds.Function, kinds.Configuration])) {
    const { status } = await plane.kube.waitFor(each, 'Healthy', PATIENCE);
    expect(status.currentIdentifier).toMatch(/:v0\.3\.0$/);
  }
  const [{ status }] = await plane.kube.list(kinds.Function);
  expect(plane.kubelet.running().map(({ name }) => name)).toEqual([status.currentRevision]);
  // The release's Composition has no such component.
  expect(seen.order('appeared', resourceKey)).toContainEqual(expect.stringMatching(/^envoy-gateway-rbac/));
});

test('everything is Ready, and the cluster is Schedulable', async () => {
  const objects = await listAll(plane.kube, [...XR_KINDS, kinds.Object, kinds.Release]);
  expect(objects.filter((object) => !isTrue(object, 'Ready')).map(nameOf)).toEqual([]);
  expect(isTrue(await plane.kube.get(cluster), 'Schedulable')).toBe(true);
});

test('the route gains a state, and stays Ready though it has no model servers', async () => {
  await until(plane.kube, route, ({ status }) =>
    expect(status.endpoints).toMatchObject([{ ready: true, state: 'NoServers' }]),
  );
  expect(new Set(versionsOf(kinds.ModelRoute).map((each) => isTrue(each, 'Ready')))).toEqual(new Set([true]));
});

test('nothing is deleted or renamed, on either cluster', () => {
  expect([...seen.order('deleting'), ...seen.order('gone')]).toEqual([]);
  expect(after.control).toMatchObject(before.control);
  expect(after.workload).toMatchObject(before.workload);
  expect(Object.keys(before.workload)).toEqual(
    expect.arrayContaining(['HTTPRoute default/llama', 'InferencePool default/gpus']),
  );
});

test('no chart is upgraded', () => {
  const envoyGateway = {
    chart: expect.objectContaining({ name: 'gateway-helm', version: 'v1.8.1' }),
    revision: 1,
  };
  expect(Object.values(before.charts)).toContainEqual(expect.objectContaining(envoyGateway));
  expect(after.charts).toEqual(before.charts);
  expect(before.helmRevisions).not.toEqual([]);
  expect(after.helmRevisions).toEqual(before.helmRevisions);
  expect(plane.helm.log.slice(before.helmActions)).toEqual([]);
});

test('no proxy is rolled', () => {
  expect(Object.keys(before.proxies)).toHaveLength(2);
  expect(after.proxies).toEqual(before.proxies);
});

test('every stored version has the address, and the route keeps its endpoint', () => {
  const addresses = versionsOf(kinds.InferenceCluster, kinds.ServingStack).map(
    ({ status }) => status.gateway?.address,
  );
  expect(new Set(addresses)).toEqual(new Set([ADDRESS]));
  const endpoints = versionsOf(kinds.ModelRoute).map(({ status }) =>
    status.endpoints?.map(({ url }: any) => url).join(),
  );
  expect(new Set(endpoints)).toEqual(new Set([`http://${ADDRESS}/default/llama/v1`]));
});

test('no XR ever reports a Conflict', () => {
  const reasons = versionsOf(...XR_KINDS).flatMap(({ status }) =>
    status.conditions.map(({ reason }: any) => reason),
  );
  expect(reasons).toContain('Available');
  expect(reasons).not.toContain('Conflict');
});
