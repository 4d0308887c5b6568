import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { gateway as gatewayKind } from '../../../src/gateway/kinds/gateway.ts';
import { gateQuery } from '../../../src/gateway/readiness/criteria.ts';
import { gateways, platform } from '../../../testkit/model/index.ts';
import { projectFile } from '../../../testkit/plane/system/tools.ts';
import { MAIN } from '../../../testkit/support/server.ts';
import { MANIFESTS, PIPELINES } from '../steps/sources.ts';
import { ADDRESS, settled, STATUS } from '../steps/support.ts';

const fixture = (name: string) => projectFile(`test/fixtures/gateways/${name}.yaml`);
const gateway = (name: string) => parse(readFileSync(fixture(name), 'utf8'));
const SERVING = readFileSync(fixture('serving'), 'utf8');

function explain(args: string[], input: string | Buffer = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, 'explain', ...args], {
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

function verdicts(input: string | Buffer, ...flags: string[]) {
  const { status, stdout } = explain(['-', '--output=json', ...flags], input);
  return { status, ...JSON.parse(stdout) };
}

function objectOf(live: any, spec: object = {}, conditions: object[] = [{ type: 'Ready', status: 'True' }]) {
  return {
    apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
    kind: 'Object',
    metadata: { name: 'east-gateway', namespace: 'default' },
    spec: { forProvider: { manifest: { ...live, status: undefined } }, ...spec },
    status: { conditions, atProvider: { manifest: live } },
  };
}
const list = (...items: object[]) =>
  stringify({ apiVersion: 'v1', kind: 'List', items }, { aliasDuplicateObjects: false });

test('prints the reason, the address, the URL and each clause', () => {
  const query = 'has(object.status) && object.status.listeners[0].attachedRoutes > 1';
  expect(explain([fixture('serving'), '--query', query])).toEqual({
    status: 1,
    stderr: '',
    stdout: `Gateway serving-system/inference-gateway is not ready
  Reason:  QueryNotSatisfied
  Message: In the readiness query, \`object.status.listeners[0].attachedRoutes > 1\` is false.
  Address: 203.0.113.10
  URL:     http://203.0.113.10
  Clauses:
    true   HasAddress
    true   NotRefused
    true   has(object.status)
    false  object.status.listeners[0].attachedRoutes > 1
`,
  });
});

test('a clause with no verdict is neither false nor an error', () => {
  const query = 'int(timestamp(0)) == 0';
  expect(explain([fixture('serving'), '--query', query]).stdout).toContain(
    `none   ${query} (only the provider`,
  );
  expect(verdicts(SERVING, '--query', query).gateways[0].clauses.at(-1)).toMatchObject({ noVerdict: true });
});

test.each([
  ['pending', 'Address', 1, 'WaitingForController', null],
  ['unassigned', 'Address', 1, 'AddressNotAssigned', null],
  ['no-proxies', 'Address', 0, 'Available', '203.0.113.10'],
  ['no-proxies', 'Programmed', 1, 'NotProgrammed', '203.0.113.10'],
  ['serving', 'Programmed', 0, 'Available', '203.0.113.10'],
])('%s, when %s is required, exits %i with %s', (name, require, status, reason, address) => {
  expect(verdicts(readFileSync(fixture(name)), `--require=${require}`)).toMatchObject({
    status,
    ready: status === 0,
    gateways: [{ reason, address }],
  });
});

test.each([
  ['serving', 'http://203.0.113.10', 'passes its gate.'],
  ['one-listener-lacks-certificate', 'http://203.0.113.10', 'Secret pair/models-tls does not exist'],
  ['no-proxies', 'http://203.0.113.10', 'Envoy replicas unavailable'],
  ['only-listener-lacks-certificate', null, 'Secret lone/models-tls does not exist'],
  ['listener-conflict', null, 'must use a compatible protocol'],
  ['address-not-usable', null, 'addresses cannot be used'],
  ['unassigned', null, 'No addresses have been assigned'],
  ['pending', null, 'No controller has answered'],
])('%s has the URL %s, and says "%s"', (name, url, words) => {
  expect(verdicts(readFileSync(fixture(name))).gateways).toMatchObject([
    { url, message: expect.stringContaining(words) },
  ]);
});

test.each(Object.keys(PIPELINES))('reads what is composed for the source: %s', async (source) => {
  const { world, resources } = await settled(platform(), (world) => {
    world.pipelines.Platform = PIPELINES[source](world, { status: STATUS });
    world.providers.gateway = gateways.unassigned;
  });
  const waiting = Object.values(resources()).map((each) => structuredClone(each));
  world.providers.gateway = gateways.serving(ADDRESS);
  await world.settle();
  expect([waiting, Object.values(resources())].map((items) => verdicts(list(...items)))).toMatchObject([
    { status: 1, gateways: [{ reason: 'AddressNotAssigned', address: null }] },
    { status: 0, gateways: [{ reason: 'Available', url: `http://${ADDRESS}` }] },
  ]);
});

test('a Service that is no LoadBalancer is explained only if it is alone', () => {
  const internal = { ...MANIFESTS.Service, spec: { type: 'ClusterIP' } };
  expect(verdicts(list(internal)).gateways).toMatchObject([
    { message: expect.stringContaining('of type ClusterIP') },
  ]);
  expect(verdicts(list(internal, gateway('serving')))).toMatchObject({
    status: 0,
    gateways: [{ kind: 'Gateway' }],
  });
});

describe('Objects', () => {
  test('one is judged by the gate that it carries, unless flags say otherwise', () => {
    const celQuery = gateQuery(gatewayKind, {
      require: 'Programmed',
      queries: ['object.metadata.name == "other"'],
    });
    const readiness = { policy: 'DeriveFromCelQuery', celQuery };
    const input = JSON.stringify(objectOf(gateway('no-proxies'), { readiness }));
    const reason = (...flags: string[]) => verdicts(input, ...flags).gateways[0].reason;
    expect(reason()).toBe('NotProgrammed');
    expect(reason('--require=Address')).toBe('QueryNotSatisfied');
    expect(reason('--require=Address', '--query=true')).toBe('Available');
  });

  test("the provider's error comes before a stale address", () => {
    const conditions = [{ type: 'Synced', status: 'False', message: 'connection refused' }];
    expect(verdicts(list(objectOf(gateway('serving'), {}, conditions))).gateways).toMatchObject([
      { reason: 'SyncFailed', message: expect.stringContaining('connection refused') },
    ]);
  });

  test('an observer counts together with its gated Object', () => {
    const gated = objectOf(gateway('unassigned'), {}, []);
    const observer = objectOf(gateway('serving'), { managementPolicies: ['Observe'] });
    expect(verdicts(list(observer, gated)).gateways).toMatchObject([
      { reason: 'WaitingForProvider', address: '203.0.113.10' },
    ]);
  });
});

test('a List is ready only if all its Gateways are, and other resources are skipped', () => {
  const other = objectOf({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'a' } });
  expect(verdicts(list(gateway('serving'), other, gateway('pending')))).toMatchObject({
    status: 1,
    gateways: [{ ready: true }, { ready: false }],
  });
});

