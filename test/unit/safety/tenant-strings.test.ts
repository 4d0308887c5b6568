// Values of a tenant's that every CRD takes, but that AI Gateway would act on. The model checks no schema, so each of these
// reaches the step, as one does that was stored before the XRD refused it.
import {
  answers,
  modelRoute,
  released,
  servingPool,
  startServing,
  underTest,
} from '../../../testkit/model/index.ts';
import { isReady, servedBy, statesOf, verdict } from '../steps/fleet.ts';
import { HTTP_ROUTE, POOL, serving, worldForPools } from './support.ts';

const picker = (name: string) => ({ endpointPickerRef: { name, port: { number: 9002 } } });
const NAMES_THE_FIELD =
  'InvalidInput: endpointPickerRef.name must be the name of a Service in this namespace';

describe("a picker's name that no Service can have", () => {
  test.each(['infra/picker', 'picker.infra', 'picker\n', 'picker:80', 'Picker', 'p'.repeat(64)])(
    '%j is in no manifest, and the route is served without a picker',
    async (name) => {
      const { world, on, pool } = await servedBy(['a'], { pool: picker(name) });
      expect([verdict(pool, 'PoolsReady'), isReady(pool)]).toEqual([
        expect.stringMatching(`^${NAMES_THE_FIELD}.*requests bypass the picker`),
        false,
      ]);
      expect(JSON.stringify(world.resourcesOf(pool))).not.toContain(JSON.stringify(name));
      expect([on('a').get('InferencePool ml/vllm'), answers(on('a'), 'llama')]).toEqual([undefined, true]);
    },
  );

  test('as an edit, it leaves the picker that works in place, while other edits apply', async () => {
    const { world, on, pool, route } = await servedBy(['a']);
    world.patch(pool, { spec: { ...picker('infra/picker'), targetPorts: [{ number: 8001 }] } });
    await world.settle(600);
    expect(verdict(pool, 'PoolsReady')).toMatch(/^InvalidInput: .*keeps its picker vllm-picker/);
    expect(on('a').get('InferencePool ml/vllm').spec).toMatchObject({
      ...picker('vllm-picker'),
      targetPorts: [{ number: 8001 }],
    });
    expect([on('a').written('delete'), statesOf(route)]).toEqual([[], { a: 'Serving' }]);

    world.patch(pool, { spec: picker('vllm-picker') });
    await world.settle();
    expect(isReady(pool)).toBe(true);
  });

  test('if the release composed it, an upgrade moves the route to the Service and removes the InferencePool', async () => {
    const before = worldForPools();
    before.use(released());
    startServing(before.workload, 'gpus');
    const { world, pool } = await serving({ pool: picker('infra/picker') }, before);
    const backend = () => world.workload.get(HTTP_ROUTE).spec.rules[0].backendRefs[0].kind;
    expect(backend()).toBe('InferencePool');

    world.use(underTest);
    await world.settle(600);
    expect([backend(), answers(world.workload, 'llama')]).toEqual(['Service', true]);
    expect(world.workload.written('delete')).toEqual([POOL]);
    expect(verdict(pool, 'PoolsReady')).toContain(NAMES_THE_FIELD);
  });
});

test('a picker of another kind is judged by the Service of its name, which is what AI Gateway calls', async () => {
  const endpointPickerRef = { kind: 'Picker', group: 'example.org', name: 'other' };
  const { world, pool } = await servedBy(['a'], { pool: { endpointPickerRef } });
  expect(statesOf(pool)).toEqual({ a: 'NoPicker' });
  world.patch(pool, { spec: { endpointPickerRef: { name: 'vllm-picker' } } });
  await world.settle();
  expect(statesOf(pool)).toEqual({ a: 'Serving' });
});

test.each([
  ['name', modelRoute('ai-eg-mcp-main-chat', 'vllm')],
  ['name', servingPool('my-ai-eg-mcp-brf-pool')],
  ['namespace', servingPool('vllm', {}, 'ai-eg-mcp-br-team')],
])("nothing is composed if metadata.%s would pass for one of AI Gateway's own", async (field, manifest) => {
  const { world } = await servedBy(['a']);
  const xr = world.apply(manifest);
  await world.settle();
  expect([verdict(xr, 'Serving'), world.resourcesOf(xr)]).toEqual([
    expect.stringContaining(`InvalidInput: metadata.${field}: must not hold "ai-eg-mcp-"`),
    {},
  ]);
});

test('a route that was placed under such a name goes on serving, closes its other paths and says so', async () => {
  const before = worldForPools();
  before.use(released());
  const { world } = await serving({}, before);
  const route = world.apply(modelRoute('ai-eg-mcp-x', 'gpus', { modelName: 'other' }));
  await world.settle(60);
  world.use(underTest);
  await world.settle(60);
  const { rules } = world.workload.get('HTTPRoute ml/ai-eg-mcp-x').spec;
  expect(rules[0].matches[0].path.value).toBe('/ml/ai-eg-mcp-x/v1');
  expect(verdict(route, 'Serving')).toContain('metadata.name: must not hold "ai-eg-mcp-"');
});
