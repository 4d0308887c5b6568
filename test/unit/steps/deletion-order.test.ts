// The order of deletion within a component, and what it costs.
import { times } from '../../../bench/limits/case.ts';
import { install } from '../../../bench/requests/install.ts';
import { LIMITS } from '../../../src/util/limits.ts';
import { chart, inProcess, input, manifest, released, underTest } from '../../../testkit/model/index.ts';
import { crdOf } from '../../../testkit/model/kinds.ts';
import { stack } from './support.ts';

type Stack = Awaited<ReturnType<typeof stack>>;

const of = (apiVersion: string, kind: string, name: string, spec?: object) => ({
  ...manifest(kind, name, 'x'),
  apiVersion,
  spec,
});
const widget = (name: string) => of('example.com/v1', 'Widget', name);
const deployment = (name: string) => of('apps/v1', 'Deployment', name);
const configMaps = (count: number, prefix = 'c') =>
  times(count, (index) => manifest('ConfigMap', `${prefix}${index}`, 'x'));
const widgets = (count: number) => times(count, (index) => widget(`w${index}`));
const WIDGET_CRD = crdOf('Widget', 'example.com');
const gatewayOf = (name: string, gatewayClassName: string) =>
  of('gateway.networking.k8s.io/v1', 'Gateway', name, { gatewayClassName });
const gatewayClass = (name: string) => ({
  ...manifest('GatewayClass', name),
  apiVersion: 'gateway.networking.k8s.io/v1',
});
const volumeClaims = (count: number) =>
  times(count, (index) => manifest('PersistentVolumeClaim', `v${index}`, 'x'));

const usagesBy = ({ resources }: Stack, component: string) =>
  Object.keys(resources()).filter((key) => key.startsWith('usage-') && key.includes(`-by-${component}`));
const deletedOnCluster = ({ world }: Stack) =>
  world.workload.written('delete').filter((target) => / x\/|^GatewayClass own/.test(target));

/** Crossplane applies each desired resource in each pass, whether or not it has changed. */
async function appliesOf({ world, pass }: Stack, components: object[]): Promise<number> {
  world.pipelines.ServingStack = [input('Stack', { components })];
  let applies = 0;
  await world.settle(0, () => (applies += Object.keys(pass().desired.resources).length));
  return applies;
}

describe('removing a component of 100 manifests takes at most twice the applies of installing it', () => {
  const base = [chart('one'), chart('two')];
  const user = { name: 'user', dependsOn: ['app'], manifests: configMaps(1, 'u') };
  test.each([
    ['of one kind', configMaps(100), [], []],
    ['with custom resources', [...configMaps(49), deployment('d'), ...widgets(50)], [], []],
    ['with two dependencies', configMaps(100), ['one', 'two'], []],
    ['that another component depends on', configMaps(100), [], [user]],
    [
      'with custom resources and two dependencies',
      [...configMaps(49), deployment('d'), ...widgets(50)],
      ['one', 'two'],
      [],
    ],
    ['of custom resources, with two dependencies and a dependent', widgets(100), ['one', 'two'], [user]],
    [
      'with custom resources, two dependencies and a dependent',
      [...configMaps(49), deployment('d'), ...widgets(50)],
      ['one', 'two'],
      [user],
    ],
    [
      'with few custom resources, two dependencies and a dependent',
      [...configMaps(98), ...widgets(2)],
      ['one', 'two'],
      [user],
    ],
    [
      'with a Gateway and its class, two dependencies and a dependent',
      [...configMaps(97), widget('w'), gatewayOf('g', 'own'), gatewayClass('own')],
      ['one', 'two'],
      [user],
    ],
    [
      'of volume claims, with a custom resource, two dependencies and a dependent',
      [...volumeClaims(98), deployment('d'), widget('w')],
      ['one', 'two'],
      [user],
    ],
  ])('%s', async (_, manifests, dependsOn, users) => {
    const app = (enabled: boolean) => [...base, { name: 'app', enabled, dependsOn, manifests }, ...users];
    const made = await stack({}, { components: app(false) }, (world) => world.workload.put(WIDGET_CRD));
    const toInstall = await appliesOf(made, app(true));
    expect(made.condition('ComponentsReady').reason).toBe('Available');
    const toRemove = await appliesOf(made, app(false));
    expect([deletedOnCluster(made).length, usagesBy(made, 'app')]).toEqual([100, []]);
    expect(toRemove).toBeLessThanOrEqual(2 * toInstall);
  });
});

test('manifests of one stage have one Usage each, and none waits for another', async () => {
  const made = await stack({}, { components: [{ name: 'app', manifests: configMaps(5) }] });
  expect(usagesBy(made, 'app')).toHaveLength(5);
  made.world.stuck.add('app-c2');
  await made.use({});
  expect(made.deleted().filter((key) => key.startsWith('app-'))).toHaveLength(5);
  expect(made.condition('ComponentsReady').message).toContain('Removing: app.');
});

