import { parse, stringify } from 'yaml';
import { numberDocuments } from '../../../src/yaml/documents.ts';
import { readYaml } from '../../../src/yaml/parse.ts';
import { TokenCounter } from '../../../src/yaml/tokens.ts';

const itemsOf = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    kind: 'A',
    text: `line\n- item ${index}\n`,
    items: Array.from({ length: index % 30 }, (_, inner) => inner),
  }));
const listOf = (count: number, indentSeq = false) =>
  stringify({ apiVersion: 'v1', items: itemsOf(count), kind: 'List' }, { indentSeq });
const valuesIn = (text: string, counter = new TokenCounter(Infinity)) =>
  readYaml(text, counter).map(({ value }) => value);

test.each([17, 18, 19, 34, 100])('a List of %d items reads as it does whole', (count) => {
  const texts = [listOf(count), listOf(count, true), listOf(count).replace(/^- /gm, '# next\n\n- ')];
  expect(valuesIn(`# three\n${texts.join('---\n')}`)).toEqual(texts.map((text) => parse(text)));
});

test('an alias finds its anchor many items later', () => {
  const text = listOf(60)
    .replace('kind: A', 'kind: &kind B')
    .replace('kind: List', '- kind: *kind\nkind: List');
  expect(valuesIn(text)).toEqual([parse(text)]);
});

test('a mistake in an early item is named by its line', () => {
  const text = listOf(60).replace('- kind: A\n', '- kind: A\n  kind: B\n');
  expect(numberDocuments(text)).toEqual({ ok: false, error: expect.stringMatching(/^line 4, column 3: /) });
});

test('a limit on each part lets a long List through, and a limit on the text does not', () => {
  expect(valuesIn(listOf(200), new TokenCounter(5000, 'part'))).toHaveLength(1);
  expect(() => valuesIn(listOf(200), new TokenCounter(5000))).toThrow('more than the limit');
});
