// The last release installs two clusters, with pools and routes. Then docs/upgrading.md replaces it with today's packages.
// One cluster gets that page's first step, and so states its source ranges. The other does not.
import type { Report } from '../../src/cli/plan/report.ts';
import { LAST_RELEASE } from '../../testkit/model/release-build.ts';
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
  type Workload,
} from '../../testkit/plane/index.ts';
import {
  buildRelease,
  buildToday,
  type PackagePlane,
  startPackagePlane,
} from '../../testkit/plane/install/index.ts';
import { blocks } from '../../testkit/plane/install/guide.ts';
import type { Kind } from '../../testkit/plane/kube/objects.ts';
import { CERTIFICATE } from '../../testkit/plane/stand-ins/cert-manager.ts';
import { OWNED_BY_A_GATEWAY } from '../../testkit/plane/stand-ins/gateway.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';
import { PATIENCE, TEST_TIMEOUT, until } from './fleet/expect.ts';
import { extensionCrds, fullCluster, modelRoute, only, servingPool } from './fleet/manifests.ts';
import { COMPOSED_KINDS, WORKLOAD_KINDS, XR_KINDS } from './packages/kinds.ts';

const CONTROL_KINDS = [...XR_KINDS, ...COMPOSED_KINDS, kinds.CompositeResourceDefinition, kinds.Composition];
const [CLOSED, STATED] = ['gpus', 'gpu-east'];
const ADDRESSES = { [CLOSED]: '203.0.113.1', [STATED]: '203.0.113.2' };
const clusters = [
  // The release's own default, v1.8, is not built for the plane. This is stated only until it is installed.
  fullCluster(CLOSED, { versions: { envoyGateway: 'v1.9.3' } }),
  fullCluster(STATED, { crossplane: { compositionRef: { name: 'inference-cluster-gateway' } } }),
];
const picked = servingPool('default', 'gpus', only(CLOSED));
const plain = servingPool('team-a', 'vllm', { endpointPickerRef: undefined });
const routes = [modelRoute(picked, 'llama'), modelRoute(plain, 'qwen', { replicas: 2 })];

let plane: PackagePlane;
let workloads: Record<string, Workload>;
let planned: Report;
let seen: Awaited<ReturnType<typeof record>>;
let before: Awaited<ReturnType<typeof inventory>>;
let after: typeof before;

/** Only the full stack has InferencePools. */
const kindsOn = (name: string) =>
  WORKLOAD_KINDS.filter(({ kind }) => name === CLOSED || kind !== 'InferencePool');

const listAll = async (kube: Client, wanted: Kind[]) =>
  (await Promise.all(wanted.map((kind) => kube.list(kind)))).flat();
/** A Usage only orders a later deletion, and an upgrade may replace it with another. */
const isNoUsage = ({ kind }: KubeObject) => kind !== 'Usage';
const nameOf = ({ kind, metadata }: KubeObject) => `${kind} ${metadata.namespace ?? ''}/${metadata.name}`;
const byName = (objects: KubeObject[], value: (object: KubeObject) => unknown) =>
  Object.fromEntries(objects.map((object) => [nameOf(object), value(object)]));

/** What an upgrade must leave as it is, and the Services whose ranges it may change. */
async function inventory() {
  const uid = ({ metadata }: KubeObject) => metadata.uid;
  const onEach = async <T>(read: (workload: Workload) => Promise<T>) => ({
    [CLOSED]: await read(workloads[CLOSED]),
    [STATED]: await read(workloads[STATED]),
  });
  return {
    control: byName((await listAll(plane.kube, CONTROL_KINDS)).filter(isNoUsage), uid),
    workloads: await onEach(async ({ kube, name }) => byName(await listAll(kube, kindsOn(name)), uid)),
    charts: byName(await plane.kube.list(kinds.Release), ({ spec: { forProvider }, status }) => ({
      chart: forProvider.chart,
      values: forProvider.values,
      revision: status.atProvider.revision,
    })),
    // Helm keeps a Secret for each revision.
    helmRevisions: await onEach(async ({ kube }) =>
      (await kube.list(kinds.Secret, { labels: 'owner=helm' })).map(nameOf),
    ),
    helmActions: plane.helm.log.length,
    proxies: await onEach(async ({ kube }) =>
      (await kube.list(kinds.Deployment, { labels: OWNED_BY_A_GATEWAY })).map(
        ({ metadata }) => metadata.generation,
      ),
    ),
    services: await onEach(({ cloud }) => cloud.service()),
  };
}