test('the Usages between two components add up, and do not multiply', async () => {
  const components = [
    { name: 'one', manifests: configMaps(10, 'a') },
    { name: 'two', manifests: configMaps(10, 'b') },
    { name: 'app', dependsOn: ['one', 'two'], manifests: configMaps(10) },
  ];
  const made = await stack({}, { components });
  expect([usagesBy(made, 'one').length, usagesBy(made, 'app').length]).toEqual([19, 11]);
  expect(made.deleted()).toEqual([]);
});

test('a new dependency leaves no Usages that are not needed', async () => {
  const app = { name: 'app', manifests: configMaps(5) };
  const made = await stack({}, { components: [chart('base'), app] });
  await made.use({ components: [chart('base'), { ...app, dependsOn: ['base'] }] });
  expect(usagesBy(made, 'app')).toEqual(times(5, (index) => `usage-base-by-app-c${index}`));
});

// By name they are in the wrong order, which is the order that the releases deleted them in.
const OPERATOR = [
  widget('a-widget'),
  of('v1', 'Service', 'b-public', { type: 'LoadBalancer' }),
  gatewayOf('c-gateway', 'own'),
  gatewayClass('own'),
  deployment('p-controller'),
  manifest('ServiceAccount', 'q-account', 'x'),
  manifest('PersistentVolumeClaim', 'r-data', 'x'),
];
const STAGES = [
  ['Widget x/a-widget', 'Service x/b-public', 'Gateway x/c-gateway', 'GatewayClass own'],
  ['Deployment x/p-controller', 'ServiceAccount x/q-account', 'PersistentVolumeClaim x/r-data'],
];
const WITH_OPERATOR = [
  { name: 'base', manifests: configMaps(3, 'b') },
  { name: 'app', dependsOn: ['base'], manifests: [WIDGET_CRD, ...OPERATOR] },
];
const ALL_STAGES = [...STAGES, times(3, (index) => `ConfigMap x/b${index}`)];

function expectStages(made: Stack, stages: string[][]): void {
  const order = deletedOnCluster(made).map((target) => stages.findIndex((each) => each.includes(target)));
  expect(order).toEqual(stages.flatMap((targets, index) => targets.map(() => index)));
}

const ENDINGS: [string, (made: Stack) => unknown][] = [
  ['the components leave the Input', ({ use }) => use({})],
  ['the stack is deleted', ({ world, xr }) => world.delete(xr)],
  ['it is deleted in the foreground', ({ world, xr }) => world.delete(xr, { propagation: 'Foreground' })],
];

describe.each([
  ['a GatewayClass', (name: string) => [gatewayClass(name), gatewayOf('m', name)]],
  [
    'a volume and its claim',
    (name: string) => [
      manifest('PersistentVolume', `${name}${name}`),
      of('v1', 'PersistentVolumeClaim', name, { volumeName: `${name}${name}` }),
      of('apps/v1', 'Deployment', 'm', {
        template: { spec: { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: name } }] } },
      }),
    ],
  ],
])('%s, which the cluster holds while it is used, holds nothing up', (_, manifestsFor) => {
  // The first and the last name of a stage would otherwise stand for it in the Usages.
  describe.each(['a', 'z'])('with the name %s', (name) => {
    test.each(ENDINGS)('when %s', async (_, end) => {
      const components = [
        chart('one'),
        chart('two'),
        { name: 'app', dependsOn: ['one', 'two'], manifests: manifestsFor(name) },
        { name: 'user', dependsOn: ['app'], manifests: configMaps(1, 'u') },
      ];
      const made = await stack({}, { components });
      expect(made.condition('ComponentsReady').reason).toBe('Available');
      await end(made);
      for (let wait = 0; wait < 8; wait++) await made.world.settle(1000);
      expect(Object.keys(made.resources()).filter((key) => /app|one|two/.test(key))).toEqual([]);
    });
  });
});

describe.each([
  ['this version', () => underTest],
  ['v0.1.0', () => released('v0.1.0')],
  ['v0.2.0', () => released('v0.2.0')],
])('what %s installed', (_, version) => {
  async function upgraded(): Promise<Stack> {
    const made = await stack({}, { components: WITH_OPERATOR }, (world) => world.use(version()));
    made.world.use(underTest);
    await made.world.settle();
    expect(made.world.workload.written('delete')).toEqual([]);
    return made;
  }

  test.each(ENDINGS)('goes stage by stage when %s', async (_, end) => {
    const made = await upgraded();
    made.world.providers.frozen.add('app-a-widget');
    await end(made);
    await made.world.settle(600);
    expect(deletedOnCluster(made).filter((target) => !STAGES[0]!.includes(target))).toEqual([]);

    made.world.providers.frozen.clear();
    await made.world.settle(600);
    await made.world.settle(1000);
    expectStages(made, ALL_STAGES);
    expect(Object.keys(made.resources()).filter((key) => /app|base/.test(key))).toEqual([]);
  });
});

