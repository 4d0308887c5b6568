import { parseDocuments } from '../../../src/yaml/documents.ts';
import { DIALECT, manifestWith } from './dialect.ts';

const read = (...value: unknown[]) => ({ ok: true, value });
const [A, B] = [{ kind: 'A' }, { kind: 'B' }];

describe('several manifests', () => {
  test.each([
    ['documents, some empty', '---\nkind: A\n---\n# nothing\n---\nkind: B\n...\n'],
    ['files joined with their BOMs', '\uFEFFkind: A\n\uFEFF---\nkind: B\n'],
    ['a List', 'kind: List\nitems:\n- kind: A\n- kind: B\n'],
    ['a List in a List', 'kind: List\nitems:\n- kind: A\n- {kind: List, items: [{kind: B}]}\n'],
    ['a JSON List, indented with tabs', JSON.stringify({ kind: 'List', items: [A, B] }, null, '\t')],
    ['a JSON array', JSON.stringify([A, B])],
    ['a stream of JSON', '{"kind":"A"}\n{"kind":"B"}\n'],
  ])('%s', (_, text) => {
    expect(parseDocuments(text)).toEqual(read(A, B));
  });

  test('the items of a typed list get its type', () => {
    expect(parseDocuments('apiVersion: v1\nkind: SecretList\nitems: [{data: {}}]')).toEqual(
      read({ apiVersion: 'v1', kind: 'Secret', data: {} }),
    );
  });

  test('a kind that only ends in List is a manifest', () => {
    expect(parseDocuments('kind: AllowList')).toEqual(read({ kind: 'AllowList' }));
  });
});

test.each(DIALECT)('%s is read as kubectl reads it, whichever version the text names', (text, value) => {
  for (const directive of ['', '%YAML 1.1\n---\n', '%YAML 1.2\n---\n']) {
    const parsed: any = parseDocuments(directive + manifestWith(text));
    expect(parsed.value[0].spec).toEqual(value);
  }
});

test('errors keep their stack traces after a text with a problem', () => {
  const { stackTraceLimit } = Error;
  expect(parseDocuments('a: [,,]').ok).toBe(false);
  expect(Error.stackTraceLimit).toBe(stackTraceLimit);
});

test('a caller cannot change what the next one gets', () => {
  const { value }: any = parseDocuments('spec: {ports: [80]}');
  expect(() => value[0].spec.ports.push(443)).toThrow('not extensible');
});

test.each([
  ['a:\n\tb: hunter2', 'line 2, column 1: a tab indents'],
  ['a: 1\r\nb: hunter2: x', 'line 2, column 4: a map cannot start here'],
  ['a: "hunter2', 'line 1, column 12: something is missing'],
  ['a: "\\qhunter2"', 'line 1, column 5: this escape is not valid'],
  ['a: b: c\nd: "\\qhunter2"', 'line 1, column 4: a map cannot start here'],
  ['] hunter2', 'line 1, column 1: this is not valid YAML'],
  ['hunter2: 1\nhunter2: 2', 'line 2, column 1: this key is already in the map'],
  ['{"hunter2": 1,\n "hunter2": 2}', 'line 2, column 2: this key is already in the map'],
  ['a: *hunter2', 'line 1, column 4: this alias has no anchor'],
  ['a: &hunter2 [*hunter2]', 'line 1, column 14: this alias is inside its own anchor'],
  ['a: !!int hunter2', 'line 1, column 10: this value does not fit its tag'],
  ['a: {{ hunter2 }}', 'line 1, column 5: a key must be a string'],
  ['a: {<<: hunter2}', 'line 1, column 5: << merges a map'],
  ['hunter2: {1: a, "1": b}', 'line 1, column 17: this key is already in the map'],
  ['a: &hunter2 1\n---\nb: *hunter2', 'line 3, column 4: this alias has no anchor'],
  ['a: !hunter2!x 1', 'line 1, column 4: this is not valid YAML'],
  ['hunter2: .inf', 'line 1, column 10: JSON has no infinity'],
  ['hunter2: 9007199254740993', 'line 1, column 10: this integer is too large'],
  ['a: 1\n---\nhunter2', 'line 3, column 1: a manifest must be a map'],
])('the error for %j gives the place, and none of the text', (text, message) => {
  const parsed = parseDocuments(text);
  expect(parsed).toEqual({ ok: false, error: expect.stringContaining(message) });
  expect(JSON.stringify(parsed)).not.toContain('hunter2');
});
