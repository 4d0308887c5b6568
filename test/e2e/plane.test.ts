// The other tests prove something only if the provider-helm stand-in is as awkward as the real provider.
import { readdirSync } from 'node:fs';
import {
  condition,
  consistently,
  eventually,
  isTrue,
  kinds,
  type KubeObject,
  type Plane,
  readManifests,
  ref,
  startPlane,
  type Workload,
} from '../../testkit/plane/index.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';

const PATIENCE = 120_000;
/** Longer than the first retries after an error, which must not be what comes next. */
const QUIET = 5000;

let plane: Plane;
let workload: Workload;

const secretRef = { namespace: 'default', name: 'workload', key: 'kubeconfig' };
const config = (name: string, spec: object = {}): KubeObject => ({
  ...ref(kinds.HelmProviderConfig, name),
  spec: { credentials: { source: 'Secret', secretRef }, ...spec },
});

beforeAll(async () => {
  plane = await startPlane({ name: 'stand-ins', bare: true });
  workload = await plane.addWorkload('workload');
  await plane.kube.apply(config('workload'));
});
afterAll(() => plane?.stop());

const through = (name: string) => ({ providerConfigRef: { kind: 'ProviderConfig', name } });
const release = (name: string, forProvider: object = {}, spec: object = {}): KubeObject => ({
  ...ref(kinds.Release, name),
  spec: {
    ...through('workload'),
    forProvider: { chart: { name: 'lws', version: 'v0.8.0' }, namespace: 'charts', ...forProvider },
    ...spec,
  },
});

const until = (each: KubeObject, wanted: string | ((object: KubeObject) => unknown)) =>
  plane.kube.waitFor(each, wanted, PATIENCE);
const untilError = (each: KubeObject, words: string) =>
  until(each, (now) => condition(now, 'Synced')?.message?.includes(words));
const untilStatus = (each: KubeObject, wanted: object) =>
  eventually(async () => expect((await plane.kube.get(each)).status).toMatchObject(wanted), PATIENCE);
const install = async (each: KubeObject) => until(await plane.kube.apply(each), 'Ready');
const change = (each: KubeObject, forProvider: object) => plane.kube.patch(each, { spec: { forProvider } });
const wake = (each: KubeObject) =>
  plane.kube.patch(each, { metadata: { annotations: { look: String(Date.now()) } } });
const actions = ({ metadata }: KubeObject) =>
  plane.helm.log
    .filter((entry) => entry.release.metadata.name === metadata.name)
    .map(({ action, error }) => (error ? `failed ${action}` : action));
const podsOf = (name: string) => workload.kube.find(ref(kinds.Deployment, name, 'charts'));

async function expectAsleep(each: KubeObject): Promise<void> {
  const before = actions(each);
  await consistently(async () => !isTrue(await plane.kube.get(each), 'Ready'), QUIET);
  expect(actions(each)).toEqual(before);
}

test.concurrent(
  'a first install that times out is uninstalled, and tried again until the limit',
  async () => {
    await workload.kubelet.setReleaseAvailable(false, 'slow');
    const slow = await plane.kube.apply(
      release('slow', { wait: true, waitTimeout: '1s' }, { rollbackLimit: 1 }),
    );
    await untilStatus(slow, { failed: 1, atProvider: { state: 'failed', revision: 1 } });
    await expectAsleep(slow);
    expect(await podsOf('slow')).toBeUndefined();

    await wake(slow);
    await eventually(() => actions(slow).length === 3, PATIENCE);
    await change(slow, { wait: false });
    await expectAsleep(slow);
    expect(actions(slow)).toEqual(['failed install', 'uninstall', 'failed install']);
  },
);

test.concurrent('after a rollback or an upgrade, a Release is not Ready until it is woken', async () => {
  const each = await install(release('moving', { wait: true, waitTimeout: '20s' }, { rollbackLimit: 3 }));
  await change(each, { values: { image: 'registry.invalid/missing' } });
  await untilStatus(each, { failed: 1, atProvider: { state: 'failed', revision: 2 } });
  await expectAsleep(each);

  await change(each, { values: { image: null, mended: true } });
  await untilStatus(each, { atProvider: { state: 'deployed', revision: 4 } });
  await expectAsleep(each);
  await wake(each);
  expect((await until(each, 'Ready')).status.failed).toBeUndefined();
  expect(actions(each)).toEqual(['install', 'failed upgrade', 'rollback', 'upgrade']);
});

