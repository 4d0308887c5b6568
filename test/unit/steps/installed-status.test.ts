import {
  chart,
  conditionOf,
  gateways,
  inferenceCluster,
  kubeconfigSecret,
  World,
} from '../../../testkit/model/index.ts';
import { keyedFleet } from './keyed-fleet.ts';
import { serviceFleet } from './service-fleet.ts';
import { ADDRESS, stack } from './support.ts';

describe("after a chart's version is changed", () => {
  async function upgrading() {
    const world = new World();
    world.providers.gateway = gateways.serving(ADDRESS);
    world.apply(kubeconfigSecret());
    const cluster = world.apply(inferenceCluster('gpu', { versions: { envoyGateway: 'v1.9.3' } }));
    await world.settle();
    const before = cluster.metadata.generation;
    expect(cluster.status).toMatchObject({
      observedGeneration: before,
      charts: [{ name: 'envoy-gateway', version: 'v1.9.3' }],
    });

    world.providers.frozen.add('envoy-gateway');
    world.patch(cluster, { spec: { versions: { envoyGateway: 'v1.9.4' } } });
    await world.settle();
    return { world, cluster, before };
  }

  test('the status is of the old generation and the old version until Helm has reported', async () => {
    const { cluster, before } = await upgrading();
    expect(cluster.metadata.generation).toBeGreaterThan(before);
    expect(cluster.status).toMatchObject({ observedGeneration: before, charts: [{ version: 'v1.9.3' }] });
  });

  test('and then of the new ones', async () => {
    const { world, cluster } = await upgrading();
    world.providers.frozen.clear();
    await world.settle();
    expect(conditionOf(cluster, 'Schedulable').status).toBe('True');
    expect(cluster.status).toMatchObject({
      observedGeneration: cluster.metadata.generation,
      charts: [{ version: 'v1.9.4' }],
    });
  });
});

test('an edit is not taken as done while the stack has never caught up', async () => {
  const world = new World();
  world.apply(kubeconfigSecret());
  world.providers.frozen.add('cluster.uid');
  const cluster = world.apply(inferenceCluster('gpu'));
  await world.settle();
  world.patch(cluster, { spec: { adoptOrphans: true } });
  await world.settle();
  expect(cluster.status.observedGeneration).toBeLessThan(cluster.metadata.generation);
});

test('a chart that has not been installed is not listed', async () => {
  const s = await stack();
  s.world.providers.frozen.add('app');
  await s.use({ status: { charts: 'status.charts' }, components: [chart('app')] });
  expect(s.xr.status.charts.map(({ name }) => name)).toEqual(['envoy-gateway']);
});

describe('a Secret among the manifests', () => {
  const withSecret = (fields) => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'token', namespace: 'default' } };
    return stack({}, { components: [{ name: 'login', manifests: [{ ...secret, ...fields }] }] });
  };

  test('has its stringData moved into data, where it wins', async () => {
    const s = await withSecret({ data: { a: 'YQ==', b: 'YQ==' }, stringData: { b: 'pässword' } });
    const { data, stringData } = s.resources().login.spec.forProvider.manifest;
    expect(stringData).toBeUndefined();
    expect(data).toEqual({ a: 'YQ==', b: 'cMOkc3N3b3Jk' });
  });

  test('is named, with who can read it, and is not quoted', async () => {
    const { reason, message } = (await withSecret({ stringData: { b: 'hunter2' } })).condition(
      'ComponentsReady',
    );
    expect(reason).toBe('Available');
    expect(message).toContain('anyone who may read Objects can read: login.');
    expect(message).not.toContain('hunter2');
  });
});

test("a route's clusters are in one field, for its column", async () => {
  const { route } = await keyedFleet(['a', 'b']);
  expect(route.status.placedOn.split(',').sort()).toEqual(['a', 'b']);
});

// Crossplane stores status fields one write before conditions, and kubectl wait can look in between.
test.each([
  ['route', { canary: { poolRef: { name: 'absent' }, percent: 10 } }],
  ['service', { traffic: [{ weight: 1 }] }],
  ['web', { routes: ['absent'] }],
])(
  "an edit of the %s is not taken as done while the stored conditions are the last edit's",
  async (name, spec) => {
    const fleet = await serviceFleet();
    const xr = fleet[name];
    fleet.world.patch(xr, { spec });
    const isCurrent = (generation) => generation === xr.metadata.generation;
    let areConditionsCurrent = false;
    await fleet.world.settle(0, () => {
      if (!areConditionsCurrent) expect(isCurrent(xr.status.observedGeneration)).toBe(false);
      areConditionsCurrent = isCurrent(conditionOf(xr, 'Synced').observedGeneration);
    });
    expect(isCurrent(xr.status.observedGeneration)).toBe(true);
  },
);
