import { chart, configMap, crd, manifest } from '../../../testkit/model/index.ts';
import { stack } from './support.ts';

const fromConfigMap = { name: 'extras', manifestsFrom: { configMapRef: { name: 'extras' } } };
const yamlOf = (...manifests: object[]) => manifests.map((each) => JSON.stringify(each)).join('\n---\n');
const [a, b] = [manifest('ConfigMap', 'a', 'x'), manifest('ConfigMap', 'b', 'x')];
const keysOf = (resources: object, prefix: string) =>
  Object.keys(resources)
    .filter((key) => key.startsWith(prefix))
    .sort();

test('values come from the Input, then from fields of the XR, then from its components', async () => {
  const valuesFrom = [
    { fromFieldPath: 'spec.root', toFieldPath: 'driver.root' },
    { fromFieldPath: 'spec.mode', toFieldPath: 'driver.mode', unless: 'default' },
    { fromFieldPath: 'spec.absent', toFieldPath: 'kept' },
  ];
  const { resources } = await stack(
    {
      root: '/opt',
      mode: 'default',
      versions: { gpuDriver: '2.0.0' },
      components: { 'gpu-driver': { values: { last: 'xr' } } },
    },
    {
      components: [chart('gpu-driver', { values: { kept: 1, last: 'input' }, valuesFrom })],
      defaults: { components: { 'gpu-driver': { version: '1.5.0' } } },
    },
  );
  const {
    values,
    chart: { version },
  } = resources()['gpu-driver'].spec.forProvider;
  expect({ values, version }).toEqual({
    values: { kept: 1, last: 'xr', driver: { root: '/opt' } },
    version: '2.0.0',
  });
});

test('ComponentsReady tells what fails from what only waits', async () => {
  const components = [chart('broken'), chart('slow'), chart('later', { dependsOn: ['broken'] })];
  const { condition, isReady } = await stack({}, { components }, ({ providers }) => {
    providers.errors.set('broken', 'chart not found');
    providers.unready.add('slow');
  });
  expect(condition('ComponentsReady')).toMatchObject({
    reason: 'ComponentFailed',
    message: 'Failing: broken ("chart not found"). Waiting for: slow (not Ready yet). Not started: later.',
  });
  expect([condition('GatewayReady').reason, isReady()]).toEqual(['Available', false]);
});

test('a component that is not required is reported, and never blocks', async () => {
  const { condition, isReady } = await stack(
    {},
    { components: [chart('metrics', { required: false })] },
    ({ providers }) => providers.errors.set('metrics', 'no space'),
  );
  expect(condition('ComponentsReady')).toMatchObject({
    status: 'True',
    reason: 'Degraded',
    message: expect.stringContaining('no space'),
  });
  expect(isReady()).toBe(true);
});

test('a dependency that is switched off counts as met', async () => {
  const { resources, isReady } = await stack(
    {},
    { components: [chart('base', { enabled: false }), chart('app', { dependsOn: ['base'] })] },
  );
  expect([resources().base, resources().app?.kind, isReady()]).toEqual([undefined, 'Release', true]);
});

test("manifests wait for their component's namespaces and CRDs, which have no Delete policy", async () => {
  const manifests = [a, manifest('Namespace', 'x'), crd('things', 'example.org')];
  const { world, resources } = await stack(
    {},
    { components: [{ name: 'app', manifests }] },
    ({ providers }) => providers.unready.add('app-x'),
  );
  expect(keysOf(resources(), 'app')).toEqual(['app-things.example.org', 'app-x']);
  world.providers.unready.clear();
  await world.settle();
  const policies = keysOf(resources(), 'app').map((key) => String(resources()[key].spec.managementPolicies));
  expect(policies).toEqual(['*', 'Observe,Create,Update', 'Observe,Create,Update']);
});

test.each<[string, object[], object[]]>([
  ['a list is reordered', [{ name: 'app', manifests: [a, b] }], [{ name: 'app', manifests: [b, a] }]],
  ['a list grows', [{ name: 'app', manifests: [a] }], [{ name: 'app', manifests: [b, a] }]],
  ['a list becomes text', [{ name: 'app', manifests: [a, b] }], [{ name: 'app', manifests: yamlOf(a, b) }]],
  ['a component is renamed', [{ name: 'app', manifests: [a, b] }], [{ name: 'new', manifests: [a, b] }]],
  [
    'a component is split',
    [{ name: 'app', manifests: [a, b] }],
    [
      { name: 'app', manifests: [a] },
      { name: 'new', manifests: [b] },
    ],
  ],
  [
    'a twin of another kind is put first',
    [{ name: 'app', manifests: [a, b] }],
    [{ name: 'app', manifests: [{ ...a, kind: 'Secret' }, a, b] }],
  ],
  [
    'a cluster-scoped manifest gains a namespace',
    [{ name: 'app', manifests: [manifest('Node', 'n'), b] }],
    [{ name: 'app', manifests: [manifest('Node', 'n', 'x'), b] }],
  ],
  [
    'a chart is renamed and keeps its release',
    [chart('app')],
    [chart('new', { releaseName: 'app', namespace: 'app' })],
  ],
])('nothing is uninstalled when %s', async (_, before, after) => {
  const { use, deleted, isReady, pass } = await stack({}, { components: before });
  await use({ components: after });
  expect(pass().fatal).toBeUndefined();
  expect(deleted().filter((key) => !key.startsWith('usage-'))).toEqual([]);
  expect(isReady()).toBe(true);
});