describe.each(['v0.1.0', 'v0.2.0'] as const)(
  'a stack of %s that is deleted in any pass of its upgrade',
  (version) => {
    /** The upgrade moves the custom resources of `base` to the front. Returns what each deletion deleted, in order. */
    async function deletions(manifests: object[]): Promise<string[][]> {
      const components = [
        { name: 'base', manifests: [...configMaps(3, 'b'), widget('a'), widget('b1w')] },
        { name: 'app', dependsOn: ['base'], manifests },
      ];
      const made = await stack({}, { components }, (world) => {
        world.workload.put(WIDGET_CRD);
        world.use(released(version));
      });
      made.world.use(underTest);
      const forks: Stack['world'][] = [];
      await made.world.settle(0, () => forks.push(made.world.fork()));
      expect(forks.length).toBeGreaterThan(3);

      for (const world of forks) {
        world.delete(made.xr, { propagation: 'Foreground' });
        for (let wait = 0; wait < 8; wait++) await world.settle(1000);
        expect(world.store.filter(({ kind }) => ['Object', 'Release', 'Usage'].includes(kind))).toEqual([]);
      }
      return forks.map((world) => deletedOnCluster({ ...made, world }));
    }

    test('keeps the order between its components', async () => {
      for (const deleted of await deletions(configMaps(4)))
        expect(deleted.map((target) => target.includes('x/c'))).toEqual(times(9, (index) => index < 4));
    });

    test('leaves nothing, also if the order within both components changes', async () => {
      for (const deleted of await deletions([...configMaps(3), widget('b')])) expect(deleted).toHaveLength(9);
    });
  },
);

test('a stack that is deleted in any pass of a removal keeps the order, whichever resource is slow', async () => {
  const app = { name: 'app', dependsOn: ['base'], manifests: [...widgets(3), ...configMaps(3)] };
  const base = { name: 'base', manifests: configMaps(1, 'b') };
  const user = { name: 'user', dependsOn: ['app'], manifests: [manifest('ConfigMap', 'u', 'n')] };
  const made = await stack({}, { components: [base, app, user] }, ({ workload }) => workload.put(WIDGET_CRD));
  const stages = [
    times(3, (n) => `Widget x/w${n}`),
    times(3, (n) => `ConfigMap x/c${n}`),
    ['ConfigMap x/b0'],
  ];

  for (const slow of ['app-w0', 'app-w2', 'app-c0', 'app-c2']) {
    const removing = made.world.fork();
    removing.providers.frozen.add(slow);
    removing.pipelines.ServingStack = [
      input('Stack', { components: [base, { ...app, enabled: false }, user] }),
    ];
    const forks: [Stack['world'], string[]][] = [];
    await removing.settle(0, () =>
      forks.push([removing.fork(), deletedOnCluster({ ...made, world: removing })]),
    );
    for (const [world, before] of forks) {
      world.delete(made.xr);
      await world.settle(1000);
      world.providers.frozen.clear();
      await world.settle(1000);
      for (let wait = 0; wait < 3; wait++) await world.settle(1000);
      const deleted = [...before, ...deletedOnCluster({ ...made, world })];
      expect(deleted.map((target) => stages.findIndex((each) => each.includes(target)))).toEqual([
        0, 0, 0, 1, 1, 1, 2,
      ]);
    }
  }
});

test('a custom resource goes before its controller, also when the rest of their component stays', async () => {
  const rest = [WIDGET_CRD, ...configMaps(2, 'z')];
  const made = await stack(
    {},
    { components: [{ name: 'app', manifests: [...rest, widget('w'), deployment('d')] }] },
  );
  made.world.providers.frozen.add('app-w');
  await made.use({ components: [{ name: 'app', manifests: rest }] });
  expect(deletedOnCluster(made)).toEqual([]);
  made.world.providers.frozen.clear();
  await made.world.settle();
  expectStages(made, [['Widget x/w'], ['Deployment x/d']]);
});

test('a stack that would need too many Usages gets one chain, with each user after its dependencies', async () => {
  const first = times(50, (index) => `a${index}`);
  const second = times(50, (index) => chart(`b${index}`, { dependsOn: first }));
  expect(first.length * second.length).toBeGreaterThan(LIMITS.stackUsages);
  const manifests = [gatewayOf('g', 'own'), gatewayClass('own'), deployment('d'), ...volumeClaims(1)];
  const store = { name: 'store', manifests };
  const components = [...second, ...first.map((name) => chart(name)), store];
  const { composed } = await install(inProcess, { input: input('Stack', { components }) });

  const usages = Object.values<any>(composed).filter(({ kind }) => kind === 'Usage');
  expect(composed).toHaveProperty('b49');
  expect(usages.length).toBeLessThan(400);
  for (const key of ['v0-by-store-d', 'd-by-store-own', 'own-by-store-g'])
    expect(Object.keys(composed)).toContain(`usage-store-${key}`);
  const used = new Set([composed.b0.metadata.name]);
  for (const name of used)
    for (const { spec } of usages) if (spec.by.resourceRef.name === name) used.add(spec.of.resourceRef.name);
  expect(first.filter((key) => !used.has(composed[key].metadata.name))).toEqual([]);
});