/** Waits until Envoy Gateway has put this range on a cluster's Service. */
const untilRange = (name: string, range: string) =>
  eventually(
    async () =>
      expect((await workloads[name].cloud.service()).spec.loadBalancerSourceRanges).toContain(range),
    PATIENCE,
  );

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
  for (const manifest of manifests.filter(({ kind }) => kind !== 'Provider')) {
    if (manifest.spec.package)
      manifest.spec.package = manifest.spec.package.replace(/v[\d.]+$/, LAST_RELEASE);
    await kube.apply(manifest);
  }
  await kube.waitFor(
    manifests.find(({ kind }) => kind === 'Configuration')!,
    'Healthy',
    PATIENCE,
  );
  for (const xrd of await kube.list(kinds.CompositeResourceDefinition))
    await kube.waitFor(xrd, 'Established', PATIENCE);

  for (const manifest of [extensionCrds(), ...clusters]) await kube.apply(manifest);
  for (const cluster of clusters) {
    const { name } = cluster.metadata;
    await workloads[name].cloud.service({}, PATIENCE);
    await workloads[name].cloud.setAddress(ADDRESSES[name]);
  }
  for (const cluster of clusters) await kube.waitFor(cluster, 'Schedulable', PATIENCE);
  await kube.patch(clusters[0], { spec: { versions: null } });
  // The picker's Service is there. Neither it nor a pool has a pod.
  await workloads[CLOSED].kube.apply(endpointPicker(picked).find(({ kind }) => kind === 'Service')!);
  for (const manifest of [ref(kinds.Namespace, 'team-a'), picked, plain, ...routes])
    await kube.apply(manifest);

  await guide.run('upgrading.md#Before you upgrade to v0.3.0');
  await untilRange(STATED, '198.51.100.0/24');
  await settle();
}

/** What today's `plan` makes of the control plane as the release has left it. */
async function plan(): Promise<typeof planned> {
  await plane.guide.shell(blocks('plan.md#The live resources', 'sh')[0]);
  await plane.guide.shell('kubectl get configmap inference-extension-crds -o yaml >crds.yaml');
  const program = `${process.execPath} ${projectFile('dist/main.js')}`;
  // It exits with 3, as a public address is about to be closed.
  return JSON.parse(
    await plane.guide.shell(`${program} plan live.yaml crds.yaml --output json || [ $? = 3 ]`),
  );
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
  plane = await startPackagePlane({ name: 'upgrade' });
  const [closed, stated] = await Promise.all([
    plane.addWorkload(CLOSED),
    plane.addWorkload(STATED),
    plane.push(release, LAST_RELEASE),
  ]);
  workloads = { [CLOSED]: closed, [STATED]: stated };
  await Promise.all([installRelease(), buildToday().then((today) => plane.push(today, 'v0.3.0'))]);

  before = await inventory();
  planned = await plan();
  seen = await record(
    [plane.kube, CONTROL_KINDS],
    [closed.kube, kindsOn(CLOSED)],
    [stated.kube, kindsOn(STATED)],
  );
  await plane.guide.run('upgrading.md#Upgrade the packages');
  await reconcileAll();
  await untilRange(CLOSED, '10.0.0.0/8');
  // A cluster stays Ready while it waits for its stack to sync again, so settle() does not cover this.
  for (const cluster of clusters) await plane.kube.waitFor(cluster, 'Schedulable', PATIENCE);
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
});

test('everything is Ready, and the clusters are Schedulable', async () => {
  const objects = await listAll(plane.kube, [...XR_KINDS, kinds.Object, kinds.Release]);
  expect(objects.filter((object) => !isTrue(object, 'Ready')).map(nameOf)).toEqual([]);
  for (const cluster of clusters) expect(isTrue(await plane.kube.get(cluster), 'Schedulable')).toBe(true);
});

test('a cluster that stated its source ranges keeps its Service unchanged', async () => {
  expect(after.services[STATED]).toEqual(before.services[STATED]);
  await until(plane.kube, clusters[1], ({ status }) => expect(status.gateway.exposure).toBe('Custom'));
});

test('a cluster that did not is closed, keeps its load balancer, and says who can connect', async () => {
  const [old, closed] = [before, after].map(({ services }) => services[CLOSED]);
  expect(old.spec.loadBalancerSourceRanges).toBeUndefined();
  expect(closed.spec).toEqual({
    ...old.spec,
    loadBalancerSourceRanges: ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10'],
  });
  // An annotation for an internal load balancer would make a real cloud replace it.
  const { uid, annotations } = old.metadata;
  expect([closed.metadata.uid, closed.metadata.annotations, closed.status]).toEqual([
    uid,
    annotations,
    old.status,
  ]);
  await until(plane.kube, clusters[0], (xr) => {
    expect(xr.status.gateway.exposure).toBe('Private');
    expect(condition(xr, 'GatewayReady')?.message).toContain('Only clients with private IP addresses');
  });
});

