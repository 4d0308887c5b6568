// Pools and routes with odd values. The fields are read from the schemas, so a new one is covered at once.
import type { OpenApi } from '../../../src/api/openapi.ts';
import type { KubeObject } from '../../../testkit/plane/index.ts';
import { Random } from '../../../testkit/search/random.ts';

type Path = readonly (string | number)[];

/** Sets one field of an XR, or removes it. */
export interface Edit {
  readonly path: Path;
  readonly value: unknown;
}

const letters = (count: number) => 'a'.repeat(count);

/** Every text field gets all of these, whatever it is for. */
const TEXTS = [
  ...['', ' ', 'a', 'A', '0', '-a', 'a-', 'a.b', '.a', 'a.', 'a..b', '..', 'a_b', 'a b', 'a\n', '*', '*.a'],
  ...['a/b', '/a', 'a/', 'a/b/c', 'A/b', 'a/B', 'core/v1', 'a%2fb', 'a#b', '"a\\', 'é', 'constructor'],
  ...[
    'Service',
    'service',
    '0s',
    '1h1m1s1ms',
    '1h1m1s1ms1s',
    '99999h',
    '100000h',
    '1.5s',
    '-1s',
    '1d',
    '1us',
  ],
  '99999ms'.repeat(4),
  ...['/', '//a', '/a/', '/a//b', '/.', '/..', '/a/../b', '/a/./b', '/.a', '/a..', '/a%2fb', '/a?b', '/a#b'],
  ...[127, 128].map((length) => `/${letters(length)}`),
  ...[63, 64, 253, 254].flatMap((length) => [
    letters(length),
    `${letters(length)}/a`,
    `a/${letters(length)}`,
  ]),
  `${letters(253)}/${letters(63)}`,
  // Kubernetes counts each of these as one character, and JavaScript as two.
  ...[253, 254].map((length) => '🦙'.repeat(length)),
];
const NUMBERS = [-1, 0, 1, 64, 65, 3600, 3601, 65_535, 65_536, 86_400, 86_401, 2 ** 31];
const SIZES = [0, 1, 8, 9, 15, 16, 17, 31, 32, 33, 64, 65];

/** The Gateway of the cluster that the routes are placed on, and another. */
const OWN = { name: 'inference-gateway', namespace: 'serving-system' };
const OTHER = { name: 'other' };

/** Gateway API has rules on naming one Gateway twice. */
const PARENT_LISTS = [OWN, OTHER].flatMap((gateway) => {
  const [first, second] = ['http', 'https'].map((sectionName) => ({ ...gateway, sectionName }));
  return [[gateway], [first], [gateway, gateway], [gateway, first], [first, first], [first, second]];
});
PARENT_LISTS.push([OTHER, { ...OTHER, namespace: 'default' } as typeof OTHER]);

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** A copy of a list's item that differs from the other copies. */
function numbered(item: any, index: number): unknown {
  if (typeof item === 'string') return `${item}${index}`;
  const [field] = Object.keys(item);
  return { ...item, [field]: typeof item[field] === 'number' ? index + 1 : `${item[field]}${index}` };
}

function valuesFor(schema: OpenApi, sample: any): unknown[] {
  if (schema.enum) return [...schema.enum, '', schema.enum[0].toLowerCase(), 'Other'];
  if (schema.type === 'string') return TEXTS;
  if (schema.type === 'integer') return NUMBERS;
  if (schema.type === 'boolean') return [true, false];
  if (schema.items)
    return [[sample[0], sample[0]], ...SIZES.map((size) => times(size, (at) => numbered(sample[0], at)))];
  if (!schema.additionalProperties) return [{}];
  return [
    ...TEXTS.flatMap((text) => [{ [text]: 'a' }, { a: text }]),
    ...SIZES.map((size) => Object.fromEntries(times(size, (at) => [`key${at}`, 'a']))),
  ];
}

function editsUnder(path: Path, schema: OpenApi, sample: any): Edit[] {
  if (sample === undefined) throw new Error(`Give ${path.join('.')} a good value in the sample.`);
  const children = schema.items ? [[0, schema.items] as const] : Object.entries(schema.properties ?? {});
  const own = typeof path.at(-1) === 'number' ? [] : [undefined];
  return [
    ...[...own, ...valuesFor(schema, sample)].map((value) => ({ path, value })),
    ...children.flatMap(([key, child]) => editsUnder([...path, key], child, sample[key])),
  ];
}

/** `sample` has a good value for every field of the schema. */
export function editsOf(sample: KubeObject, schema: OpenApi): Edit[] {
  const names = ['0', 'a.b', 'a--b', letters(63), letters(64), 'A', 'a_b', 'ai-eg-mcp-main-a'];
  return [
    ...editsUnder(['spec'], schema, sample.spec),
    ...names.map((value) => ({ path: ['metadata', 'name'], value })),
    ...(sample.spec.parentRefs ? PARENT_LISTS : []).map((value) => ({ path: ['spec', 'parentRefs'], value })),
  ];
}

/** Seeded sets of edits, for the rules that span fields. */
export function combinations(edits: readonly Edit[], count: number): Edit[][] {
  const random = new Random(count);
  return times(count, () => times(4, () => random.pick(edits)));
}

/** An edit under a field that an earlier one removed is passed over. */
export function edited(sample: KubeObject, edits: readonly Edit[]): KubeObject {
  const xr = structuredClone(sample);
  for (const { path, value } of edits) {
    const parent = path.slice(0, -1).reduce<any>((object, key) => object?.[key], xr);
    if (parent) parent[path.at(-1)!] = structuredClone(value);
  }
  return xr;
}
