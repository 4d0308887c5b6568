import * as model from '../../../testkit/model/index.ts';
import { actualDeletions, compositionWith, liveIn, plannedDeletions } from '../../../testkit/search/plan.ts';
import { composition, installed, onClusters, ours, reportOf, theirs } from './support.ts';

const { chart, inferenceCluster, input, manifest, modelRoute, servingPool, servingStack } = model;
const FULL = { crossplane: { compositionRef: { name: 'inference-cluster-full' } } };
const CLAIM = 'ConfigMap helm-release.envoy-gateway-system.envoy-gateway';
const changesIn = (...args: Parameters<typeof reportOf>) =>
  reportOf(...args).xrs.flatMap(({ changes }) => changes);

describe('a first install', () => {
  test('follows an InferenceCluster into its ServingStack, and lists all in order of install', () => {
    expect(onClusters({ git: [inferenceCluster('east')] })).toEqual([
      `add ${CLAIM}`,
      'add Helm release envoy-gateway',
      'add Namespace serving-system',
      'add EnvoyProxy inference-gateway',
      'add GatewayClass envoy',
      'add Gateway inference-gateway',
      'add EnvoyExtensionPolicy inference-gateway-key-script',
      'add BackendTrafficPolicy inference-gateway-traffic-limits',
    ]);
  });

  test('gives the version of each chart, from a given Composition in place of the shipped one', () => {
    const own = compositionWith('serving-stack-gateway', input('Stack', { components: [chart('cache')] }));
    const git = [inferenceCluster('east', { versions: { envoyGateway: 'v1.7.0' } }), own];
    const charts = changesIn({ git }).flatMap(({ chart, version }) => (chart ? `${chart} ${version}` : []));
    expect(charts).toEqual(['gateway-helm v1.7.0', 'cache 1.0.0']);
  });

  test('takes a Composition to which kustomize has given a namespace', () => {
    const own = compositionWith('serving-stack-gateway', input('Stack', { components: [chart('cache')] }));
    const git = [inferenceCluster('east'), { ...own, metadata: { ...own.metadata, namespace: 'default' } }];
    expect(onClusters({ git })).toContain('add Helm release cache');
  });

  test('says that it is one, even if a ConfigMap comes from kubectl', () => {
    const configMap = { ...model.extensionCrds, metadata: { ...model.extensionCrds.metadata, uid: '1' } };
    expect(reportOf({ git: [inferenceCluster('east', FULL), configMap] }).live).toBe(false);
  });

  test('is the same in any order of the documents', () => {
    const git = [
      modelRoute('llama', 'vllm'),
      servingPool('vllm'),
      model.extensionCrds,
      inferenceCluster('east', FULL),
    ];
    expect(onClusters({ git }).slice(-2)).toEqual(['add InferencePool vllm', 'add HTTPRoute llama']);
    expect(reportOf({ git: git.toReversed() })).toEqual(reportOf({ git }));
  });

  test("takes an XRD's default Composition, and its defaults", () => {
    const xr = model.platform({ secrets: model.secrets });
    const versions = { type: 'object', default: {}, properties: { envoyGateway: { default: 'v1.6.0' } } };
    const xrd = {
      apiVersion: 'apiextensions.crossplane.io/v2',
      kind: 'CompositeResourceDefinition',
      metadata: { name: 'platforms.example.org' },
      spec: {
        group: 'example.org',
        names: { kind: 'Platform' },
        defaultCompositionRef: { name: 'second' },
        versions: [
          { name: 'v1', schema: { openAPIV3Schema: { properties: { spec: { properties: { versions } } } } } },
        ],
      },
    };
    const both = ['first', 'second'].map((name) => composition(name, xr, [ours(input('Stack'))]));
    const [planned] = reportOf({ git: [xr, xrd, ...both] }).xrs;
    expect(planned.compositions).toEqual(['second']);
    expect(planned.changes).toContainEqual(expect.objectContaining({ version: 'v1.6.0' }));
  });

  test('shows that two clusters with one kubeconfig would conflict', () => {
    const [east, west] = reportOf({ git: [inferenceCluster('east'), inferenceCluster('west')] }).xrs;
    expect(east.warnings).toEqual([]);
    expect(west.warnings).toContainEqual(
      expect.stringMatching(/^Conflict: .* belongs to ServingStack.* on east/),
    );
    expect(west.changes.map(({ kind }) => kind)).not.toContain('Helm release');
  });
});

