// One cluster's life with the full-stack Composition. Each test starts where the last one ended.
import {
  condition,
  eventually,
  kinds,
  type KubeObject,
  type Plane,
  record,
  ref,
  startPlane,
  type Workload,
} from '../../testkit/plane/index.ts';
import { expectBefore, PATIENCE, TEST_TIMEOUT, until, untilReason } from './fleet/expect.ts';
import { extensionCrds, fullCluster, switched } from './fleet/manifests.ts';
import { dependsOnEarlierStep } from './full-stack/depends-on.ts';
import { DRIVER_NAMESPACE, EDGES, LEFT_BEHIND, NEEDS, QUOTA } from './full-stack/order.ts';

const COMPOSED = [kinds.Object, kinds.Release, kinds.ProviderConfig, kinds.HelmProviderConfig];
const cluster = fullCluster('gpus');

let plane: Plane;
let workload: Workload;
let composed: Awaited<ReturnType<typeof record>>;
let containers: Awaited<ReturnType<typeof record>>;

beforeAll(async () => {
  plane = await startPlane({ name: 'full-stack' });
  workload = await plane.addWorkload('gpus');
  composed = await record([plane.kube, COMPOSED]);
  containers = await record([workload.kube, [kinds.Namespace, kinds.CustomResourceDefinition]]);
}, TEST_TIMEOUT);
afterAll(() => plane?.stop());

const step = (name: string, run: () => Promise<void>) => test(name, run, TEST_TIMEOUT);

const components = (reason: string, words?: string) =>
  untilReason(plane.kube, cluster, 'ComponentsReady', reason, words);

/** A new address on the InferenceCluster also shows that both XRs have been through further passes. */
async function moveAddress(address: string): Promise<void> {
  await workload.cloud.setAddress(address);
  await until(plane.kube, cluster, ({ status }) => expect(status.gateway.address).toBe(address));
}

