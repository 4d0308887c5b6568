// Work is counted here as reads of the request, so a loop inside a loop shows whatever the machine's speed.
import { componentsOf, mapOf, times } from '../../../bench/limits/case.ts';
import type { CallInput } from '../../../src/function/call.ts';
import { ANNOTATION } from '../../../src/function/names.ts';
import { OBJECT } from '../../../src/resources/object.ts';
import { RELEASE } from '../../../src/resources/release.ts';
import { runStep } from '../../../src/steps/run.ts';
import { type Document, documentOf } from '../../../src/util/document.ts';
import { withFields } from '../../../src/util/json-edit.ts';
import { chart, configMap, input, manifest, servingStack } from '../../../testkit/model/index.ts';

function run(fields: object, { spec = {}, observed = {}, required = {} }: any = {}) {
  let reads = 0;
  const counted = (value: any): Document => {
    const document = documentOf(value);
    return { ...document, get: (...path) => (reads++, document.get(...path)) };
  };
  const call: CallInput = {
    input: documentOf(input('Stack', fields)),
    composite: documentOf(servingStack(spec)),
    observed: new Map(Object.entries(observed).map(([key, value]) => [key, counted(value)])),
    desired: { composite: { document: documentOf({}), ready: undefined }, resources: new Map() },
    required: new Map(Object.entries(required).map(([name, value]) => [name, [counted(value)]])),
    schemas: new Map(),
    now: 0,
  };
  const { plan } = runStep(call);
  return { reads, fatal: plan.events[0]?.message };
}

const OURS = { annotations: { [ANNOTATION.component]: 'c0' } };

test.each<[string, (count: number) => Parameters<typeof run>]>([
  [
    'manifests of one name, in other namespaces than the installed ones',
    (count) => {
      const installed = (index: number) => {
        const held = manifest('Secret', 'same', `old${index}`);
        return {
          ...OBJECT,
          metadata: OURS,
          spec: { forProvider: { manifest: held } },
          status: { atProvider: { manifest: held } },
        };
      };
      const components = componentsOf(count, (index) => manifest('Secret', 'same', `new${index}`));
      return [{ components }, { observed: mapOf(count, installed) }];
    },
  ],
  [
    'charts, beside Releases that match none',
    (count) => [
      { components: times(count, (index) => chart(`chart${index}`)) },
      { observed: mapOf(count, () => ({ ...RELEASE, metadata: OURS })) },
    ],
  ],
])('twice as many %s take twice the reads', (_, build) => {
  const [some, twice] = [run(...build(100)), run(...build(200))];
  expect(twice.fatal).toBeUndefined();
  expect(twice.reads / some.reads).toBeLessThan(2.1);
});

test('the keys of a ConfigMap are listed once, however many components name it', () => {
  let listings = 0;
  const data = new Proxy(
    mapOf(10, () => '['),
    { ownKeys: (map) => (listings++, Reflect.ownKeys(map)) },
  );
  const components = times(20, (index) => ({
    name: `c${index}`,
    manifestsFrom: { configMapRef: { name: 'a' } },
  }));
  run({ components }, { required: { 'configmap/default/a': configMap('a', data) } });
  expect(listings).toBe(1);
});

test('a chart that is switched off copies nothing', () => {
  let listings = 0;
  const big = new Proxy(mapOf(10), { ownKeys: (map) => (listings++, Reflect.ownKeys(map)) });
  const valuesFrom = ['big', 'big.a'].map((toFieldPath) => ({ fromFieldPath: 'spec.big', toFieldPath }));
  expect(
    run({ components: [chart('c', { valuesFrom, enabled: false })] }, { spec: { big } }).fatal,
  ).toBeUndefined();
  expect(listings).toBe(0);
});

test('withFields sets fields in turn, and changes neither its object nor a value that it has set', () => {
  const [object, shared] = [{ a: { kept: 1 }, text: 'x' }, { b: 1 }];
  const fields = [
    [['one'], shared],
    [['two'], shared],
    [['one', 'c'], 2],
    [['a', 'd'], 3],
    [['text', 'e'], 4],
  ] as const;
  expect(withFields(object, fields)).toEqual({
    a: { kept: 1, d: 3 },
    text: { e: 4 },
    one: { b: 1, c: 2 },
    two: { b: 1 },
  });
  expect([object, shared]).toEqual([{ a: { kept: 1 }, text: 'x' }, { b: 1 }]);
});

test.each<[string, (names: any) => Parameters<typeof run>]>([
  ['patches', (names) => [{}, { spec: { patches: names } }]],
  ['components', (names) => [{}, { spec: { components: names } }]],
  ['dependsOn', (names) => [{ components: [chart('c', { dependsOn: Object.keys(names) })] }]],
])('the nearest name is looked for only while a message can list all the wrong %s', (_, build) => {
  const wrong = (count: number) => run(...build(mapOf(count, () => ({}), 'gateway-clas-'))).fatal;
  expect(wrong(50)).toContain('did you mean "gateway-class"?');
  expect(wrong(51)).toMatch(/; remove it\n[^?]*and 1 more$/);
});
