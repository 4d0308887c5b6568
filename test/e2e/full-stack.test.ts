// One cluster's life with the full-stack Composition. Each test starts where the last one ended.
import {
  condition,
  eventually,
  GUIDE_FLAGS,
  kinds,
  type KubeObject,
  type Plane,
  record,
  ref,
  startPlane,
  type Workload,
} from '../../testkit/plane/index.ts';
import { CERTIFICATE } from '../../testkit/plane/stand-ins/cert-manager.ts';
import { blocks } from '../../testkit/plane/install/guide.ts';
import { flags } from '../../testkit/plane/system/program.ts';
import { expectBefore, PATIENCE, TEST_TIMEOUT, until, untilReason } from './fleet/expect.ts';
import { extensionCrds, fullCluster, switched } from './fleet/manifests.ts';
import { dependsOnEarlierStep } from './full-stack/depends-on.ts';
import { DRIVER_NAMESPACE, EDGES, LEFT_BEHIND, NEEDS, QUOTA } from './full-stack/order.ts';

const COMPOSED = [kinds.Object, kinds.Release, kinds.ProviderConfig, kinds.HelmProviderConfig];
const GPU_COMPONENTS = ['dra-driver', 'node-feature-discovery', 'dra-driver-critical-pods-quota'];
const cluster = fullCluster('gpus');

let plane: Plane;
let workload: Workload;
let composed: Awaited<ReturnType<typeof record>>;
let xrs: Awaited<ReturnType<typeof record>>;
let containers: Awaited<ReturnType<typeof record>>;