test('plan showed beforehand which cluster would be closed, and no deletion', () => {
  const closing = planned.xrs
    .flatMap(({ changes }) => changes)
    .filter(({ fields }) => fields?.some((field) => field.endsWith('.loadBalancerSourceRanges')));
  expect(closing).toMatchObject([{ cluster: CLOSED, kind: 'EnvoyProxy' }]);
  const outages = planned.xrs.filter(({ urls, exposure }) => urls.length > 0 || exposure?.outage);
  expect(outages).toMatchObject([{ name: CLOSED, urls: [], exposure: { next: 'Private' } }]);
  expect(planned.totals).toMatchObject({ delete: 0, leave: 0 });
});

test('the routes stay Ready throughout', () => {
  expect(new Set(versionsOf(kinds.ModelRoute).map((each) => isTrue(each, 'Ready')))).toEqual(new Set([true]));
});

test('nothing is deleted or renamed, on any cluster', () => {
  expect([...seen.order('deleting', isNoUsage), ...seen.order('gone', isNoUsage)]).toEqual([]);
  expect(after.control).toMatchObject(before.control);
  expect(after.workloads).toMatchObject(before.workloads);
  expect(Object.keys(before.workloads[CLOSED])).toEqual(
    expect.arrayContaining([
      'HTTPRoute default/llama',
      'InferencePool default/gpus',
      'HTTPRoute team-a/qwen',
    ]),
  );
  expect(Object.keys(before.workloads[STATED])).toContain('HTTPRoute team-a/qwen');
});

test("no chart changes its version, and only AI Gateway's changes at all, to get a certificate that is renewed", async () => {
  const envoyGateway = {
    chart: expect.objectContaining({ name: 'gateway-helm', version: 'v1.9.3' }),
    revision: 1,
  };
  expect(Object.values(before.charts)).toContainEqual(expect.objectContaining(envoyGateway));
  const [name, old] = Object.entries<any>(before.charts).find(
    ([, { chart }]) => chart.name === 'ai-gateway-helm',
  )!;
  const mutatingWebhook = expect.objectContaining({ certManager: { enable: true } });
  expect(after.charts).toEqual({
    ...before.charts,
    [name]: { chart: old.chart, values: { controller: { mutatingWebhook } }, revision: 2 },
  });
  expect(after.helmRevisions[STATED]).toEqual(before.helmRevisions[STATED]);
  expect(after.helmRevisions[CLOSED].filter((each) => !before.helmRevisions[CLOSED].includes(each))).toEqual([
    'Secret envoy-ai-gateway-system/sh.helm.release.v1.ai-gateway.v2',
  ]);
  expect(plane.helm.log.slice(before.helmActions)).toMatchObject([{ key: 'ai-gateway', action: 'upgrade' }]);
  expect(await workloads[CLOSED].kube.list(CERTIFICATE)).toHaveLength(1);
});

test('the full stack names its versions that have ended, and those that do not go together', async () => {
  const message = condition(await plane.kube.get(clusters[0]), 'ComponentsReady')?.message;
  expect(message).toContain('ai-gateway v0.7.0 is not supported with envoy-gateway v1.9.3');
  expect(message).toMatch(/no more fixes.*cert-manager v1\.17\.1/);
});

test('no proxy is rolled', () => {
  expect(Object.values(before.proxies).flat()).toHaveLength(2);
  expect(after.proxies).toEqual(before.proxies);
});

test('every stored version has the address, and the routes keep their endpoints', () => {
  const distinct = (objects: KubeObject[], value: (object: KubeObject) => string) =>
    [...new Set(objects.map(value))].sort();
  const addresses = distinct(
    versionsOf(kinds.InferenceCluster, kinds.ServingStack),
    ({ spec, status }) => `${spec.secrets[0].name} ${status.gateway?.address}`,
  );
  expect(addresses).toEqual([STATED, CLOSED].map((name) => `${name} ${ADDRESSES[name]}`));
  const endpoints = distinct(versionsOf(kinds.ModelRoute), ({ status }) =>
    status.endpoints
      ?.map(({ url }: any) => url)
      .sort()
      .join(),
  );
  expect(endpoints).toEqual([
    `http://${ADDRESSES[CLOSED]}/default/llama/v1`,
    `http://${ADDRESSES[CLOSED]}/team-a/qwen/v1,http://${ADDRESSES[STATED]}/team-a/qwen/v1`,
  ]);
});

test('no XR ever reports a Conflict', () => {
  const reasons = versionsOf(...XR_KINDS).flatMap(({ status }) =>
    status.conditions.map(({ reason }: any) => reason),
  );
  expect(reasons).toContain('Available');
  expect(reasons).not.toContain('Conflict');
});