test.concurrent('a version that is not spelt as in Chart.yaml is upgraded at every look', async () => {
  const each = await plane.kube.apply(release('misspelt', { chart: { name: 'lws', version: '0.8.0' } }));
  const { status } = await until(each, (now) => now.status?.atProvider?.revision > 1);
  await wake(each);
  const later = await until(each, (now) => now.status.atProvider.revision > status.atProvider.revision);
  expect(later.status.atProvider.version).toBe('v0.8.0');
  expect(isTrue(later, 'Ready')).toBe(false);
});

test.concurrent(
  'without Delete a Release goes with no connection, and another takes over what it left',
  async () => {
    await plane.kube.apply(config('leaving'));
    const managementPolicies = ['Observe', 'Create', 'Update'];
    const first = await install(release('left', {}, { ...through('leaving'), managementPolicies }));
    await plane.kube.delete(config('leaving'));
    await plane.kube.delete(first);
    await plane.kube.waitUntilGone(first);

    const annotations = { 'crossplane.io/external-name': 'left' };
    const heir = await install({ ...release('heir'), metadata: { name: 'heir', annotations } });
    expect([actions(first), actions(heir)]).toEqual([['install'], []]);
  },
);

test.concurrent('with Delete, a Release cannot go without its provider config', async () => {
  await plane.kube.apply(config('early'));
  const each = await install(release('stuck', {}, through('early')));
  await plane.kube.delete(config('early'));
  await plane.kube.delete(each);
  await untilError(each, 'ProviderConfig "early" not found');
  expect(await podsOf('stuck')).toBeDefined();

  await plane.kube.apply(config('early'));
  await plane.kube.waitUntilGone(each, PATIENCE);
  expect(await podsOf('stuck')).toBeUndefined();
});

test.concurrent('credentials that the provider cannot use give Synced=False', async () => {
  await plane.writeKubeconfig(workload, 'vault', 'far');
  const offline = workload.kubeconfig('provider', `https://127.0.0.1:${plane.freePort()}`);
  await plane.kube.apply({ ...ref(kinds.Secret, 'offline'), stringData: { kubeconfig: offline } });
  const from = (fields: object) => ({
    credentials: { source: 'Secret', secretRef: { ...secretRef, ...fields } },
  });
  const cases: [string, object, string][] = [
    ['far', from({ namespace: 'vault', name: 'far' }), 'Secret "far" not found'],
    ['offline', from({ name: 'offline' }), 'cluster unreachable'],
    [
      'aws',
      { identity: { type: 'AWSWebIdentityCredentials', source: 'Secret', secretRef } },
      'not supported',
    ],
    ['upbound', { identity: { type: 'UpboundTokens', source: 'InjectedIdentity' } }, 'not supported'],
  ];
  for (const [name, spec, words] of cases) {
    await plane.kube.apply(config(name, spec));
    await untilError(await plane.kube.apply(release(name, {}, through(name))), words);
  }
});

test.concurrent(
  'the CRDs refuse a wrong field, and accept every Release and Helm provider config of the examples',
  async () => {
    await expect(plane.kube.apply(release('wrong', { skipCrds: true }))).rejects.toThrow(/skipCrds/);
    await expect(plane.kube.apply(config('wrong', { credentials: {} }))).rejects.toThrow(/source/);

    const manifests = readdirSync(projectFile('examples'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('expected.yaml'))
      .flatMap((file) => readManifests(`examples/${file}`))
      .filter(({ apiVersion }) => apiVersion === kinds.Release.apiVersion);
    expect(manifests.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['Release', 'ProviderConfig']));
    for (const [index, { apiVersion, kind, spec }] of manifests.entries()) {
      const metadata = { name: `example-${index}`, annotations: { 'crossplane.io/paused': 'true' } };
      expect((await plane.kube.apply({ apiVersion, kind, metadata, spec })).spec).toMatchObject(spec);
    }
  },
);