describe('against a live cluster', () => {
  const secret = (password: string) => ({ ...manifest('Secret', 'key', 'edge'), stringData: { password } });
  const east = (spec: object = {}, password = 'hunter2') =>
    inferenceCluster('east', {
      extraComponents: [
        { ...chart('cache'), values: { auth: { password } } },
        { name: 'key', dependsOn: ['cache'], manifests: [secret(password)] },
      ],
      ...spec,
    });
  let live: any[];
  beforeAll(async () => (live = liveIn(await installed([east()]))));

  const edited = (kind: string, edit: (resource: any) => object) =>
    live.map((each) => (each.kind === kind ? edit(model.clone(each)) : each));

  test('names the fields that change, and never their values', () => {
    const git = [east({ gateway: { replicas: 5 }, versions: { cache: '2.0.0' } }, 'swordfish')];
    const report = reportOf({ git, live });
    expect(report.xrs[0].changes.filter(({ cluster }) => cluster)).toMatchObject([
      { kind: 'EnvoyProxy', fields: ['spec.provider.kubernetes.envoyDeployment.replicas'] },
      { kind: 'ConfigMap', fields: ['data.version'] },
      { previousVersion: '1.0.0', version: '2.0.0', fields: ['chart.version', 'values.auth.password'] },
      { kind: 'Secret', fields: ['data.password'] },
    ]);
    expect(JSON.stringify(report)).not.toMatch(/hunter2|swordfish/);
  });

  test('a staged removal shows all that it deletes in the end, users first', () => {
    expect(onClusters({ git: [inferenceCluster('east')], live })).toEqual([
      'delete Secret key',
      'delete Helm release cache',
      'delete ConfigMap helm-release.cache.cache',
    ]);
  });

  test('a live XR that no file has stays, and gets the given Composition', () => {
    expect(changesIn({ live })).toEqual([]);
    const off = input('Stack', { components: [{ name: 'gateway-proxy', enabled: false }] });
    const git = [compositionWith('serving-stack-gateway', off)];
    expect(onClusters({ git, live })).toEqual([
      'change GatewayClass envoy',
      'change Gateway inference-gateway',
      'delete EnvoyProxy inference-gateway',
    ]);
  });

  test.each([{ prune: true }, { delete: ['inferencecluster/east'] }])(
    '%j deletes it, in order',
    (options) => {
      const lines = onClusters({ live }, options);
      const order = ['Gateway inference-gateway', 'GatewayClass envoy', 'Helm release envoy-gateway', CLAIM];
      expect(lines.filter((line) => order.includes(line.slice('delete '.length)))).toEqual(
        order.map((each) => `delete ${each}`),
      );
      expect(lines).toContain('leave Namespace serving-system');
    },
  );

  test('--prune spares an XR that a file has, and the ServingStack under it', () => {
    expect(changesIn({ git: [east()], live }, { prune: true })).toEqual([]);
  });

  test('Orphan leaves behind what is switched off', () => {
    const lines = onClusters({ git: [inferenceCluster('east', { deletionPolicy: 'Orphan' })], live });
    expect(lines).toContain('leave Helm release cache');
    expect(lines.filter((line) => line.startsWith('delete'))).toEqual([]);
  });

  test('Orphan protects from a deletion only once it is live', async () => {
    const git = [east({ deletionPolicy: 'Orphan' })];
    const options = { delete: ['InferenceCluster/east'] };
    expect(onClusters({ git, live }, options)).toContain('delete Gateway inference-gateway');
    const lines = onClusters({ git, live: liveIn(await installed(git)) }, options);
    expect(lines).toContain('leave Gateway inference-gateway');
    expect(lines.filter((line) => !line.startsWith('leave'))).toEqual([]);
  });

  test('a field that kubectl apply did not write stays, and one that it did write goes', () => {
    const lastApplied = (applied: object) =>
      edited('InferenceCluster', (xr) => {
        xr.metadata.annotations = {
          'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(applied),
        };
        return xr;
      });
    const git = [inferenceCluster('east')];
    expect(onClusters({ git, live: lastApplied(git[0]) })).toEqual([]);
    expect(onClusters({ git, live: lastApplied(east()) })).toContain('delete Helm release cache');
  });

  test('what a provider fills in is no change', () => {
    const filled = edited('Release', (release) => {
      Object.assign(release.spec.forProvider, { maxHistory: 20, skipCreateNamespace: false });
      release.spec.forProvider.chart.pullSecretRef = { name: '' };
      return release;
    });
    expect(changesIn({ git: [east()], live: filled })).toEqual([]);
  });

  test('a paused XR is planned as if it ran', () => {
    const paused = edited('InferenceCluster', (xr) => {
      xr.metadata.annotations = { 'crossplane.io/paused': 'true' };
      return xr;
    });
    const [xr] = reportOf({ git: [inferenceCluster('east')], live: paused }).xrs;
    expect(xr.warnings).toEqual([expect.stringContaining('paused')]);
    expect(xr.changes).toContainEqual(expect.objectContaining({ action: 'delete', name: 'cache' }));
  });
});

