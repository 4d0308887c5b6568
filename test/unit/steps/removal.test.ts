import fc from 'fast-check';
import { chart, composes, configMap, input, manifest } from '../../../testkit/model/index.ts';
import { stack } from './support.ts';

const off = (...names: string[]) => ({
  components: Object.fromEntries(names.map((name) => [name, { enabled: false }])),
});
const components = [chart('base'), chart('app', { dependsOn: ['base'] })];
const installers = (keys: string[]) =>
  keys.filter((key) => !key.startsWith('usage-') && !key.endsWith('-claim'));

test('a dependency goes only after its user has really gone, and status keeps updating', async () => {
  const { world, edit, deleted, condition, isReady } = await stack({}, { components });
  world.stuck.add('app');
  await edit(off('base', 'app'));
  expect(deleted()).toEqual(['app']);
  expect([condition('ComponentsReady').message, isReady()]).toEqual([
    expect.stringContaining('Removing: app, base.'),
    true,
  ]);
  world.stuck.clear();
  await world.settle();
  expect(deleted()).toEqual([
    'app',
    'usage-app-claim-by-app',
    'app-claim',
    'usage-base-by-app-claim',
    'base',
    'usage-base-claim-by-base',
    'base-claim',
    'usage-provider-config-helm-by-base-claim',
  ]);
  expect(condition('ComponentsReady').message).not.toContain('Removing');
});

test('an unanswered lookup is not taken for a user that has gone', async () => {
  const { world, edit, deleted } = await stack({}, { components });
  world.answer = () => undefined;
  await edit(off('base', 'app'));
  expect(deleted()).toEqual(['app']);
});

test('components that leave the Input go in the same order', async () => {
  const { use, deleted } = await stack({}, { components });
  await use({});
  expect(installers(deleted())).toEqual(['app', 'base']);
});

test('a user that stays is protected anew before its dependency goes', async () => {
  const { world, edit, deleted } = await stack({}, { components });
  await edit(off('base'));
  expect(installers(deleted())).toEqual(['base']);
  const at = (line: string) => world.log.indexOf(line);
  expect(at('created usage-provider-config-helm-by-app-claim')).toBeGreaterThan(-1);
  expect(at('created usage-provider-config-helm-by-app-claim')).toBeLessThan(
    at('deleted usage-base-by-app-claim'),
  );
});

test('a reversed dependency leaves no cycle of Usages', async () => {
  const { use, resources } = await stack({}, { components });
  await use({ components: [chart('base', { dependsOn: ['app'] }), chart('app')] });
  expect(Object.keys(resources()).filter((key) => /^usage-(app|base)-by/.test(key))).toEqual([
    'usage-app-by-base-claim',
  ]);
});

test("another function's namespace loses its Delete policy before it is dropped", async () => {
  const theirs = {
    apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
    kind: 'Object',
    spec: {
      providerConfigRef: { name: 'workload' },
      forProvider: { manifest: manifest('Namespace', 'serving-system') },
    },
  };
  const { world, resources, use, deleted } = await stack(
    {},
    {},
    (world) => (world.pipelines.ServingStack = [composes({ 'gateway-namespace': theirs })]),
  );
  const stored = resources()['gateway-namespace'];
  await use({ components: [{ name: 'gateway-namespace', enabled: false }] });
  expect([deleted(), stored.spec.managementPolicies]).toEqual([
    ['gateway-namespace'],
    ['Observe', 'Create', 'Update'],
  ]);
  expect(world.log).toContain('created gateway');
});

test('keep carries forward what it names, and nothing else', async () => {
  const theirs = {
    'extra-a': { ...manifest('ConfigMap', 'a'), data: { k: 'v' } },
    other: manifest('ConfigMap', 'b'),
  };
  const { resources, use, deleted } = await stack(
    {},
    {},
    (world) => (world.pipelines.ServingStack = [composes(theirs), input('Stack')]),
  );
  await use({ keep: ['extra-*'] });
  expect([deleted(), resources()['extra-a'].data]).toEqual([['other'], { k: 'v' }]);
});

test('keep wins over a component that is off and has a like name', async () => {
  const theirs = { 'monitoring-db': manifest('ConfigMap', 'db') };
  const { use, deleted } = await stack(
    {},
    {},
    (world) => (world.pipelines.ServingStack = [composes(theirs)]),
  );
  await use({
    keep: ['monitoring-db'],
    components: [{ name: 'monitoring', enabled: false, manifests: [manifest('Secret', 'a')] }],
  });
  expect(deleted()).toEqual([]);
});

