import * as model from '../../../testkit/model/index.ts';
import { compositionWith, liveIn } from '../../../testkit/search/plan.ts';
import { composition, installed, ours, problemsOf, reportOf } from './support.ts';

const { inferenceCluster, input } = model;
const east = inferenceCluster('east');
const full = inferenceCluster('east', { crossplane: { compositionRef: { name: 'inference-cluster-full' } } });
const XR = 'git, document 1 (InferenceCluster east): ';

const clusterInput = (defaults: object) => ({ ...model.shippedInput('inference-cluster-gateway'), defaults });
const extra = { name: 'extra', required: false, manifestsFrom: { configMapRef: { name: 'extra' } } };
const withExtra = compositionWith('serving-stack-gateway', input('Stack', { components: [extra] }));

test.each<[string, object[], string]>([
  [
    'a typo in components',
    [inferenceCluster('east', { components: { 'gateway-prxy': { enabled: false } } })],
    `${XR}spec.components.gateway-prxy: `,
  ],
  [
    'a typo in patches',
    [inferenceCluster('east', { patches: { gatway: { metadata: {} } } })],
    `${XR}spec.patches.gatway: is not a resource key of this stack; did you mean "gateway"?`,
  ],
  [
    'an unknown field',
    [inferenceCluster('east', { componets: {} })],
    `${XR}spec.componets: unknown field; did you mean "components"?`,
  ],
  [
    "an unknown field of Crossplane's",
    [inferenceCluster('east', { crossplane: { compositonRef: { name: 'inference-cluster-full' } } })],
    `${XR}spec.crossplane.compositonRef: unknown field; did you mean "compositionRef"?`,
  ],
  [
    'a wrong type',
    [inferenceCluster('east', { gateway: { replicas: 'two' } })],
    `${XR}spec.gateway.replicas: must be`,
  ],
  [
    'a misspelt kind',
    [{ ...east, kind: 'InferenceClustr' }],
    'kind: is not a kind of inference.fn.crossplane.io; did you mean "InferenceCluster"?',
  ],
  ['a wrong version', [{ ...east, apiVersion: 'inference.fn.crossplane.io/v1' }], `${XR}apiVersion: must be`],
  [
    'a name that the API server refuses',
    [inferenceCluster('Süd')],
    'metadata.name: must be lower-case letters',
  ],
  ['no name', [east, { ...east, metadata: {} }], 'git, document 2: metadata.name: is required'],
  [
    'no apiVersion',
    [east, { ...east, apiVersion: undefined }],
    'git, document 2 (InferenceCluster east): apiVersion: is required',
  ],
  [
    'two versions of one XR',
    [east, full],
    'git, document 2 (InferenceCluster east): metadata.name: is also in git, document 1',
  ],
  [
    'an unknown Composition',
    [inferenceCluster('east', { crossplane: { compositionRef: { name: 'inference-cluster-ful' } } })],
    `${XR}spec.crossplane.compositionRef.name: no file has a Composition inference-cluster-ful for this kind`,
  ],
  [
    'two Compositions and no default',
    [
      model.platform(),
      ...['a', 'b'].map((name) => composition(name, model.platform(), [ours(input('Gate'))])),
    ],
    'git, document 1 (Platform default/demo): spec.crossplane.compositionRef.name: is required, as 2 Compositions fit',
  ],
  [
    'a typo in an Input',
    [east, compositionWith('serving-stack-gateway', input('Stack', { componets: [] }))],
    'git, document 2 (Composition serving-stack-gateway): spec.pipeline[0].input.componets: unknown field',
  ],
  [
    "a typo in an Input's defaults, which only the ServingStack sees",
    [
      east,
      compositionWith(
        'inference-cluster-gateway',
        clusterInput({ components: { nope: { enabled: false } } }),
      ),
    ],
    'git, document 2 (Composition inference-cluster-gateway): spec.pipeline[0].input.defaults.components.nope: ',
  ],
  [
    'a Composition with no pipeline',
    [east, composition('serving-stack-gateway', model.servingStack(), [])],
    'git, document 2 (Composition serving-stack-gateway): spec.pipeline: ',
  ],
  [
    'a ConfigMap that is not given',
    [east, withExtra],
    'git, document 2 (Composition serving-stack-gateway): spec.pipeline[0].input.components[0].manifestsFrom.configMapRef: no file has ConfigMap default/extra',
  ],
  [
    'an unreadable ConfigMap, even of an optional component',
    [east, withExtra, model.configMap('extra', { 'all.yaml': 'kind: [' })],
    'git, document 3 (ConfigMap default/extra): data: Failing: extra (ConfigMap default/extra, key all.yaml: line 1',
  ],
  ['no XR', [model.extensionCrds], 'no file has an XR'],
])('%s', (_, git, message) => {
  expect(problemsOf({ git })).toEqual([expect.stringContaining(message)]);
});

test('what it has no use for is listed, and is no mistake', () => {
  const unused = [
    model.manifest('Service', 'a'),
    model.configMap('b', {}),
    { kind: 'Kustomization' },
    { replicas: 2 },
  ];
  const clash = { ...unused[0], spec: {} };
  const { ignored } = reportOf({ git: [east, east, ...unused, clash] });
  expect(ignored).toHaveLength(4);
  expect(ignored).toContain('git, document 4 (ConfigMap default/b)');
});

describe('with live resources', () => {
  let world: model.World;
  beforeAll(async () => (world = await installed([east])));

  test('a change that the function would refuse is bad input', () => {
    const git = [inferenceCluster('east', { gateway: { name: 'other' } })];
    expect(problemsOf({ git })).toEqual([]);
    expect(problemsOf({ git, live: liveIn(world) })).toEqual([
      expect.stringContaining(`${XR}spec.gateway.name: cannot change from inference-gateway to other`),
    ]);
  });

  test('a live XR without its resources is refused, as their deletion would go unseen', () => {
    const all = liveIn(world);
    const stack = all.find(({ kind }) => kind === 'ServingStack');
    const resourceRefs = Object.values(world.resourcesOf(stack)).map(({ apiVersion, kind, metadata }) => ({
      apiVersion,
      kind,
      name: metadata.name,
    }));
    stack.spec = { ...stack.spec, crossplane: { ...stack.spec.crossplane, resourceRefs } };
    expect(problemsOf({ live: all })).toEqual([]);
    expect(problemsOf({ live: all.filter(({ kind }) => kind !== 'Release') })).toEqual([
      expect.stringMatching(
        /ServingStack .*: spec.crossplane.resourceRefs: no file has Release default\/east-/,
      ),
    ]);
  });

  test.each([
    ['InferenceCluster/eats', 'did you mean "InferenceCluster/east"?'],
    ['ServingStack/$STACK', 'InferenceCluster east composes it'],
  ])('--delete %s', (text, message) => {
    const live = liveIn(world);
    const { name } = live.find(({ kind }) => kind === 'ServingStack').metadata;
    expect(problemsOf({ live }, { delete: [text.replace('$STACK', name)] })).toEqual([
      expect.stringContaining(message),
    ]);
  });

  test("an XR that is refused already stops only its own team's merge", async () => {
    const typo = inferenceCluster('east', { components: { nope: { enabled: false } } });
    const broken = world.fork();
    broken.apply(typo);
    await broken.settle();
    const live = liveIn(broken);
    expect(reportOf({ live }).xrs[0].warnings).toContainEqual(
      expect.stringContaining('spec.components.nope'),
    );
    expect(problemsOf({ git: [typo], live })).toHaveLength(1);
    expect(problemsOf({ git: [east], live })).toEqual([]);
  });
});
