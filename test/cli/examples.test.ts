import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { EXAMPLES, exampleFile, RENDERED_AT } from '../../testkit/examples/examples.ts';
import { startRenderer } from '../../testkit/examples/render.ts';
import { run } from '../../testkit/examples/tools.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';

/** What each README promises, so that UPDATE_GOLDEN=1 cannot quietly bless something else. */
const PROMISES: Record<string, { reasons: Record<string, string>; address?: string }> = {
  'inference-cluster': { reasons: { Schedulable: 'Available', Ready: 'Available' }, address: '203.0.113.10' },
  waiting: { reasons: { GatewayReady: 'AddressNotAssigned', Ready: 'Creating' } },
  ready: { reasons: { Ready: 'Available' }, address: '203.0.113.10' },
  'internal-load-balancer': { reasons: { Ready: 'Available' }, address: '10.20.0.10' },
  'custom-query': {
    reasons: { GatewayReady: 'QueryNotSatisfied', Ready: 'Creating' },
    address: '203.0.113.10',
  },
  'two-gates': {
    reasons: {
      PublicGatewayReady: 'Available',
      InternalGatewayReady: 'AddressNotAssigned',
      Ready: 'Creating',
    },
  },
  'gate-service': { reasons: { Ready: 'Available' }, address: '203.0.113.10' },
  'gate-ingress': { reasons: { Ready: 'Available' }, address: 'lb-1.elb.example.com' },
  'gate-direct': {
    reasons: {
      GatewayReady: 'Available',
      ServiceGatewayReady: 'Available',
      IngressGatewayReady: 'AddressNotAssigned',
      Ready: 'Creating',
    },
    address: '203.0.113.10',
  },
  'gate-observe': { reasons: { Ready: 'Available' }, address: '203.0.113.10' },
  'modelplane-cluster': { reasons: { GatewayReady: 'AddressNotAssigned', Ready: 'Creating' } },
  'aws-https': {
    reasons: { Ready: 'Available' },
    address: 'k8s-envoy-0123456789.elb.us-east-1.amazonaws.com',
  },
  'https-api-key': { reasons: { Schedulable: 'WaitingForDependencies', Ready: 'Creating' } },
  'public-front-door': { reasons: { Schedulable: 'WaitingForDependencies', Ready: 'Creating' } },
  'two-clouds': { reasons: { Schedulable: 'WaitingForDependencies', Ready: 'Creating' } },
  'late-kubeconfig': { reasons: { GatewayReady: 'WaitingForDependencies', Ready: 'Creating' } },
  'shared-envoy-gateway': { reasons: { Ready: 'Available' }, address: 'rack-7.inference.example.com' },
  'private-mirror': { reasons: { Ready: 'Available' }, address: '203.0.113.10' },
  'full-stack': { reasons: { ComponentsReady: 'Degraded', Ready: 'Available' }, address: '203.0.113.10' },
  'modelplane-gate': { reasons: { GatewayReady: 'Available', Ready: 'Available' }, address: '203.0.113.10' },
  'modelplane-stack': { reasons: { GatewayReady: 'Available', Ready: 'Available' }, address: '203.0.113.10' },
  service: { reasons: { FrontDoorsReady: 'WaitingForRoutes', KeysApplied: 'WaitingForEndpoints' } },
  pool: { reasons: { PoolsReady: 'Available', Serving: 'Serving' } },
  'cluster-set': { reasons: { ClustersListed: 'Available' } },
  'api-key': { reasons: { KeyReady: 'WaitingForEndpoints', Ready: 'Creating' } },
  route: { reasons: { ReplicasScheduled: 'InsufficientCapacity', Serving: 'Serving' } },
};

let renderer: Awaited<ReturnType<typeof startRenderer>>;
beforeAll(async () => {
  renderer = await startRenderer();
});
afterAll(() => renderer.stop());

test.each(EXAMPLES)('%s renders as its expected.yaml says', async (example) => {
  const output = (await renderer.render(example)).replace(/(?<=since: )".+"/g, `"${RENDERED_AT}"`);

  const { conditions, gateway } = parseAllDocuments(output)[0].toJS().status;
  const reasons = Object.fromEntries(conditions.map(({ type, reason }: any) => [type, reason]));
  expect(reasons).toMatchObject(PROMISES[example]?.reasons ?? { missing: 'an entry in PROMISES' });
  expect(gateway?.address).toBe(PROMISES[example].address);

  const golden = exampleFile(example, 'expected.yaml');
  if (process.env.UPDATE_GOLDEN === '1') writeFileSync(golden, output);
  expect(output).toBe(readFileSync(golden, 'utf8'));
});

test('npm run render takes a folder outside examples/, also one with the name of an example', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'own-example-'));
  try {
    cpSync(projectFile('examples/inference-cluster'), join(dir, 'route'), { recursive: true });
    const args = ['--import=tsx', 'testkit/examples/main.ts', join(dir, 'route')];
    const [xr] = parseAllDocuments(await run(process.execPath, args, projectFile('.')));
    expect(xr.toJS().kind).toBe('InferenceCluster');
  } finally {
    rmSync(dir, { recursive: true });
  }
});

test('the index lists every example, and each has a README', () => {
  const index = readFileSync(projectFile('examples/README.md'), 'utf8');
  const listed = [...index.matchAll(/^\| \[([\w-]+)\]/gm)].map(([, name]) => name);
  expect(listed.sort()).toEqual([...EXAMPLES].sort());
  for (const example of EXAMPLES)
    expect(readFileSync(exampleFile(example, 'README.md'), 'utf8')).toMatch(/^# /);
});