test('reads several documents as PowerShell saves them: UTF-16, a BOM and CRLF', () => {
  const saved = Buffer.from(`\uFEFF${SERVING}---\n${SERVING}`.replaceAll('\n', '\r\n'), 'utf16le');
  const ready = { url: 'http://203.0.113.10' };
  expect(verdicts(saved)).toMatchObject({ status: 0, gateways: [ready, ready] });
});

test.each([
  ['no file', [], '', 'give one FILE'],
  ['a missing file', [fixture('missing')], '', 'cannot read'],
  ['an unknown format', ['-', '-o', 'xml'], SERVING, '--output takes text or json'],
  ['a bad query', ['-', '--query', 'object.status &&'], SERVING, '--query: '],
  ['an empty file', ['-'], '', 'standard input holds no resources'],
  ['another kind', ['-'], 'apiVersion: v1\nkind: "List "', 'holds only kind "List " of "v1"'],
  [
    "kubectl's table",
    ['-'],
    'NAME   CLASS\ninference-gateway   envoy\n',
    'this is a table, not a manifest; use -o yaml',
  ],
  [
    'UTF-16 with no BOM',
    ['-'],
    Buffer.from(SERVING, 'utf16le'),
    'standard input: the file is not text in UTF-8',
  ],
  [
    'a code fence',
    ['-'],
    `\`\`\`yaml\n${SERVING}\`\`\`\n`,
    'line 1, column 1: this is a Markdown code fence',
  ],
  ['a comment in JSON', ['-'], '// saved\n{\n"kind": "List"\n}', 'no // or /* comments'],
  [
    'a non-breaking space',
    ['-'],
    SERVING.replace('kind: ', 'kind:\u00A0'),
    'line 2, column 1: this line has a non-breaking',
  ],
  [
    'a tab after a block',
    ['-'],
    SERVING.replace('  creationTimestamp', '\tcreationTimestamp'),
    'line 7, column 1: a tab indents',
  ],
])('%s exits 2, and says why', (_, args, input, message) => {
  expect(explain(args, input)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