describe('a fleet', () => {
  const cluster = (name: string, spec: object = {}) =>
    inferenceCluster(name, { ...FULL, secrets: model.secretsOf(name), ...spec });
  const git = [
    model.extensionCrds,
    cluster('east'),
    cluster('west'),
    servingPool('vllm'),
    modelRoute('llama', 'vllm'),
  ];
  const installFleet = () =>
    installed(git, (world) => ['east', 'west'].forEach((name) => world.addCluster(name)));
  let live: any[];
  let [home, away] = ['', ''];
  const placed = (...args: Parameters<typeof reportOf>) =>
    changesIn(...args)
      .filter(({ kind }) => kind === 'HTTPRoute' || kind === 'InferencePool')
      .map(({ action, kind, cluster }) => `${action} ${kind} on ${cluster}`);

  beforeAll(async () => {
    live = liveIn(await installFleet());
    home = live.find(({ kind }) => kind === 'ModelRoute').status.endpoints[0].cluster;
    away = home === 'east' ? 'west' : 'east';
  });

  test('at rest has nothing to do', () => {
    expect(reportOf({ git, live }).xrs).toMatchObject(Array(4).fill({ changes: [], warnings: [] }));
  });

  test('a drain moves the route, however long that takes', () => {
    expect(placed({ git: [cluster(home, { scheduling: 'Draining' })], live })).toEqual([
      `add HTTPRoute on ${away}`,
      `delete HTTPRoute on ${home}`,
    ]);
  });

  test.each(['east', 'west'])('with one replica less, it keeps %s if only that serves', async (serving) => {
    const two = [...git, modelRoute('llama', 'vllm', { replicas: 2 })];
    const world = await installed(two, (world) => {
      for (const name of ['east', 'west']) world.addCluster(name);
      model.startServing(world.clusters.get(serving)!, 'vllm');
    });
    const idle = serving === 'east' ? 'west' : 'east';
    expect(placed({ git, live: liveIn(world) })).toEqual([`delete HTTPRoute on ${idle}`]);
  });

  describe('when a route does not serve, and its pool serves on another cluster', () => {
    const mayFailOver = modelRoute('llama', 'vllm', { failoverAfterSeconds: 30 });
    async function liveWith(onHome: (workload: any) => unknown) {
      const world = await installFleet();
      onHome(world.clusters.get(home));
      model.startServing(world.clusters.get(away)!, 'vllm');
      await world.settle(60);
      return liveIn(world);
    }

    test.each([
      ['has no Ready server', (workload: any) => model.startPicker(workload, 'vllm')],
      ['has no Service for its picker', (workload: any) => model.scale(workload, 'vllm', 1)],
    ])('allowing a failover moves it off a cluster that %s', async (_, onHome) => {
      expect(placed({ git: [mayFailOver], live: await liveWith(onHome) })).toEqual([
        `add HTTPRoute on ${away}`,
        `delete HTTPRoute on ${home}`,
      ]);
    });

    test("it stays if the pool's selector changes too, as that may find the servers", async () => {
      const pool = servingPool('vllm', { selector: { matchLabels: { app: 'other' } } });
      const live = await liveWith((workload) => model.startPicker(workload, 'vllm'));
      expect(placed({ git: [pool, mayFailOver], live }).filter((each) => each.includes('Route'))).toEqual([]);
    });
  });

  test('a drain that waits for servers shows what it deletes once they are Ready', async () => {
    const world = await installFleet();
    model.startServing(world.clusters.get(home)!, 'vllm');
    await world.settle(60);
    const plan = { git: [cluster(home, { scheduling: 'Draining' })], live: liveIn(world) };
    expect(placed(plan)).toContain(`delete HTTPRoute on ${home}`);
  });

  test('deleting a cluster takes its pools and routes along', () => {
    expect(placed({ git, live }, { delete: [`InferenceCluster/${home}`] })).toEqual([
      `delete InferencePool on ${home}`,
      `add HTTPRoute on ${away}`,
      `delete HTTPRoute on ${home}`,
    ]);
  });

  test('a file that no longer names its Composition gets the default, which has fewer charts', () => {
    const plan = { git: [inferenceCluster('east', { secrets: model.secretsOf('east') })], live };
    expect(changesIn(plan)[0].fields).toEqual(['spec.crossplane.compositionRef']);
    expect(onClusters(plan)).toContain('delete Helm release prometheus');
  });

  test('--delete takes a namespace, or else that of --namespace', () => {
    const expected = [`delete HTTPRoute on ${home}`];
    expect(placed({ live }, { delete: ['ModelRoute/ml/llama'] })).toEqual(expected);
    expect(placed({ live }, { delete: ['ModelRoute/llama'], namespace: 'ml' })).toEqual(expected);
  });
});

