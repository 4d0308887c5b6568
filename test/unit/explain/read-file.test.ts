import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAX_FILE_MIB, readManifests } from '../../../src/cli/read-file.ts';
import { LIMITS } from '../../../src/util/limits.ts';

const directory = mkdtempSync(join(tmpdir(), 'read-file-'));
const file = join(directory, 'saved.yaml');
afterAll(() => rmSync(directory, { recursive: true }));

function read(content: string | Buffer) {
  writeFileSync(file, content);
  return readManifests(file);
}
const problem = (message: string) => ({ ok: false, error: expect.stringContaining(`${file}${message}`) });

const TEXT = 'kind: A\nnote: |\n  café\n  – x\n';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const utf32 = (text: string) => Buffer.concat(Array.from(text, (character) => utf16(`${character}\0`)));

test.each([
  ['UTF-8', TEXT],
  ['UTF-8 with a BOM', `\uFEFF${TEXT}`],
  ['CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['UTF-16LE with a BOM and CRLF', utf16(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`)],
  ['UTF-16BE with a BOM', utf16(`\uFEFF${TEXT}`).swap16()],
  ['a comment in Windows-1252', Buffer.concat([Buffer.from('# café\n', 'latin1'), Buffer.from(TEXT)])],
])('reads %s', async (_, content) => {
  const manifest = { kind: 'A', note: 'café\n– x\n' };
  expect(await read(content)).toEqual({ ok: true, value: [{ file, document: 1, manifest }] });
});

test('reads a replacement character that is really in the file', async () => {
  expect(await read('kind: A\nnote: \uFFFD')).toMatchObject({ value: [{ manifest: { note: '\uFFFD' } }] });
});

test.each([
  ['UTF-16LE with no BOM', utf16(TEXT)],
  ['UTF-16BE with no BOM', utf16(TEXT).swap16()],
  ['UTF-16 that is cut short', utf16(`\uFEFF${TEXT}`).subarray(0, -1)],
  ['UTF-32', utf32(`\uFEFF${TEXT}`)],
  ['a value in Windows-1252', Buffer.from('kind: A\nnote: café', 'latin1')],
  ['gzip', Buffer.from('1f8b080000000000', 'hex')],
])('says to save %s as UTF-8', async (_, content) => {
  expect(await read(content)).toEqual(
    problem(': the file is not text in UTF-8, or in UTF-16 with a BOM; save it as UTF-8'),
  );
});

test.each([
  ['YAML', '---\nkind: A\n---\n# empty\n---\nkind: List\nitems: [{kind: B}, {kind: C}]\n'],
  ['JSON', '{"kind":"A"}\n[]\n{"kind":"List","items":[{"kind":"B"},{"kind":"C"}]}'],
])('each manifest in %s keeps the number of its document', async (_, text) => {
  const { value }: any = await read(text);
  expect(value.map(({ document, manifest }: any) => `${document}${manifest.kind}`)).toEqual([
    '1A',
    '3B',
    '3C',
  ]);
});

const DESCRIBED =
  'Name:         gw\nNamespace:    default\nAPI Version:  gateway.networking.k8s.io/v1\nKind:         Gateway\n';

test.each([
  ['the output of kubectl describe', DESCRIBED],
  [
    'the output of kubectl describe',
    `${DESCRIBED}Labels:       a=b\n              c=d\nStatus:\n  Message:  no: really\n`,
  ],
  ['the output of kubectl describe', `$ kubectl describe gateway gw\n${DESCRIBED}`],
  ['a table', 'NAME   CLASS   ADDRESS   PROGRAMMED   AGE\ngw     envoy             False        5m\n'],
  ['a table', 'NAMESPACE   NAME   CLASS\r\ndefault     gw     envoy\r\n'],
])('says to use -o yaml for %s', async (what, text) => {
  expect(await read(text)).toEqual(problem(`: this is ${what}, not a manifest; use -o yaml`));
});

test('a file may have more YAML tokens than one text of an Input', async () => {
  expect(await read(`kind: A${'\n'.repeat(LIMITS.yamlTokens + 1)}`)).toMatchObject({ ok: true });
});

test('a problem names the file', async () => {
  expect(await read('a:\n\tb: 1')).toEqual(problem(': line 2, column 1: a tab indents'));
  truncateSync(file, MAX_FILE_MIB * 2 ** 20 + 1);
  expect(await readManifests(file)).toEqual(problem(' is larger than the limit'));
  expect(await readManifests(`${file}.missing`)).toEqual(problem('.missing: '));
});