test('a chart that is orphaned and switched off in one edit is not uninstalled', async () => {
  const { resources, use, deleted } = await stack({}, { components: [chart('crds')] });
  const release = resources().crds;
  await use({ components: [chart('crds', { orphan: true, enabled: false })] });
  expect([installers(deleted()), release.spec.managementPolicies]).toEqual([
    ['crds'],
    ['Observe', 'Create', 'Update'],
  ]);
});

test('a manifest that moves into a ConfigMap waits for it, and one that was removed goes then', async () => {
  const [x, y, z] = ['x', 'y', 'z'].map((name) => manifest('Secret', name, 'n'));
  const { world, use, deleted } = await stack({}, { components: [{ name: 'a', manifests: [x, y, z] }] });
  await use({
    components: [
      { name: 'a', manifests: [x] },
      { name: 'b', manifestsFrom: { configMapRef: { name: 'b' } } },
    ],
  });
  expect(installers(deleted())).toEqual([]);
  world.apply(configMap('b', { 'y.json': JSON.stringify(y) }));
  await world.settle();
  expect(installers(deleted())).toEqual(['a-z']);
});

test('what an earlier step drops stays while dependsOn names it', async () => {
  const { use, deleted } = await stack({}, {}, (world) => {
    world.pipelines.ServingStack = [
      composes({ cloud: manifest('ConfigMap', 'cloud') }),
      input('Stack', { dependsOn: ['cloud'] }),
    ];
  });
  await use({ dependsOn: ['cloud'] });
  expect(deleted()).toEqual([]);
  await use({});
  expect(deleted()).toEqual(['usage-cloud-by-provider-config-kubernetes', 'cloud']);
});

