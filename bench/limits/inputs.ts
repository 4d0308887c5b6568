// The worst Inputs, specs and ConfigMaps that are known, with nothing installed.
import { entry, field } from '../../test/unit/protocol/support.ts';
import { chart, configMap, manifest } from '../../testkit/model/index.ts';
import { type Case, componentsOf, mapOf, stackRequest, times } from './case.ts';

const header = (name: string | number) => `apiVersion: v1\nkind: Secret\nmetadata: {name: m${name}}\n`;
const aliased = (name: string | number) =>
  `${header(name)}a: &a [${'{},'.repeat(3300)}]\nb: [${'*a,'.repeat(100)}]\n`;
const jsonText = (name: string | number, item: string) =>
  `{"apiVersion":"v1","kind":"Secret","metadata":{"name":"m${name}"},"a":[${`${item},`.repeat(1_040_000 / (item.length + 1))}0]}`;
const wideJsonText = (name: string) =>
  JSON.stringify({
    ...manifest('Secret', `m${name}`),
    ...Object.fromEntries(times(100_000, (index) => [`_${index.toString(36)}`, {}])),
  }).replaceAll('"_', '"');

const inline = (texts: string[]) => ({
  components: texts.map((manifests, index) => ({ name: `c${index}`, manifests })),
});
const fromConfigMap = (name: string) => ({ name, manifestsFrom: { configMapRef: { name: 'shared' } } });
const sharing = (count: number, data: object) =>
  stackRequest(
    { components: times(count, (index) => fromConfigMap(`c${index}`)) },
    { configMaps: [configMap('shared', data)] },
  );

const copyingInto = (charts: number, path: (index: number) => string) =>
  stackRequest(
    {
      components: times(charts, (index) =>
        chart(`c${index}`, {
          valuesFrom: times(64, (each) => ({
            fromFieldPath: path(each) === 'big' ? 'spec.big' : 'spec.small',
            toFieldPath: path(each),
          })),
        }),
      ),
    },
    { spec: { big: mapOf(50_000), small: 1 } },
  );

const query = (index: number, length: number) => `${index}${'+1'.repeat(length / 2 - 5)}>0`;
const withQuery = (name: string, celQuery: string) => ({
  name,
  manifests: [manifest('Secret', name)],
  celQuery,
});

/** YAML of about this many tokens, with as many brackets as cost nothing more. */
function costlyYaml(tokens: number): string {
  const lines = times(
    Math.floor(tokens / 48),
    (index) => `k${index}:\n- a: [[[[[[]]]]]]\n- b: c\n- d: e\n- f\n`,
  );
  return lines.join('');
}

/** Components with all the queries that a stack may have. */
export const costlyQueries = () => times(200, (index) => withQuery(`q${index}`, query(index, 326)));

/** Components with all the YAML tokens that a stack may have. */
export const costlyTexts = (edit = 0, tokens = 199_000) =>
  times(2, (index) => ({
    name: `y${index}`,
    manifests: `${header(`y${edit}${index}`)}${costlyYaml(tokens / 2)}`,
  }));

function annotatedBeside(others: object[]): Buffer {
  const metadata = { name: 'm', annotations: mapOf(240_000) };
  const patch = { spec: { forProvider: { manifest: { metadata: { annotations: { a: 'b' } } } } } };
  const component = { name: 'c', manifests: [{ ...manifest('Secret', 'm'), metadata }] };
  return stackRequest({ components: [component, ...others] }, { spec: { patches: { c: patch } } });
}

