// What is composed for the traffic limits. test/e2e/traffic/limits.ts and test/load show what Envoy makes of it.
import { released, servingPool, startServing, underTest } from '../../../testkit/model/index.ts';
import { serving, worldForPools } from '../safety/support.ts';
import { isReady, verdict } from './fleet.ts';

const LIMITS = 'BackendTrafficPolicy serving-system/inference-gateway-traffic-limits';
const GRANT = 'ReferenceGrant ml/traffic-limits-from-serving-system';

function withPolicy(kind: string, spec: object) {
  const targetRefs = [{ group: 'gateway.networking.k8s.io', kind, name: 'inference-gateway' }];
  const policy = {
    apiVersion: 'gateway.envoyproxy.io/v1alpha1',
    kind: 'BackendTrafficPolicy',
    metadata: { name: 'theirs', namespace: 'serving-system' },
    spec: { targetRefs, ...spec },
  };
  return {
    extraComponents: [{ name: 'theirs', dependsOn: ['gateway'], celQuery: 'true', manifests: [policy] }],
  };
}

test("a new cluster's policy selects the HTTPRoutes, merges with the Gateway's, and has a grant to reach them", async () => {
  const { world } = await serving();
  const { targetSelectors, ...spec } = world.workload.get(LIMITS).spec;
  expect(spec).toMatchObject({
    mergeType: 'StrategicMerge',
    circuitBreaker: { maxConnections: 10_000, maxParallelRequests: 10_000 },
    timeout: { http: { connectionIdleTimeout: '4s' } },
  });
  expect(targetSelectors).toMatchObject([
    { matchLabels: world.workload.get('HTTPRoute ml/llama').metadata.labels },
  ]);
  expect(world.workload.get(GRANT).spec.from).toMatchObject([{ namespace: 'serving-system' }]);
});

test('the pools of a namespace share the grant, and the deletion of one leaves it', async () => {
  const { world } = await serving();
  const second = world.apply(servingPool('second'));
  await world.settle();
  expect(isReady(second)).toBe(true);
  world.delete(second);
  await world.settle();
  expect(world.workload.get(GRANT)).toBeDefined();
});

test('a grant that the cluster refuses is reported, and the pool stays ready', async () => {
  const before = worldForPools();
  before.workload.refuses = ({ kind }) => (kind === 'ReferenceGrant' ? 'no grants here' : undefined);
  startServing(before.workload, 'gpus');
  const { pool } = await serving({}, before);
  expect([isReady(pool), verdict(pool, 'Serving')]).toEqual([
    true,
    expect.stringMatching(/ReferenceGrant .*no grants here/),
  ]);
});

test('an installed cluster gets neither, until it asks', async () => {
  const before = worldForPools();
  before.use(released());
  const { world, cluster } = await serving({}, before);
  const present = () => [LIMITS, GRANT].filter((target) => world.workload.get(target));
  world.use(underTest);
  await world.settle(600);
  expect(present()).toEqual([]);
  world.patch(cluster, { spec: { components: { 'gateway-traffic-limits': { enabled: true } } } });
  await world.settle(600);
  expect(present()).toEqual([LIMITS, GRANT]);
});

test.each([
  [{ retry: { numRetries: 1 }, timeout: { tcp: { connectTimeout: '1s' } } }, ['circuitBreaker', 'timeout']],
  [{ circuitBreaker: { maxParallelRequests: 64 } }, ['timeout']],
  [{ timeout: { http: { connectionIdleTimeout: '1m' } } }, ['circuitBreaker']],
])("beside an administrator's policy with %j, ours sets only %j", async (spec, fields) => {
  const { world, cluster } = await serving();
  world.patch(cluster, { spec: withPolicy('Gateway', spec) });
  await world.settle();
  const ours = world.workload.get(LIMITS).spec;
  expect(['circuitBreaker', 'timeout'].filter((field) => ours[field])).toEqual(fields);
});

test("ours gives way to an administrator's policy on a route, which would be Conflicted", async () => {
  const { world, cluster } = await serving();
  world.patch(cluster, { spec: withPolicy('HTTPRoute', { retry: { numRetries: 1 } }) });
  await world.settle();
  expect(world.workload.written('delete').filter((target) => !target.startsWith('ConfigMap'))).toEqual([
    LIMITS,
  ]);
});
