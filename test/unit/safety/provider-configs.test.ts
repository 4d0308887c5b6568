import { composes, inferenceCluster, input, shippedInput } from '../../../testkit/model/index.ts';
import { settled, stack } from '../steps/support.ts';

const defaults = (name: string) => ({ defaults: { providerConfigRef: { name } } });

test('new provider configs can be named as the Python SDK names a child, so another function finds them', async () => {
  const { resources } = await stack({}, { providerConfigSuffix: 'cluster' });
  // The hash is the start of the SHA-256 of "demo-cluster".
  for (const provider of ['kubernetes', 'helm'])
    expect(resources()[`provider-config-${provider}`].metadata.name).toBe('demo-cluster-36d08');
});

test('a stack comes back from a function that pointed its resources at a config that does not exist', async () => {
  const { world, resources, use, isReady, pass } = await stack();
  const misdirected = Object.entries<any>(resources()).map(([key, { apiVersion, kind, metadata, spec }]) => {
    const providerConfigRef = spec.forProvider && { kind: 'ProviderConfig', name: 'their-name' };
    const annotations = {
      'crossplane.io/external-name': metadata.annotations['crossplane.io/external-name'],
    };
    return [
      key,
      {
        apiVersion,
        kind,
        metadata: { name: metadata.name, annotations },
        spec: { ...spec, providerConfigRef },
      },
    ];
  });
  world.pipelines.ServingStack = [composes(Object.fromEntries(misdirected))];
  await world.settle();
  await use({});
  expect([pass().fatal, isReady(), world.workload.written('delete')]).toEqual([undefined, true, []]);
});

test('a move away from a config that exists is refused, and is not made while that is unknown', async () => {
  const { world, edit, pass } = await stack({ secrets: undefined, providerConfigRef: { name: 'workload' } });
  const other = world.addCluster('other');
  world.answer = () => undefined;
  await edit({ providerConfigRef: { name: 'other' } });
  expect(other.written('create')).toEqual([]);
  world.answer = (found) => found;
  await world.settle();
  expect(pass().fatal).toContain('spec.providerConfigRef: cannot be set, changed or removed');
});

test.each([
  [
    'ServingStack',
    () => stack({ secrets: undefined }, defaults('workload')),
    input('Stack', defaults('other')),
  ],
  [
    'InferenceCluster',
    () =>
      settled(inferenceCluster('east', { secrets: undefined }), (world) => {
        world.pipelines.InferenceCluster = [
          { ...shippedInput('inference-cluster-gateway'), ...defaults('workload') },
        ];
      }),
    { ...shippedInput('inference-cluster-gateway'), ...defaults('other') },
  ],
])(
  'a %s stays on its cluster when the default config changes and all is restored with no status',
  async (kind, start, changed) => {
    const { world, isReady } = await start();
    const other = world.addCluster('other');
    world.pipelines[kind] = [changed];
    await world.settle();
    world.restore();
    await world.settle();
    expect([other.written('create'), isReady()]).toEqual([[], true]);
  },
);