export const INPUT_CASES: Case[] = [
  {
    title: 'A ConfigMap with 100 aliases of 3,300 items, edited 150 times',
    answer: /WaitingForComponents/,
    build: () => times(150, (edit) => sharing(1, { a: aliased(edit) })),
  },
  {
    title: '256 such texts',
    answer: /stack(ExpandedBytes|YamlTokens)/,
    build: () => stackRequest(inline(times(256, aliased))),
  },
  {
    title: '200,000 YAML tokens, edited 4 times',
    answer: /WaitingForComponents/,
    build: () => times(4, (edit) => stackRequest({ components: costlyTexts(edit) })),
  },
  {
    title: '2 MiB of JSON text, all empty maps, edited 4 times',
    answer: /ComponentFailed|WaitingForComponents/,
    build: () =>
      times(4, (edit) => stackRequest(inline(times(2, (index) => jsonText(`${edit}${index}`, '{}'))))),
  },
  {
    title: 'The same, with the maps as fields of the manifest',
    answer: /ComponentFailed|WaitingForComponents/,
    build: () =>
      times(4, (edit) => stackRequest(inline(times(2, (index) => wideJsonText(`${edit}${index}`))))),
  },
  {
    title: '2 charts with 64 valuesFrom each, into a field of 50,000 keys',
    answer: /WaitingForComponents/,
    build: () => copyingInto(2, (index) => (index === 0 ? 'big' : `big.new${index}`)),
  },
  {
    title: '200 charts that each copy that field 32 times, and write into it',
    answer: /stackExpandedBytes/,
    build: () => copyingInto(200, (index) => (index % 2 === 0 ? 'big' : 'big.new')),
  },
  {
    title: '256 components on a ConfigMap of 90,000 keys',
    answer: /stackManifests/,
    build: () => sharing(256, mapOf(90_000)),
  },
  {
    title: 'The same, with bad YAML under each key',
    answer: /ComponentFailed/,
    build: () =>
      sharing(
        256,
        mapOf(90_000, () => '['),
      ),
  },
  {
    title: '1,024 unknown patches beside 1,920 manifests',
    answer: /is not a resource key/,
    build: () =>
      stackRequest(
        { components: componentsOf(1920, (index) => manifest('Secret', `${index}`.padStart(60, 'm'))) },
        { spec: { patches: mapOf(1024, () => ({}), 'm'.repeat(60)) } },
      ),
  },
  {
    title: '50 of them, each with a suggestion',
    answer: /did you mean/,
    build: () =>
      stackRequest(
        { components: componentsOf(2040, (index) => manifest('Secret', `${index}`.padStart(60, 'm'))) },
        { spec: { patches: mapOf(50, () => ({}), 'm'.repeat(60)) } },
      ),
  },
  {
    title: '1,024 unknown components and versions beside 256 charts',
    answer: /is not a component|names no chart/,
    build: () =>
      stackRequest(
        {
          components: times(256, (index) =>
            chart(`${index}`.padStart(53, 'c'), { versionKey: `${index}`.padStart(253, 'c') }),
          ),
          defaults: { versions: mapOf(1024, () => '1', 'c'.repeat(62)) },
        },
        { spec: { components: mapOf(1024, () => ({}), 'c'.repeat(62)) } },
      ),
  },
  {
    title: '204,800 bad labels',
    answer: /totalEntries/,
    build: () =>
      stackRequest({
        components: times(200, (index) => chart(`c${index}`, { labels: mapOf(1024, () => '!', '!') })),
      }),
  },
  {
    title: '39,000 bad labels in the Input, and as many in each of 5 layers of the spec',
    answer: /must be a label key/,
    build() {
      const bad = times(38, (index) => chart(`c${index}`, { labels: mapOf(1024, () => '!', '!') }));
      return stackRequest(
        { components: bad, specFrom: times(5, (index) => `spec.k${index}`) },
        { spec: mapOf(5, () => ({ extraComponents: bad })) },
      );
    },
  },
  {
    title: '13,000 empty entries with 2 missing fields each, and 8 layers of 4,000 more',
    answer: /is required|at most/,
    build() {
      const tls = { certificateRefs: times(64, () => ({})) };
      const valuesFrom = times(64, () => ({}));
      return stackRequest(
        {
          components: times(204, (index) => chart(`c${index}`, { valuesFrom })),
          specFrom: times(8, () => 'spec'),
        },
        { spec: { gateway: { listeners: times(63, () => ({ tls })) } } },
      );
    },
  },
  {
    title: '1,024 unknown fields under a key of 1 MiB',
    answer: /InvalidInput/,
    build: () => stackRequest({ defaults: { components: { ['c'.repeat(2 ** 20)]: mapOf(1024) } } }),
  },
  {
    title: '8 million empty required items',
    answer: /decodedValues/,
    build: () => entry(8, 'routes', Buffer.alloc(16_000_000, field(1))),
  },
  {
    title: '990,000 empty maps in the Input',
    answer: /WaitingForComponents/,
    build: () => stackRequest({ metadata: { a: times(990_000, () => ({})) } }),
  },
  {
    title: 'An Input with a map of 245,000 keys, after 16 others',
    answer: /WaitingForComponents/,
    build: () => [
      ...times(16, (index) => stackRequest({ metadata: {}, keep: [`k${index}`] })),
      stackRequest({ metadata: mapOf(245_000) }),
    ],
  },
  {
    title: 'A patch with 240,000 keys, under 7 more layers',
    answer: /WaitingForComponents/,
    build() {
      const layer = (keys: number) => ({ patches: { 'gateway-proxy': mapOf(keys, () => '', 'x') } });
      return stackRequest(
        { specFrom: times(8, (index) => `spec.k${index}`) },
        {
          spec: mapOf(8, (index) => ({
            ...layer(index === 0 ? 240_000 : 1),
            providerConfigRef: { name: 'a' },
          })),
        },
      );
    },
  },
  {
    title: 'A manifest with 240,000 annotations, and a patch on them',
    answer: /stackSize/,
    build: () => annotatedBeside([]),
  },
  {
    title: 'Those annotations, with 200,000 YAML tokens to parse',
    answer: /stackSize/,
    build: () => annotatedBeside(costlyTexts()),
  },
  {
    title: '1,024 labels on each of 2,040 manifests',
    answer: /stackExpandedBytes/,
    build: () =>
      stackRequest({ components: componentsOf(2040).map((each) => ({ ...each, labels: mapOf(1024) })) }),
  },
  {
    title: '128 charts that each depend on 128 others',
    answer: /WaitingForComponents/,
    build() {
      const first = times(128, (index) => `a${index}`);
      const second = times(128, (index) => chart(`b${index}`, { dependsOn: first }));
      return stackRequest({ components: [...first.map((name) => chart(name)), ...second] });
    },
  },
  {
    title: '256 charts that each depend on all before them',
    answer: /WaitingForComponents/,
    build: () =>
      stackRequest({
        components: times(256, (index) =>
          chart(`c${index}`, { dependsOn: times(index, (other) => `c${other}`) }),
        ),
      }),
  },
  {
    title: '64 KiB of queries',
    answer: /WaitingForComponents/,
    build: () => stackRequest({ components: costlyQueries() }),
  },
  {
    title: '4 MiB of queries in extraComponents',
    answer: /InvalidInput/,
    build: () =>
      stackRequest(
        {},
        {
          spec: {
            extraComponents: times(1024, (index) =>
              withQuery(`e${index}`, times(340, (clause) => `${clause}<${index + 1000}`).join(' && ')),
            ),
          },
        },
      ),
  },
];