test('it lists what waits behind a deletion that hangs, as that goes once the cause is mended', async () => {
  const world = await installed([servingStack()]);
  const off = { enabled: false };
  const edited = servingStack({ components: { 'gateway-class': off, 'envoy-gateway': off } });
  const plan = reportOf({ git: [edited], live: liveIn(world) });
  world.apply(edited);
  await world.settle();
  // Envoy Gateway holds the class for as long as the Gateway uses it.
  expect(world.workload.written('delete')).toEqual(['GatewayClass envoy']);
  world.workload.delete(world.workload.get('Gateway serving-system/inference-gateway'));
  await world.settle(60);
  expect(actualDeletions(world.workload.log)).toEqual(plannedDeletions(plan));
});

test('an XR in Conflict changes nothing of the object, and deleting it leaves that', async () => {
  const second = { ...servingStack(), metadata: { name: 'second', namespace: 'default' } };
  const world = await installed([servingStack()]);
  world.apply(second);
  await world.settle();
  const live = liveIn(world);

  const { xrs } = reportOf({ git: [servingStack(), second], live });
  expect(xrs.flatMap(({ changes }) => changes)).toEqual([]);
  expect(xrs[1].warnings).toContainEqual(expect.stringMatching(/^Conflict: .* belongs to .* default\/demo/));
  expect(onClusters({ live }, { delete: ['ServingStack/second'] })).toEqual([
    'leave Namespace serving-system',
  ]);
});

describe("another function's step", () => {
  const xr = model.platform({ secrets: model.secrets });
  const bucket = { apiVersion: 'example.org/v1', kind: 'Bucket', spec: { forProvider: {} } };
  const other = model.composes({ bucket, 'usage-of-theirs': manifest('ConfigMap', 'theirs') });
  const stack = (components: object[]) => input('Stack', { components });

  test.each(['before', 'after'])('%s ours is named, and keeps its resources', async (where) => {
    const inOrder = <T>(steps: T[]) => (where === 'before' ? steps : steps.toReversed());
    const world = await installed([xr], (world) => {
      world.pipelines.Platform = inOrder<model.Step>([other, stack([chart('cache')])]);
    });
    const git = [xr, composition('platform', xr, inOrder<object>([theirs('function-kcl'), ours(stack([]))]))];
    const [planned] = reportOf({ git, live: liveIn(world) }).xrs;
    expect(planned.skippedSteps).toEqual([{ step: 'theirs', function: 'function-kcl' }]);
    expect(planned.changes.map(({ action, key }) => `${action} ${key}`)).toEqual([
      'delete cache',
      'delete cache-claim',
    ]);
  });

  test('that leaves the pipeline takes its resources along', async () => {
    const world = await installed([xr], (world) => (world.pipelines.Platform = [other, stack([])]));
    const git = [xr, composition('platform', xr, [ours(stack([])), theirs('function-auto-ready')])];
    expect(changesIn({ git, live: liveIn(world) })).toMatchObject([
      { action: 'delete', kind: 'Bucket' },
      { action: 'delete', kind: 'ConfigMap' },
    ]);
  });

  test('is taken to compose what the stack waits for', () => {
    const pipeline = [theirs('function-kcl'), ours(input('Stack', { dependsOn: ['cluster'] }))];
    expect(onClusters({ git: [xr, composition('platform', xr, pipeline)] })).toContain(
      'add Gateway inference-gateway',
    );
  });
});
