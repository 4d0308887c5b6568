import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { inferenceCluster, manifest, servingPool } from '../../../testkit/model/index.ts';
import { projectFile } from '../../../testkit/plane/system/tools.ts';
import { liveIn } from '../../../testkit/search/plan.ts';
import { MAIN } from '../../../testkit/support/server.ts';
import { installed } from './support.ts';

const cwd = mkdtempSync(join(tmpdir(), 'plan-'));
afterAll(() => rmSync(cwd, { recursive: true }));

function plan(args: string[], input: string | Buffer = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, 'plan', ...args], {
    cwd,
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

const yaml = (value: object) => stringify(value, { aliasDuplicateObjects: false });
const list = (items: object[]) => ({ apiVersion: 'v1', kind: 'List', items });
const east = inferenceCluster('gpu-east');
const DOCS = readFileSync(projectFile('docs/plan.md'), 'utf8');

beforeAll(async () => writeFileSync(join(cwd, 'live.yaml'), yaml(list(liveIn(await installed([east]))))));

test('exits 0 if nothing would be deleted', () => {
  expect(plan(['-', 'live.yaml'], yaml(east))).toEqual({
    status: 0,
    stdout: 'No change: InferenceCluster gpu-east.\n0 to add, 0 to change, 0 to delete, 0 to leave behind.\n',
    stderr: '',
  });
});

test('exits 1 if something would, and prints what the docs show', () => {
  const spec = {
    versions: { envoyGateway: 'v1.10.1' },
    components: { 'gateway-proxy': { enabled: false } },
  };
  const { status, stdout } = plan(['-', 'live.yaml'], yaml(inferenceCluster('gpu-east', spec)));
  expect(DOCS).toContain(`live.yaml\n${stdout}\`\`\``);
  expect(status).toBe(1);
});

test('exits 3 if clients would lose a URL', () => {
  const gateway = { listeners: [{ name: 'http', protocol: 'HTTP', port: 8080 }] };
  const { status, stdout } = plan(['-', 'live.yaml'], yaml(inferenceCluster('gpu-east', { gateway })));
  expect(stdout).toContain('  outage   http://203.0.113.10 becomes http://203.0.113.10:8080\n');
  expect(status).toBe(3);
});

test('takes a folder, with those below it, and passes over hidden files and other types', () => {
  const files = { 'git/clusters/east.yml': yaml(east), 'git/README.md': '[', 'git/.github/ci.yaml': '[' };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  expect(plan(['--prune', 'git', 'live.yaml'])).toEqual(plan(['-', 'live.yaml'], yaml(east)));
});

test('--output json', () => {
  const { status, stdout } = plan(['live.yaml', '--delete', 'InferenceCluster/gpu-east', '--output', 'json']);
  const { totals, xrs } = JSON.parse(stdout);
  expect([status, totals.leave]).toEqual([1, 1]);
  expect(xrs[0].changes).toContainEqual({
    action: 'delete',
    group: 'gateway.networking.k8s.io',
    kind: 'Gateway',
    namespace: 'serving-system',
    name: 'inference-gateway',
    cluster: 'gpu-east',
    key: 'gateway',
  });
});

test.each([
  [[], '', 'give at least one FILE'],
  [['--nope', '-'], '', "Unknown option '--nope'"],
  [['-o', 'yaml', '-'], '', '--output takes text or json'],
  [['missing.yaml'], '', 'cannot read missing.yaml'],
  [['-'], 'a: 1\n---\nkind: [', 'standard input: line 3'],
  [
    ['-'],
    `---\n---\n${yaml(inferenceCluster('a', { patches: { x: {} } }))}`,
    'standard input, document 2 (InferenceCluster a): spec.patches.x',
  ],
])('exits 2 for %j', (args, input, message) => {
  expect(plan(args, input)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('reads files as people save them', () => {
  const documents = [east, servingPool('vllm')];
  const clean = plan(['-'], documents.map(yaml).join('---\n'));
  expect(clean.stdout).toContain('InferencePool ml/vllm on gpu-east');
  const untidy = `\uFEFF---\n# nothing\n---\n${documents.map(yaml).join('---\n---\n')}---\n`.replaceAll(
    '\n',
    '\r\n',
  );
  for (const saved of [untidy, Buffer.from(untidy, 'utf16le'), JSON.stringify(list(documents))])
    expect(plan(['-'], saved)).toEqual(clean);
});

test("a file's text puts no control character on the terminal", () => {
  const evil = 'a\u001b[2J\u009b1m\u202e\nb';
  const secret = { ...manifest('Secret', 'key', 'edge'), stringData: { [evil]: 'x' } };
  const documents = [
    inferenceCluster('a', { extraComponents: [{ name: 'key', manifests: [secret] }] }),
    manifest(evil, evil),
  ];
  const outputs = [
    plan(['-'], JSON.stringify(list(documents))).stdout,
    plan(['-', '-o', 'json'], JSON.stringify(list(documents))).stdout,
    plan(['-'], JSON.stringify(inferenceCluster('a', { [evil]: 1 }))).stderr,
  ];
  for (const output of outputs) {
    expect(output).toContain('[2J');
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]|\nb/u);
  }
});

test('the docs give the same kubectl command as --help', () => {
  const command = /^ *(kubectl get [^]*?)\n\n/m.exec(plan(['--help']).stdout)![1];
  const words = (text: string) => text.replace(/\s+/g, ' ');
  expect(words(DOCS)).toContain(words(command));
});

test.each<[string, (live: string) => string, string]>([
  ['is empty', () => '', 'standard input: it is empty; '],
  ['has only comments', () => '# live\n---\n', 'standard input: it is empty; '],
  ['has the kind LIST', (live) => live.replace('kind: List', 'kind: LIST'), 'kind: must be List'],
  ['has no kind', (live) => live.replace('kind: List\n', ''), 'kind: must be List'],
  ['has quoted numbers', (live) => live.replace(/: (\d+)$/gm, ': "$1"'), 'generation: must be a number'],
  ['has quoted booleans', (live) => live.replace(/: true$/gm, ': "true"'), 'controller: must be a boolean'],
  ['has lost its quotes', (live) => live.replaceAll('"True"', 'True'), 'status: must be a string'],
])('refuses a live file that %s', (_, damage, message) => {
  writeFileSync(join(cwd, 'east.yaml'), yaml(east));
  const { status, stderr } = plan(['east.yaml', '-'], damage(readFileSync(join(cwd, 'live.yaml'), 'utf8')));
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("takes kubectl's empty List for a first install, and an empty file in a folder for nothing", () => {
  mkdirSync(join(cwd, 'sparse'));
  writeFileSync(join(cwd, 'sparse/east.yaml'), yaml(east));
  writeFileSync(join(cwd, 'sparse/later.yaml'), '');
  const { status, stdout } = plan(['sparse', '-'], yaml(list([])));
  expect([status, stdout]).toEqual([0, expect.stringContaining('the plan of a first install')]);
});
