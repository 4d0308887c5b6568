// The limits on a whole Input, through the real server.
import { Severity } from '@crossplane-org/function-sdk-typescript';
import { LIMITS } from '../../../src/util/limits.ts';
import { weighDocuments } from '../../../src/yaml/documents.ts';
import { chart, configMap, input, manifest, servingStack } from '../../../testkit/model/samples.ts';
import { startServer, type TestServer } from '../../../testkit/support/server.ts';

let server: TestServer;
beforeEach(async () => {
  server = await startServer(undefined, { nodeArgs: ['--max-old-space-size=160'], timeout: 55_000 });
});
afterEach(async () => {
  // A server that ran into either cap would have been killed.
  expect(await server.stop()).toBe(0);
});

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

/** `total` in parts of at most `most`. */
const split = (total: number, most: number) =>
  times(Math.ceil(total / most), (index) => Math.min(most, total - index * most));

const call = (fields: object, spec = {}, rest = {}) =>
  server.call({
    input: input('Stack', fields),
    observed: { composite: { resource: servingStack(spec) } },
    ...rest,
  });

const inline = (all: unknown[]) => ({
  components: all.map((manifests, index) => ({ name: `c${index}`, manifests })),
});
const list = (count: number, owner = 0) => times(count, (index) => manifest('Secret', `m${owner}-${index}`));
const header = (index: number) => `apiVersion: v1\nkind: Secret\nmetadata: {name: m${index}}\n`;
const ofBytes = (bytes: number, index = 0) => `${header(index)}#`.padEnd(bytes, 'x');
const HEADER_TOKENS = weighDocuments(header(0)).tokens;
// A line end is a token.
const ofTokens = (tokens: number, index = 0) => header(index) + '\n'.repeat(tokens - HEADER_TOKENS);

const CASES: Partial<Record<keyof typeof LIMITS, (size: number) => object>> = {
  components: (size) => ({ components: times(size, (index) => chart(`c${index}`)) }),
  entries: (size) => ({
    components: [chart('c', { labels: Object.fromEntries(times(size, (index) => [`l${index}`, 'x'])) })],
  }),
  // Beside its labels, the Input has 3 fields and a list of 40 charts with 5 fields each.
  totalEntries: (size) => ({
    components: split(size - 243, 1000).map((count, index) =>
      chart(`c${index}`, { labels: Object.fromEntries(times(count, (label) => [`l${label}`, 'x'])) }),
    ),
  }),
  manifests: (size) => inline([list(size)]),
  manifestBytes: (size) => inline([ofBytes(size)]),
  // The Gateway, its class, its proxy, its namespace and its three policies count too.
  stackManifests: (size) => inline(split(size - 7, LIMITS.manifests).map(list)),
  stackManifestBytes: (size) => inline(split(size, LIMITS.manifestBytes - 100).map(ofBytes)),
  stackYamlTokens: (size) => inline(split(size, LIMITS.yamlTokens - 100).map(ofTokens)),
  stackQueryLength: (size) => ({
    components: split(size, LIMITS.queryLength - 100).map((length, index) => ({
      name: `c${index}`,
      manifests: list(1, index),
      celQuery: `"${`${index}`.padEnd(length - 8, 'x')}" != ""`,
    })),
  }),
};

test.each(Object.keys(CASES) as (keyof typeof LIMITS)[])(
  '%s may be reached, and not passed',
  async (name) => {
    const at = await call(CASES[name]!(LIMITS[name]));
    expect(at.results).toEqual([]);
    expect(at.desired?.resources).toHaveProperty('provider-config-kubernetes');

    // Most of its texts are remembered by now, and must count all the same.
    const over = await call(CASES[name]!(LIMITS[name] + 1));
    expect(over.results).toMatchObject([
      { severity: Severity.SEVERITY_FATAL, message: expect.stringContaining(`limit of ${LIMITS[name]} `) },
    ]);
  },
);

test('as many components as may be, each as costly as one may be, are refused unread', async () => {
  const costly = (index: number) => `${header(index)}a: [${'1,'.repeat(25_000)}]`;
  const { results } = await call(inline(times(LIMITS.components, costly)));
  expect(results[0]?.message).toContain('(stackYamlTokens)');
});

