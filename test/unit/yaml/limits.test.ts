import { LIMITS } from '../../../src/util/limits.ts';
import { weighDocuments } from '../../../src/yaml/documents.ts';
import { runCapped } from '../util/capped.ts';

const run = (text: string) => runCapped(new URL('child.ts', import.meta.url), { text });
const problem = (message: string) => ({ problem: expect.stringContaining(message) });
const READ = { manifests: 1 };

describe('manifestBytes', () => {
  const TOO_LARGE = problem(`limit of ${LIMITS.manifestBytes} bytes (manifestBytes)`);
  // `é` is two bytes, so a count of characters would let both through.
  const ofBytes = (bytes: number) => `a: é${'x'.repeat(bytes - 5)}`;

  test('at the limit', () => {
    expect(run(ofBytes(LIMITS.manifestBytes))).toEqual(READ);
  });

  test('one byte over', () => {
    expect(run(ofBytes(LIMITS.manifestBytes + 1))).toEqual(TOO_LARGE);
  });

  test('the message says that a ConfigMap would not help, and what would', () => {
    expect(weighDocuments(ofBytes(LIMITS.manifestBytes + 1)).manifests).toMatchObject({
      error: expect.stringMatching(/a ConfigMap holds no more; .*Helm chart, or split/),
    });
  });

  test('a few aliases of a large value', () => {
    expect(run(`a: &a ${'x'.repeat(LIMITS.manifestBytes / 2)}\nb: [*a, *a, *a]`)).toEqual(TOO_LARGE);
  });

  test('Lists inside Lists, nearly to the limit', () => {
    const text = `${'{"kind":"List","items":['.repeat(59)}${'{},'.repeat(340_000)}{}${']}'.repeat(59)}`;
    expect(run(text)).toEqual({ manifests: 340_001 });
  });
});

describe('yamlAliases', () => {
  const TOO_MANY = problem(`limit of ${LIMITS.yamlAliases} times (yamlAliases)`);
  const aliases = (count: number) => `a: &a 1\nb:\n${'- *a\n'.repeat(count)}`;

  test('at the limit', () => {
    expect(run(aliases(LIMITS.yamlAliases))).toEqual(READ);
  });

  test('one alias over', () => {
    expect(run(aliases(LIMITS.yamlAliases + 1))).toEqual(TOO_MANY);
  });

  test.each<[string, string, (alias: string) => string]>([
    ['a string', 'x', (alias) => `[${alias}, ${alias}]`],
    ['an empty list', '[]', (alias) => `[${alias}, ${alias}]`],
    ['a merged map', '{}', (alias) => `{<<: [${alias}, ${alias}]}`],
  ])('aliases of aliases of %s count for what they expand to', (_, first, doubled) => {
    const levels = Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} ${doubled(`*a${i}`)}`);
    expect(run([`a0: &a0 ${first}`, ...levels].join('\n'))).toEqual(TOO_MANY);
  });
});

describe.each<[string, (depth: number) => string]>([
  ['YAML', (depth) => Array.from({ length: depth }, (_, i) => `${' '.repeat(i)}a:`).join('\n')],
  ['JSON', (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`],
  ['an alias', (depth) => `a: &a [[]]\nb: ${'['.repeat(depth - 3)}*a${']'.repeat(depth - 3)}`],
])('manifestDepth, in %s', (_, nested) => {
  test('at the limit', () => {
    expect(run(nested(LIMITS.manifestDepth))).toEqual(READ);
  });

  test('one level over', () => {
    expect(run(nested(LIMITS.manifestDepth + 1))).toEqual(
      problem(`limit of ${LIMITS.manifestDepth} (manifestDepth)`),
    );
  });
});

test('brackets that only open do not overflow the stack', () => {
  expect(run(`a: ${'['.repeat(500_000)}`)).toEqual(problem('(manifestDepth)'));
});

test.each([
  ['escape', `a: "${'\\q'.repeat(520_000)}"`, 'line 1, column 5: this escape is not valid'],
  ['comma', `a: [${','.repeat(149_000)}]`, 'line 1, column 6: this is not valid YAML'],
])('a text in which every %s is wrong gives the first', (_, text, message) => {
  expect(run(text)).toEqual(problem(message));
});

describe('what a text expands to', () => {
  const aliased = (edit: number) => `# ${edit}\na: &a [${'1,'.repeat(3300)}]\nb: [${'*a,'.repeat(100)}]`;

  test('is reported with its aliases written out', () => {
    const { values, encodedBytes } = weighDocuments(aliased(0));
    // The list of manifests, the manifest and `b`, and 101 lists of 3,300 numbers.
    expect(values).toBe(3 + 101 * 3301);
    // In a protobuf list, a number takes 11 bytes.
    expect(encodedBytes / (101 * 3300 * 11)).toBeCloseTo(1, 2);
  });

  test('is what the cache counts, so edits of a short text do not fill memory', () => {
    const first = weighDocuments(aliased(0));
    expect(weighDocuments(aliased(0))).toBe(first);
    for (let edit = 1; edit * first.encodedBytes <= LIMITS.manifestCacheBytes; edit++)
      weighDocuments(aliased(edit));
    expect(weighDocuments(aliased(0)) === first).toBe(false);
  });

  test("does not grow by a copy of a typed list's long type for each item", () => {
    const text = `{"kind":"XList","apiVersion":"${'x'.repeat(50_000)}","items":[${'{},'.repeat(1000)}{}]}`;
    expect(weighDocuments(text).encodedBytes).toBeLessThan(text.length);
  });
});

describe('tokens', () => {
  const TOO_MANY = problem(`limit of ${LIMITS.yamlTokens} YAML tokens`);
  // The lexer gives 3 for each `1,` and 8 for the rest. Line ends make up the count.
  const ofTokens = (count: number) =>
    `a: [${'1,'.repeat(Math.floor((count - 8) / 3))}]\n${'\n'.repeat((count - 8) % 3)}`;

  test('at the limit', () => {
    expect(run(ofTokens(LIMITS.yamlTokens))).toEqual(READ);
  });

  test('one token over', () => {
    expect(run(ofTokens(LIMITS.yamlTokens + 1))).toEqual(TOO_MANY);
  });

  test('the lines of a scalar count', () => {
    expect(run(`a: |\n${' x\n'.repeat(LIMITS.yamlTokens)}`)).toEqual(TOO_MANY);
  });

  test('the fields that merges copy count', () => {
    const keys = Array.from({ length: 5000 }, (_, i) => `k${i}`);
    expect(run(`${'{<<: '.repeat(100)}{${keys}}${'}'.repeat(100)}`)).toEqual(TOO_MANY);
  });
});