test('in any graph, switching components off removes them alone, users first', async () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const graphs = fc.tuple(...names.map((_, index) => fc.subarray(names.slice(0, index))));
  const property = fc.asyncProperty(
    graphs,
    fc.subarray(names, { minLength: 1 }),
    fc.subarray(names),
    async (graph, leaving, charts) => {
      const components = names.map((name, index) =>
        charts.includes(name)
          ? chart(name, { dependsOn: graph[index] })
          : { name, dependsOn: graph[index], manifests: [manifest('ConfigMap', name, 'x')] },
      );
      const { edit, deleted, isReady } = await stack({}, { components });
      await edit(off(...leaving));
      const order = installers(deleted());
      expect([order.toSorted(), isReady()]).toEqual([leaving, true]);
      for (const user of leaving) {
        for (const used of graph[names.indexOf(user)].filter((name) => leaving.includes(name))) {
          expect(order.indexOf(user)).toBeLessThan(order.indexOf(used));
        }
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('while an order is being reversed, a Usage that closes no cycle is there before the old one goes', async () => {
  const { world, xr, resources } = await stack({}, { components });
  const reversed = [chart('base', { dependsOn: ['app'] }), chart('app')];
  world.pipelines.ServingStack = [input('Stack', { components: reversed })];
  await world.reconcile(xr);
  const usages = Object.keys(resources()).filter((key) => /^usage-.*-by-(app|base)-claim$/.test(key));
  expect(usages.sort()).toEqual([
    'usage-base-by-app-claim',
    'usage-provider-config-helm-by-app-claim',
    'usage-provider-config-helm-by-base-claim',
  ]);
});

test('an old Usage stays until Crossplane has put the new ones in force', async () => {
  const { world, xr, resources } = await stack({}, { components });
  const reversed = [chart('base', { dependsOn: ['app'] }), chart('app')];
  world.pipelines.ServingStack = [input('Stack', { components: reversed })];
  for (let pass = 0; pass < 4; pass++) await world.reconcile(xr);
  expect(Object.keys(resources())).toContain('usage-base-by-app-claim');
  await world.settle();
  expect(Object.keys(resources())).not.toContain('usage-base-by-app-claim');
});

test('a removal ends though the same edit reverses the order of what is removed', async () => {
  const [a, b] = ['a', 'b'].map((name) => manifest('ConfigMap', name, 'x'));
  const { world, use } = await stack(
    {},
    { components: [chart('base'), { name: 'app', dependsOn: ['base'], manifests: [a, b] }] },
  );
  await use({
    components: [chart('base', { dependsOn: ['app'], enabled: false }), { name: 'app', manifests: [b] }],
  });
  expect(world.workload.written('delete')).toEqual(
    expect.arrayContaining(['ConfigMap x/a', 'HelmRelease base/base']),
  );
});

test.each([
  ['each depends on both', ['a', 'b'], ['a', 'b']],
  ['each depends on the user of the other', ['b'], ['a']],
])('a removal ends though the same edit reverses two orders: %s', async (_, ofP, ofQ) => {
  const off = (name, dependsOn = []) => chart(name, { dependsOn, enabled: false });
  const { world, use } = await stack(
    {},
    {
      components: [
        chart('p'),
        chart('q'),
        chart('a', { dependsOn: ['p'] }),
        chart('b', { dependsOn: ['q'] }),
      ],
    },
  );
  await use({ components: [off('a'), off('b'), off('p', ofP), off('q', ofQ)] });
  await world.settle(600);
  expect(world.workload.written('delete')).toEqual(
    expect.arrayContaining(['a', 'b', 'p', 'q'].map((name) => `HelmRelease ${name}/${name}`)),
  );
});

test('a reversed order does not let a resource go before another leaving component that uses it', async () => {
  const [a, b] = ['a', 'b'].map((name) => manifest('ConfigMap', name, 'x'));
  const late = (enabled, dependsOn) => chart('late', { enabled, dependsOn });
  const { world, use } = await stack(
    {},
    { components: [chart('base'), { name: 'app', dependsOn: ['base'], manifests: [a, b] }, late(true, [])] },
  );
  world.providers.frozen.add('late');
  await use({
    components: [
      chart('base', { dependsOn: ['app'], enabled: false }),
      { name: 'app', manifests: [b] },
      late(false, ['app']),
    ],
  });
  expect(world.workload.written('delete')).toEqual([]);
  world.providers.frozen.clear();
  await world.settle(600);
  expect(world.workload.written('delete')).toEqual(
    expect.arrayContaining(['HelmRelease late/late', 'ConfigMap x/a', 'HelmRelease base/base']),
  );
});

describe('while the ConfigMap of an optional component is missing', () => {
  const optional = { name: 'extras', required: false, manifestsFrom: { configMapRef: { name: 'absent' } } };

  test('a chart that leaves the Input is removed, with its claim', async () => {
    const { world, use, resources, condition } = await stack({}, { components: [chart('cache'), optional] });
    await use({ components: [optional] });
    expect(world.workload.written('delete')).toEqual([
      'HelmRelease cache/cache',
      'ConfigMap default/helm-release.cache.cache',
    ]);
    expect(Object.keys(resources()).filter((key) => key.includes('cache'))).toEqual([]);
    expect(condition('ComponentsReady').message).not.toContain('Removing');
  });

  test('so is a component of namespaces, which deletes nothing', async () => {
    const spaces = { name: 'spaces', manifests: [manifest('Namespace', 'own')] };
    const { world, use, deleted } = await stack({}, { components: [spaces, optional] });
    await use({ components: [optional] });
    expect([deleted(), world.workload.written('delete')]).toEqual([['spaces'], []]);
  });

  test('a manifest that may have moved into it stays, and the status says why', async () => {
    const app = { name: 'app', manifests: [manifest('Secret', 'a', 'x')] };
    const { world, use, condition } = await stack({}, { components: [app, optional] });
    await use({ components: [optional] });
    expect(world.workload.written('delete')).toEqual([]);
    expect(condition('ComponentsReady').message).toContain(
      'Removing: app (it waits until the ConfigMap of extras can be read, as its manifests may have moved there).',
    );
    await use({ components: [{ ...optional, enabled: false }] });
    expect(world.workload.written('delete')).toEqual(['Secret x/a']);
  });
});

test('a manifest is removed while the stack waits for its secrets again, as the provider config stays', async () => {
  const pipeline = (components: object[]) => [
    composes({ cloud: manifest('ConfigMap', 'cloud') }),
    input('Stack', { dependsOn: ['cloud'], components }),
  ];
  const app = { name: 'app', manifests: [manifest('Secret', 'a', 'x')] };
  const { world, edit, condition } = await stack(
    {},
    {},
    (world) => (world.pipelines.ServingStack = pipeline([app])),
  );
  world.pipelines.ServingStack = pipeline([]);
  await edit({ secrets: undefined });
  expect(condition('ComponentsReady').message).toContain('secrets has no Kubeconfig yet');
  expect(world.workload.written('delete')).toEqual(['Secret x/a']);
});