beforeAll(async () => {
  plane = await startPlane({ name: 'full-stack' });
  workload = await plane.addWorkload('gpus');
  // As on a cluster where one GPU node has no driver.
  await workload.kubelet.setReleaseAvailable(false, 'dra-driver');
  composed = await record([plane.kube, COMPOSED]);
  xrs = await record([plane.kube, [kinds.InferenceCluster, kinds.ServingStack]]);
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

step(
  'Envoy Gateway turns ready under its own ServiceAccount, before AI Gateway grants it anything',
  async () => {
    const ready = () => {
      const refused = workload.envoyGateway.log().match(/\S+ is forbidden.*/)?.[0];
      return refused ?? composed.order('ready').includes('envoy-gateway');
    };
    expect(await eventually(ready, PATIENCE, 'Envoy Gateway to be ready')).toBe(true);
    const user = 'system:serviceaccount:envoy-gateway-system:envoy-gateway';
    expect(await workload.requests({ user })).not.toEqual([]);
  },
);

step("the stack installs in dependency order, and does not wait for the GPU driver's pods", async () => {
  await moveAddress('203.0.113.1');
  await plane.kube.waitFor(cluster, 'Schedulable', PATIENCE);
  const configs = ['provider-config-helm', 'provider-config-kubernetes'];
  expect(composed.order('appeared').sort()).toEqual(
    [...Object.keys(NEEDS), ...configs, 'gateway-observer', 'cluster.uid'].sort(),
  );
  expect(await workload.kube.list(CERTIFICATE, { namespace: 'envoy-ai-gateway-system' })).toHaveLength(1);
  // A chart's claim is composed beside its Release, and only their deletion has an order.
  for (const [user, used] of EDGES.filter(([user, used]) => used !== `${user}-claim`)) {
    const timeline = [...new Set(composed.timeline())];
    expectBefore(timeline, `${used} ready`, `${user} appeared`);
  }
});

step("with the install guide's flag, that install has opened no circuit breaker", async () => {
  const [command] = blocks("install.md#Crossplane's circuit breaker", 'sh');
  expect(command).toContain(flags(GUIDE_FLAGS).join());
  const responsive = xrs.changes().flatMap(({ object }) => {
    const status = condition(object, 'Responsive')?.status;
    return status ? `${object.kind} ${status}` : [];
  });
  expect(new Set(responsive)).toEqual(new Set(['InferenceCluster True', 'ServingStack True']));
});

step('a failing Prometheus is reported, and never blocks scheduling', async () => {
  // Crossplane may store an XR's previous conditions once more in its next pass, so those of the install must be well past.
  for (const address of ['203.0.113.11', '203.0.113.12']) await moveAddress(address);
  await plane.kube.waitFor(cluster, 'Schedulable', PATIENCE);
  const seen = await record([plane.kube, [kinds.InferenceCluster]]);
  const mend = plane.helm.fail('kube-prometheus-stack', 'no storage class');
  await plane.kube.patch(cluster, { spec: { versions: { prometheus: '93.6.2' } } });
  await components('Degraded', 'Failing: prometheus');
  mend();
  await eventually(
    () => composed.order('ready').filter((key) => key === 'prometheus').length === 2,
    PATIENCE,
  );
  await components('Available');
  seen.stop();
  const schedulable = seen.changes().map(({ object }) => condition(object, 'Schedulable'));
  expect(schedulable).not.toEqual([]);
  expect(schedulable.filter((each) => each?.status !== 'True')).toEqual([]);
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
    await plane.kube.patch(cluster, { spec: switched(false, GPU_COMPONENTS) });
    await components('Available', 'Removing: dra-driver');
    await moveAddress('203.0.113.3');
    expect(composed.order('deleting')).toEqual(['dra-driver']);

    finish();
    await until(plane.kube, cluster, (xr) =>
      expect(condition(xr, 'ComponentsReady')?.message).not.toMatch(/Removing/),
    );
    const charts = ['dra-driver', 'node-feature-discovery'].flatMap((name) => [name, `${name}-claim`]);
    const removed = [...charts, QUOTA, DRIVER_NAMESPACE].sort();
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
  },
);

step('a chart that times out is retried without the poll, and the XR says when that has ended', async () => {
  const since = Date.now();
  const actions = () =>
    plane.helm.log
      .filter(({ key, at }) => key === 'dra-driver' && at > since)
      .map(({ action, error }) => (error ? `failed ${action}` : action));
  const { components: on } = switched(true, GPU_COMPONENTS);
  await plane.kube.patch(cluster, {
    spec: {
      components: { ...on, 'dra-driver': { enabled: true, wait: true, waitTimeout: '2s' } },
      patches: { 'dra-driver': { spec: { rollbackLimit: 1 } } },
    },
  });
  const ended = await components('ComponentFailed', 'provider-helm has stopped after 1 retr');
  expect(condition(ended, 'ComponentsReady')?.message).toContain(
    'Deployment/dra-driver-nvidia-gpu/dra-driver',
  );
  expect(actions()).toEqual(['failed install', 'uninstall', 'failed install']);

  // As the message says, a change to the values starts another try.
  const mended = { wait: false, values: { nvidiaDriverRoot: '/run/nvidia/driver' } };
  await plane.kube.patch(cluster, { spec: { components: { 'dra-driver': mended } } });
  await plane.kube.waitFor(cluster, 'Schedulable', PATIENCE);
  expect(actions().slice(3)).toEqual(['upgrade']);
});

step('nothing was forbidden on either cluster', async () => {
  expect([...(await plane.forbidden()), ...(await workload.forbidden())]).toEqual([]);
});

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
    ref(kinds.CustomResourceDefinition, 'aigatewayroutes.aigateway.envoyproxy.io'),
  ];
  const keys = ours.map(({ kind, metadata }) => `${kind}/${metadata.name}`);
  expect(containers.order('appeared')).toEqual(expect.arrayContaining(keys));
  expect([...containers.order('deleting'), ...containers.order('gone')]).toEqual([]);
  const uninstalled = plane.helm.log.filter(({ action }) => action === 'uninstall').map(({ key }) => key);
  expect(uninstalled).toContain('ai-gateway');
});