test('a single manifest cannot be renamed once it is installed', async () => {
  const { use, pass } = await stack({}, { components: [{ name: 'app', manifests: [a] }] });
  await use({ components: [{ name: 'app', manifests: [b] }] });
  expect(pass().fatal).toContain('app cannot change from ConfigMap x/a to ConfigMap x/b');
});

test('it can be replaced in two steps', async () => {
  const { use, deleted, pass } = await stack({}, { components: [{ name: 'app', manifests: [a] }] });
  for (const manifests of [[a, b], [b]]) await use({ components: [{ name: 'app', manifests }] });
  expect([pass().fatal, deleted().filter((key) => !key.startsWith('usage-'))]).toEqual([undefined, ['app']]);
});

test('one that the cluster never took can be put right', async () => {
  const { world, use, isReady } = await stack(
    {},
    { components: [{ name: 'app', manifests: [a] }] },
    ({ providers }) => providers.errors.set('app', 'invalid name'),
  );
  await use({ components: [{ name: 'app', manifests: [b] }] });
  world.providers.errors.clear();
  await world.settle();
  expect([isReady(), world.log]).toEqual([true, expect.not.arrayContaining(['deleted app'])]);
});

test.each<[string, (world: any, stored: any) => unknown, string]>([
  ['goes missing', (world, stored) => world.delete(stored), 'ConfigMap default/extras does not exist'],
  ['is emptied', (_, stored) => (stored.data = {}), 'holds no manifests'],
  ['holds bad YAML', (_, stored) => (stored.data = { 'a.yaml': 'kind: [' }), 'key a.yaml: line 1'],
  [
    'holds one manifest twice',
    (_, stored) => (stored.data = { 'a.yaml': yamlOf(a, a) }),
    'ConfigMap x/a is also in extras',
  ],
  ['is not looked up', (world) => (world.answer = () => undefined), 'is being looked up'],
])('a ConfigMap that %s deletes nothing', async (_, damage, message) => {
  const { world, resources, condition, deleted, pass } = await stack(
    {},
    { components: [fromConfigMap] },
    (world) => world.apply(configMap('extras', { 'a.yaml': yamlOf(a, b) })),
  );
  expect(keysOf(resources(), 'extras')).toEqual(['extras-a', 'extras-b']);
  const specs = () => Object.entries(resources()).map(([key, { spec }]) => [key, spec]);
  const before = Object.fromEntries(specs());
  damage(
    world,
    [...world.objects.values()].find(({ kind }) => kind === 'ConfigMap'),
  );
  await world.settle();
  expect([pass().fatal, deleted(), Object.fromEntries(specs())]).toEqual([undefined, [], before]);
  expect(condition('ComponentsReady')).toMatchObject({
    status: 'False',
    message: expect.stringContaining(message),
  });
});

test('a patch merges into its resource, and null removes a field', async () => {
  const patch = {
    spec: {
      forProvider: {
        manifest: {
          spec: { logging: { level: 'debug' }, provider: { kubernetes: { envoyDeployment: null } } },
        },
      },
    },
  };
  const { spec } = (await stack({ patches: { 'gateway-proxy': patch } })).manifest('gateway-proxy');
  expect([spec.logging, Object.keys(spec.provider.kubernetes)]).toEqual([
    { level: 'debug' },
    ['envoyService'],
  ]);
});

test.each<[string, object, string]>([
  ['gateway-prxy', {}, 'did you mean "gateway-proxy"?'],
  ['gateway', { spec: { readiness: { policy: 'SuccessfulCreate' } } }, 'cannot edit the gate'],
  ['gateway', { spec: { readiness: null } }, 'cannot edit the gate'],
  ['gateway-observer', {}, 'cannot edit the gate'],
  ['gateway', { spec: { forProvider: { manifest: { metadata: { name: 'x' } } } } }, 'cannot rename'],
  ['envoy-gateway', { metadata: { annotations: { 'crossplane.io/external-name': 'x' } } }, 'cannot rename'],
  ['envoy-gateway', { metadata: { name: 'x' } }, 'cannot change metadata.name'],
  ['gateway-namespace', { spec: { managementPolicies: null } }, 'the Delete policy'],
])('a patch on %s of %j is refused', async (key, patch, message) => {
  const { fatal } = (await stack({ patches: { [key]: patch } })).pass();
  expect(fatal).toContain(`spec.patches.${key}: `);
  expect(fatal).toContain(message);
});

test('a component may be named like a property of every object', async () => {
  const installed = await stack({}, { components: [{ name: 'constructor', manifests: [a] }] });
  expect(installed.isReady()).toBe(true);
  expect(installed.manifest('constructor').metadata.annotations).toHaveProperty([
    'servingstack.fn.crossplane.io/owner',
  ]);
});
