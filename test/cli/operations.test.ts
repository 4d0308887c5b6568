import { spawnSync } from 'node:child_process';
import { run, tool } from '../../testkit/examples/tools.ts';
import { readManifests } from '../../testkit/plane/configuration.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';

test('the alerts fire for an unschedulable cluster, a route or a service that does not serve, a key in trouble and a stopped provider, and for nothing else', async () => {
  const cases = projectFile('test/cli/alerts.test.yaml');
  expect(await run(tool('promtool'), ['test', 'rules', cases])).toContain('SUCCESS');
});

// Argo CD's Lua is 5.1.
const lua = ['lua5.1', 'lua'].find((name) => spawnSync(name, ['-v']).status === 0);

function toLua(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const entries = Array.isArray(value)
    ? value.map(toLua)
    : Object.entries(value).map(([key, each]) => `[${toLua(key)}] = ${toLua(each)}`);
  return `{ ${entries.join(', ')} }`;
}

function health(xr: any): Promise<string> {
  const [{ data }] = readManifests('examples/operations/argocd-health.yaml') as any[];
  const script = data[`resource.customizations.health.inference.fn.crossplane.io_${xr.kind}`];
  const report = 'io.write(result.status, " ", result.message)';
  return run(lua!, ['-e', `obj = ${toLua(xr)}\nlocal result = (function()\n${script}\nend)()\n${report}`]);
}

const rendered = (example: string) => readManifests(`examples/${example}/expected.yaml`)[0];

const failing = (reason: string) => ({ status: 'False', reason, message: 'Why.' });
const clusterWith = (type: string, change: object) => exampleWith('inference-cluster', type, change);

/** The XR of an example, with one condition changed. */
function exampleWith(example: string, type: string, change: object) {
  const xr = rendered(example);
  const others = xr.status.conditions.filter((condition: any) => condition.type !== type);
  const old = xr.status.conditions.find((condition: any) => condition.type === type);
  xr.status.conditions = [...others, { type, ...old, ...change }];
  return { ...xr, metadata: { ...xr.metadata, generation: 2 } };
}

/** A route that is on its clusters, in this state. It is Ready unless it requires Serving and is known not to serve. */
function routeIn(state: string, require: string) {
  const ready = state === 'Serving' || state === 'Unknown' || require === 'Routed';
  const conditions = [
    ['Synced', true, 'ReconcileSuccess'],
    ['Ready', ready, ready ? 'Available' : 'Creating'],
    ['ReplicasScheduled', true, 'Scheduled'],
    ['RoutesReady', ready, ready ? 'Available' : 'WaitingForRoutes'],
    ['Serving', state === 'Serving', state],
  ].map(([type, holds, reason]) => ({ type, status: holds ? 'True' : 'False', reason, message: 'Why.' }));
  return { ...rendered('route'), status: { conditions } };
}

(lua ? describe : describe.skip)('the Argo CD health check (needs lua on PATH)', () => {
  const unschedulable = (reason: string) => clusterWith('Schedulable', failing(reason));

  test.each<[string, object, RegExp]>([
    ['a ready cluster', rendered('inference-cluster'), /^Healthy $/],
    ['a ready pool', rendered('pool'), /^Healthy $/],
    ['a stack with an optional component failing', rendered('full-stack'), /^Healthy $/],
    ['a stack with no address', rendered('waiting'), /^Progressing AddressNotAssigned: The Gateway/],
    ['a route with too few clusters', rendered('route'), /^Progressing InsufficientCapacity: .*gpu-west/],
    ['a key that a cluster does not accept yet', rendered('api-key'), /^Progressing WaitingForEndpoints: /],
    [
      'a key whose Secret is lost',
      exampleWith('api-key', 'KeyReady', failing('SecretLost')),
      /^Degraded SecretLost: Why\.$/,
    ],
    ['a service that waits for its front door', rendered('service'), /^Progressing WaitingForRoutes: /],
    [
      'a service whose policy is refused',
      exampleWith('service', 'FrontDoorsReady', failing('PolicyRefused')),
      /^Degraded PolicyRefused: Why\.$/,
    ],
    ['an XR with no status', readManifests('examples/ready/xr.yaml')[0], /^Progressing Crossplane has not/],
    [
      'a status of an older spec',
      clusterWith('Synced', { observedGeneration: 1 }),
      /^Progressing Crossplane has not/,
    ],
    [
      'a cluster with no proxy',
      clusterWith('ProxyReady', { status: 'False', reason: 'NoProxy', message: 'Why.' }),
      /^Healthy NoProxy: Why\.$/,
    ],
    [
      'a cluster that was drained once',
      clusterWith('Drained', { status: 'False', reason: 'NotDraining' }),
      /^Healthy $/,
    ],
    ['a cordoned cluster', unschedulable('Cordoned'), /^Healthy Cordoned: Why\.$/],
    [
      'a refused spec, with Ready frozen at True',
      unschedulable('InvalidInput'),
      /^Degraded InvalidInput: Why\.$/,
    ],
    ['a route that serves', routeIn('Serving', 'Serving'), /^Healthy $/],
    // Its servers may come in a later sync wave, which would never start.
    [
      'a route with no servers that only requires Routed',
      routeIn('NoServers', 'Routed'),
      /^Healthy NoServers: Why\.$/,
    ],
    ['a route whose cluster is out of sight', routeIn('Unknown', 'Serving'), /^Healthy Unknown: Why\.$/],
    ...['Draining', 'NotRouted', 'NoServers', 'NoPicker'].map((state): [string, object, RegExp] => [
      `a route that requires Serving and is ${state}`,
      routeIn(state, 'Serving'),
      new RegExp(`^Progressing ${state}: Why\\.$`),
    ]),
  ])('%s', async (_, xr, expected) => {
    expect(await health(xr)).toMatch(expected);
  });
});
