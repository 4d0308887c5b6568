// What an installed cluster keeps when the defaults change, and what it is told about that.
import { chart, extensionCrds, servingStack } from '../../../testkit/model/index.ts';
import { settled, stack } from './support.ts';

const valuesOf = (s, key = 'app') => s.resources()[key].spec.forProvider.values;
const messageOf = (s) => s.condition('ComponentsReady').message;
const under = (name: string) => ({ crossplane: { compositionRef: { name } } });
const packaged = (spec: object) => settled(servingStack(spec), (world) => world.apply(extensionCrds));

describe('defaultValues', () => {
  const app = (fields = {}) => ({ components: [chart('app', fields)] });
  const defaultValues = { pods: { nodes: { gpu: 'true' } } };

  test('reach a new cluster, under its other values', async () => {
    const input = app({ defaultValues: { a: 1, b: 1, c: 1 }, values: { b: 2, c: 2 } });
    const s = await stack({ components: { app: { values: { c: 3 } } } }, input);
    expect(valuesOf(s)).toEqual({ a: 1, b: 2, c: 3 });
  });

  test.each([undefined, { pods: { replicas: 2 } }])(
    'change nothing on one installed with %j',
    async (values) => {
      const s = await stack({}, app({ values }));
      await s.use(app({ values, defaultValues }));
      expect(valuesOf(s)).toEqual(values);
    },
  );

  test('stay as they were installed, while the values beside them follow the Input', async () => {
    const s = await stack({}, app({ defaultValues, values: { pods: { replicas: 2 } } }));
    await s.use(app({ defaultValues: { pods: { nodes: { gpu: 'false', zone: 'a' } } } }));
    expect(valuesOf(s)).toEqual(defaultValues);
  });

  test('keep the DRA driver of a new full stack to the nodes that opt in', async () => {
    const s = await packaged(under('serving-stack-full'));
    expect(valuesOf(s, 'dra-driver').kubeletPlugin).toEqual({
      nodeSelector: { 'nvidia.com/dra-kubelet-plugin': 'true' },
    });
  });
});

describe('ComponentsReady', () => {
  test.each(['serving-stack-gateway', 'serving-stack-full'])('has no note on a new %s', async (name) => {
    expect(messageOf(await packaged(under(name)))).toBe('All required components are ready.');
  });

  test('names a version that has ended, and holds nothing back', async () => {
    const s = await stack({ versions: { envoyGateway: 'v1.8.6' } });
    expect(messageOf(s)).toContain('no more fixes, so state later versions: envoy-gateway v1.8.6.');
    expect(s.isReady()).toBe(true);
    await s.edit({ versions: { envoyGateway: 'v1.10.0' } });
    expect(messageOf(s)).not.toContain('no more fixes');
  });

  test.each([
    ['2027-02-13', false],
    ['2027-02-14', true],
  ])('on %s, whether it names Envoy Gateway v1.9 is %s', async (day, named) => {
    const s = await stack(
      { versions: { envoyGateway: 'v1.9.3' } },
      {},
      (world) => (world.now = Date.parse(day)),
    );
    expect(messageOf(s).includes('envoy-gateway v1.9.3')).toBe(named);
  });

  test.each(['v0.0.0-latest', 'v2.0.0'])('says nothing of %s', async (envoyGateway) => {
    expect(messageOf(await stack({ versions: { envoyGateway } }))).not.toContain('no more fixes');
  });

  test('names the pair that a switch to the full stack makes of an installed Envoy Gateway', async () => {
    const s = await packaged({ ...under('serving-stack-gateway'), versions: { envoyGateway: 'v1.9.3' } });
    await s.edit({ ...under('serving-stack-full'), versions: {} });
    expect(messageOf(s)).toContain(
      'ai-gateway v1.3.0 is not supported with envoy-gateway v1.9.3, as it is built on Envoy Gateway v1.10',
    );
    await s.edit({ versions: { envoyGateway: 'v1.10.0' } });
    expect(messageOf(s)).toBe('All required components are ready.');
  });
});
