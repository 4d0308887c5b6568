import { LIMITS } from '../../../src/util/limits.ts';
import { runCapped } from '../util/capped.ts';

const run = (text: string, maxBytes?: number) =>
  runCapped(new URL('child.ts', import.meta.url), { text, maxBytes });
const refused = (message: string) => ({ refused: expect.stringContaining(message) });
const READ = { manifests: 1 };

describe('manifestBytes', () => {
  const TOO_LARGE = refused(`limit of ${LIMITS.manifestBytes} bytes (manifestBytes)`);
  // `é` is two bytes, so a count of characters would let both through.
  const ofBytes = (bytes: number) => `a: é${'x'.repeat(bytes - 5)}`;

  test('at the limit', () => {
    expect(run(ofBytes(LIMITS.manifestBytes))).toEqual(READ);
  });

  test('one byte over', () => {
    expect(run(ofBytes(LIMITS.manifestBytes + 1))).toEqual(TOO_LARGE);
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
  const TOO_MANY = refused(`limit of ${LIMITS.yamlAliases} times (yamlAliases)`);
  const aliases = (count: number) => `a: &a 1\nb:\n${'- *a\n'.repeat(count)}`;

  test('at the limit', () => {
    expect(run(aliases(LIMITS.yamlAliases))).toEqual(READ);
  });

  test('one alias over', () => {
    expect(run(aliases(LIMITS.yamlAliases + 1))).toEqual(TOO_MANY);
  });

  test('aliases of aliases count for what they expand to', () => {
    const levels = Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`);
    expect(run(['a0: &a0 x', ...levels].join('\n'))).toEqual(TOO_MANY);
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
      refused(`limit of ${LIMITS.manifestDepth} (manifestDepth)`),
    );
  });
});

test('brackets that only open do not overflow the stack', () => {
  expect(run(`a: ${'['.repeat(500_000)}`)).toEqual(refused('(manifestDepth)'));
});

describe('tokens', () => {
  const TOO_MANY = refused(`limit of ${LIMITS.yamlTokens} YAML tokens`);
  // The lexer gives 3 for each `1,` and 8 for the rest. Line ends make up the count.
  const ofTokens = (count: number) =>
    `a: [${'1,'.repeat(Math.floor((count - 8) / 3))}]\n${'\n'.repeat((count - 8) % 3)}`;

  test('at the limit', () => {
    expect(run(ofTokens(LIMITS.yamlTokens))).toEqual(READ);
  });

  test('one token over', () => {
    expect(run(ofTokens(LIMITS.yamlTokens + 1))).toEqual(TOO_MANY);
  });

  test('a caller that allows more bytes allows more', () => {
    expect(run(ofTokens(LIMITS.yamlTokens + 1), 2 * LIMITS.manifestBytes)).toEqual(READ);
  });

  test('the lines of a scalar count', () => {
    expect(run(`a: |\n${' x\n'.repeat(LIMITS.yamlTokens)}`)).toEqual(TOO_MANY);
  });

  test('the fields that merges copy count', () => {
    const keys = Array.from({ length: 5000 }, (_, i) => `k${i}`);
    expect(run(`${'{<<: '.repeat(100)}{${keys}}${'}'.repeat(100)}`)).toEqual(TOO_MANY);
  });
});