step(
  'a failed release is named in the words of its provider, and holds back only what needs it',
  async () => {
    const mend = plane.helm.fail('cert-manager', 'the chart is not in the repository');
    await plane.kube.apply(extensionCrds());
    await plane.kube.apply(cluster);
    await eventually(() => composed.order('ready').includes('dra-driver'), PATIENCE);

    const failed = await components('ComponentFailed', 'Failing: cert-manager');
    expect(condition(failed, 'ComponentsReady')?.message).toMatch(
      /^Failing: cert-manager \(.*the chart is not in the repository.*Not started: envoy-gateway/,
    );
    expect(condition(failed, 'Schedulable')?.status).toBe('False');
    expect(composed.order('appeared')).not.toContain('envoy-gateway');
    mend();
  },
);

step('the stack installs in dependency order', async () => {
  await moveAddress('203.0.113.1');
  await plane.kube.waitFor(cluster, 'Schedulable', PATIENCE);
  const configs = ['provider-config-helm', 'provider-config-kubernetes'];
  expect(composed.order('appeared').sort()).toEqual(
    [...Object.keys(NEEDS), ...configs, 'gateway-observer'].sort(),
  );
  for (const [user, used] of EDGES) {
    const timeline = [...new Set(composed.timeline())];
    expectBefore(timeline, `${used} ready`, `${user} appeared`);
  }
});

step('a failing Prometheus is reported, and never blocks scheduling', async () => {
  const seen = await record([plane.kube, [kinds.InferenceCluster]]);
  const mend = plane.helm.fail('kube-prometheus-stack', 'no storage class');
  await components('Degraded', 'Failing: prometheus');
  mend();
  await components('Available');
  seen.stop();
  const schedulable = seen.changes().map(({ object }) => condition(object, 'Schedulable')?.status);
  expect(new Set(schedulable)).toEqual(new Set(['True']));
});

step('a ConfigMap that goes missing deletes nothing', async () => {
  await plane.kube.delete(extensionCrds());
  await components('ComponentFailed', 'ConfigMap default/inference-extension-crds does not exist');
  await moveAddress('203.0.113.2');
  await plane.kube.apply(extensionCrds());
  await plane.kube.waitFor(cluster, 'Schedulable', PATIENCE);
  expect([...composed.order('deleting'), ...composed.order('gone')]).toEqual([]);
});

step(
  'components that are switched off go in order, and nothing else, while status keeps updating',
  async () => {
    const stacks = await record([plane.kube, [kinds.ServingStack]]);
    const finish = plane.helm.holdUninstall('dra-driver-nvidia-gpu');
    const off = ['dra-driver', 'node-feature-discovery', 'dra-driver-critical-pods-quota'];
    await plane.kube.patch(cluster, { spec: switched(false, off) });
    await components('Available', 'Removing: dra-driver');
    await moveAddress('203.0.113.3');
    expect(composed.order('deleting')).toEqual(['dra-driver']);

    finish();
    await until(plane.kube, cluster, (xr) =>
      expect(condition(xr, 'ComponentsReady')?.message).not.toMatch(/Removing/),
    );
    const removed = ['dra-driver', 'node-feature-discovery', QUOTA, DRIVER_NAMESPACE].sort();
    await eventually(() => expect(composed.order('gone').sort()).toEqual(removed), PATIENCE);
    await moveAddress('203.0.113.4');
    stacks.stop();

    expect(composed.order('deleting').sort()).toEqual(removed);
    for (const used of ['node-feature-discovery', QUOTA])
      expectBefore(composed.timeline(), 'dra-driver gone', `${used} deleting`);
    expect(await workload.kube.list({ apiVersion: 'v1', kind: 'ResourceQuota' })).toEqual([]);
    const states = stacks
      .changes()
      .map(({ object }) => ['Synced', 'Ready'].map((type) => condition(object, type)?.status).join());
    expect(new Set(states)).toEqual(new Set(['True,True']));

    await plane.kube.patch(cluster, { spec: switched(true, off) });
    await eventually(
      () => composed.order('ready').filter((key) => key === 'dra-driver').length === 2,
      PATIENCE,
    );
  },
);

step('the stack comes down in reverse, before its provider configs', async () => {
  const teardown = await record([plane.kube, COMPOSED]);
  await plane.kube.delete(cluster);
  for (const kind of [...COMPOSED, kinds.Usage, kinds.ClusterProviderConfig, kinds.ServingStack]) {
    const names = async () => (await plane.kube.list(kind)).map(({ metadata }) => metadata.name);
    await eventually(async () => expect(await names()).toEqual([]), PATIENCE, `each ${kind.kind} to go`);
  }
  await eventually(() => teardown.order('gone').length === teardown.order('appeared').length);

  // A provider config without a finalizer goes with no version in between.
  const timeline = teardown.timeline();
  const starts = (key: string) =>
    timeline.find((entry) => [`${key} deleting`, `${key} gone`].includes(entry))!;
  const deletes = (key: string) => !LEFT_BEHIND.includes(key);
  for (const [user, used] of EDGES.filter((edge) => edge.every(deletes)))
    expectBefore(timeline, `${user} gone`, starts(used));
  for (const { key, object } of teardown.changes().filter(({ key }) => key in NEEDS && deletes(key))) {
    const config = object.kind === 'Release' ? 'provider-config-helm' : 'provider-config-kubernetes';
    expectBefore(timeline, `${key} gone`, starts(config));
  }
  expect(await workload.kube.list(kinds.GatewayClass)).toEqual([]);
  expect(workload.envoyGateway.isRunning()).toBe(false);
});

step("with the Input's dependsOn, a stack waits for an earlier step, and is deleted before it", () =>
  dependsOnEarlierStep(plane, workload.name),
);

step('no namespace or CRD was ever deleted', async () => {
  const ours: KubeObject[] = [
    ref(kinds.Namespace, 'serving-system'),
    ref(kinds.Namespace, 'dra-driver-nvidia-gpu'),
    ref(kinds.CustomResourceDefinition, 'inferencepools.inference.networking.k8s.io'),
  ];
  const keys = ours.map(({ kind, metadata }) => `${kind}/${metadata.name}`);
  expect(containers.order('appeared')).toEqual(expect.arrayContaining(keys));
  expect([...containers.order('deleting'), ...containers.order('gone')]).toEqual([]);
  // The stand-in's charts hold no CRDs, so here the check is that this one is never uninstalled.
  const uninstalled = plane.helm.log.filter(({ action }) => action === 'uninstall').map(({ key }) => key);
  expect(uninstalled).toContain('ai-gateway');
  expect(uninstalled).not.toContain('ai-gateway-crds');
});