test('a ConfigMap past a limit fails its component, and what it installed stays', async () => {
  const components = [{ name: 'crds', manifestsFrom: { configMapRef: { name: 'many' } } }];
  const data = Object.fromEntries(times(LIMITS.stackManifests + 1, (index) => [`k${index}`, `# ${index}`]));
  const { results, conditions, desired } = await call(
    { components },
    {},
    {
      observed: {
        composite: { resource: servingStack() },
        resources: { 'crds-old': { resource: { kind: 'Object', spec: {} } } },
      },
      requiredResources: { 'configmap/default/many': { items: [{ resource: configMap('many', data) }] } },
    },
  );
  expect(results).toEqual([]);
  expect(conditions[1]).toMatchObject({
    reason: 'ComponentFailed',
    message: expect.stringContaining('(stackManifests)'),
  });
  expect(desired?.resources).toHaveProperty('crds-old');
});

test('a large field that is read many times is decoded once', async () => {
  const big = times(LIMITS.decodedValues / 260, () => '');
  // Together with these, its 256 copies would pass the limit.
  const metadata = { more: times(LIMITS.decodedValues / 10, () => '') };
  const valuesFrom = times(64, (index) => ({ fromFieldPath: 'spec.big', toFieldPath: `copy${index}` }));
  const components = times(4, (index) => chart(`c${index}`, { valuesFrom }));
  expect((await call({ components, metadata }, { big })).results).toEqual([]);
});

describe('stackExpandedBytes', () => {
  const REFUSED = [{ reason: 'InvalidInput', message: expect.stringContaining('(stackExpandedBytes)') }];
  /** A text of 10 KB that expands to 1 MB. */
  const aliased = (index: number) => `${header(index)}a: &a ${'x'.repeat(10_000)}\nb: [${'*a,'.repeat(99)}]`;

  test('counts texts after their aliases are expanded', async () => {
    expect((await call(inline(times(4, aliased)))).results).toEqual([]);
    expect((await call(inline(times(5, aliased)))).results).toMatchObject(REFUSED);
  });

  test('counts extraComponents with the Input, and no component that is off', async () => {
    const extra = { name: 'extra', manifests: aliased(4) };
    const { results } = await call(inline(times(4, aliased)), { extraComponents: [extra] });
    expect(results[0]?.message).toMatch(/^spec.extraComponents\[0].manifests: .*stackExpandedBytes/);
    const off = await call(inline(times(4, aliased)), { extraComponents: [{ ...extra, enabled: false }] });
    expect(off.results).toEqual([]);
  });

  test('counts each copy that valuesFrom makes, also one that a later copy replaces', async () => {
    const valuesFrom = times(5, () => ({ fromFieldPath: 'spec.big', toFieldPath: 'copy' }));
    const { results } = await call({ components: [chart('c', { valuesFrom })] }, { big: 'x'.repeat(1e6) });
    expect(results).toMatchObject(REFUSED);
  });

  test("counts a component's labels once for each manifest", async () => {
    const labels = Object.fromEntries(times(1024, (index) => [`l${index}`, 'x'.repeat(63)]));
    const { results } = await call({ components: [{ name: 'c', manifests: list(64), labels }] });
    expect(results).toMatchObject(REFUSED);
  });

  test('fails only the component, if its manifests are in a ConfigMap', async () => {
    const components = [{ name: 'crds', manifestsFrom: { configMapRef: { name: 'many' } } }];
    const resource = configMap(
      'many',
      Object.fromEntries(times(5, (index) => [`k${index}`, aliased(index)])),
    );
    const requiredResources = { 'configmap/default/many': { items: [{ resource }] } };
    const { results, conditions } = await call({ components }, {}, { requiredResources });
    expect(results).toEqual([]);
    expect(conditions[1]?.message).toMatch(/^Failing: crds .*stackExpandedBytes/);
  });
});

describe('queries', () => {
  const components = (CASES.stackQueryLength!(LIMITS.stackQueryLength) as any).components;

  test('of extraComponents count with those of the Input', async () => {
    const extraComponents = [{ name: 'extra', manifests: list(1, 99), celQuery: 'true' }];
    const { results } = await call({ components }, { extraComponents });
    expect(results[0]?.message).toMatch(/^spec.extraComponents: .*stackQueryLength/);
  });

  test('that are very long leave fewer YAML tokens', async () => {
    const { results } = await call({
      components: [...components, { name: 'y', manifests: ofTokens(100_000, 99) }],
    });
    expect(results[0]?.message).toContain('(stackYamlTokens)');
  });
});

test('brackets count for more where a text has little else', async () => {
  const { results } = await call(inline([`${header(0)}a: [${'[],'.repeat(20_000)}]`]));
  expect(results[0]?.message).toContain('(yamlTokens)');
});
