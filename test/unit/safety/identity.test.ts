// A resource is what it is on the workload cluster, whatever its key.
import { chart, composes, configMap, crd, input, manifest, secrets } from '../../../testkit/model/index.ts';
import { stack } from '../steps/support.ts';

const CONFIG = { kind: 'ClusterProviderConfig', name: 'workload' };
const SHARED = { secrets: undefined, providerConfigRef: CONFIG };
const CRD = crd('widgets', 'example.org');

const objectOf = (held, providerConfigRef = CONFIG) => ({
  apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
  kind: 'Object',
  spec: { providerConfigRef, forProvider: { manifest: held } },
});
const releaseOf = (name, version) => ({
  apiVersion: 'helm.m.crossplane.io/v1beta1',
  kind: 'Release',
  metadata: { annotations: { 'crossplane.io/external-name': `their-${name}` } },
  spec: {
    providerConfigRef: CONFIG,
    forProvider: { namespace: name, chart: { name, repository: 'https://charts.example.com', version } },
  },
});

/** A stack that another function has installed. */
const installedBy = (resources, spec = SHARED) =>
  stack(spec, {}, (world) => {
    world.pipelines.ServingStack = [composes(resources)];
    world.apply(configMap('crds', { 'crds.json': JSON.stringify(CRD) }));
  });

describe('taking over from another function', () => {
  const crds = { name: 'other-name', manifestsFrom: { configMapRef: { name: 'crds' } } };

  test('its CRD and its chart are found by target, under any key', async () => {
    const { world, use, resources, deleted } = await installedBy({
      'their-crd': objectOf(CRD),
      'their-app': releaseOf('app', '1.0.0'),
    });
    await use({ components: [crds, chart('app', { releaseName: 'their-app' })] });
    expect([deleted(), world.workload.written('delete')]).toEqual([[], []]);
    expect(resources().app).toBeUndefined();
  });

  test.each([
    ['its ConfigMap is missing', { name: 'x', manifestsFrom: { configMapRef: { name: 'absent' } } }],
    ['it is switched off', { name: 'x', enabled: false, manifests: [CRD] }],
  ])('a CRD that a component may name is not deleted when %s', async (_, component) => {
    const { world, use } = await installedBy({ 'their-crd': objectOf(CRD) });
    await use({ components: [component] });
    expect(world.workload.written('delete')).toEqual([]);
  });

  test('with keepUnclaimed, what no component claims is kept and listed', async () => {
    const { world, use, condition } = await installedBy({ 'their-app': releaseOf('app', '1.0.0') });
    await use({ keepUnclaimed: true });
    expect(world.workload.written('delete')).toEqual([]);
    expect(condition('ComponentsReady')).toMatchObject({
      reason: 'Available',
      message: expect.stringContaining('no component claims them: their-app.'),
    });
  });

  test('with keepUnclaimed, its provider configs are found under any key', async () => {
    const config = {
      apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
      kind: 'ProviderConfig',
      metadata: { name: 'theirs' },
      spec: {
        credentials: {
          source: 'Secret',
          secretRef: { namespace: 'default', name: 'workload', key: 'kubeconfig' },
        },
      },
    };
    const { use, resources, isReady } = await installedBy(
      { pc: config, held: objectOf(CRD, { kind: 'ProviderConfig', name: 'theirs' }) },
      { secrets },
    );
    await use({ keepUnclaimed: true, components: [crds] });
    expect([isReady(), resources().gateway.spec.providerConfigRef.name]).toEqual([true, 'theirs']);
    expect(Object.keys(resources()).filter((key) => /^(other-name|provider-config-kub)/.test(key))).toEqual(
      [],
    );
  });

  test('a chart is not downgraded, until another version is stated', async () => {
    const { world, use } = await installedBy({ app: releaseOf('app', '1.10.0') });
    const installed = () => world.workload.get('HelmRelease app/their-app').spec.version;
    await use({ components: [chart('app', { version: '1.9.0' })] });
    expect(installed()).toBe('1.10.0');
    await use({ components: [chart('app', { version: '1.9.1' })] });
    expect(installed()).toBe('1.9.1');
  });

  test("a later step's Object for another cluster is not taken for ours", async () => {
    const settings = manifest('ConfigMap', 'settings', 'default');
    const later = composes({ later: objectOf(settings, { kind: 'ClusterProviderConfig', name: 'other' }) });
    const { world } = await stack(SHARED, {}, (world) => {
      world.addCluster('other');
      world.pipelines.ServingStack = [input('Stack'), later];
    });
    world.pipelines.ServingStack = [
      input('Stack', { components: [{ name: 'ours', manifests: [settings] }] }),
      later,
    ];
    await world.settle();
    expect(world.workload.get('ConfigMap default/settings')).toBeDefined();
  });
});

describe('a renamed chart component', () => {
  test.each([
    ['later', [{ namespace: 'old' }, { namespace: 'new' }]],
    ['in the same edit', [{ namespace: 'new' }]],
  ])('keeps its namespace when that is changed %s', async (_, edits) => {
    const { world, use } = await stack({}, { components: [chart('old')] });
    for (const edit of edits)
      await use({ components: [chart('new', { chart: 'old', releaseName: 'old', ...edit })] });
    expect(world.workload.written('delete')).toEqual([]);
    expect(world.workload.get('HelmRelease new/old')).toBeUndefined();
  });

  test('leaves its old name free for another', async () => {
    const { world, use, isReady } = await stack({}, { components: [chart('old')] });
    const renamed = chart('new', { chart: 'old', releaseName: 'old', namespace: 'old' });
    await use({ components: [renamed] });
    await use({ components: [renamed, chart('old', { releaseName: 'second' })] });
    expect([isReady(), world.workload.written('delete')]).toEqual([true, []]);
    expect(world.workload.get('HelmRelease old/second')).toBeDefined();
  });
});

describe('a stray namespace on a cluster-scoped manifest', () => {
  const role = (namespace?: string) => ({
    ...manifest('ClusterRole', 'reader', namespace),
    apiVersion: 'rbac.authorization.k8s.io/v1',
  });
  // The ServiceAccount takes the plain key, so the ClusterRole's has a hash.
  const app = (...roles) => ({
    components: [{ name: 'app', manifests: [manifest('ServiceAccount', 'reader', 'x'), ...roles] }],
  });

  test.each([
    ['removed', [role('x')], [role()]],
    ['added', [role()], [role('x')]],
    ['changed', [role('x')], [role('n')]],
    ['on one of two copies, which is removed', [role('x'), role()], [role()]],
  ])('deletes nothing when it is %s', async (_, before, after) => {
    const { world, use, isReady } = await stack({}, app(...before));
    await use(app(...after));
    expect([world.workload.written('delete'), isReady()]).toEqual([[], true]);
  });
});

test('a namespaced manifest that loses its namespace stays where it is', async () => {
  const app = (namespace?: string) => ({
    components: [{ name: 'app', manifests: [manifest('Secret', 'a', namespace)] }],
  });
  const { world, use, isReady } = await stack({}, app('x'));
  await use(app());
  expect([world.workload.written('delete'), isReady()]).toEqual([[], true]);
});
