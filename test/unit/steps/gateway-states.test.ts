// How a cluster's proxies and policies bear on the states of its endpoints.
import { conditionOf, gateways } from '../../../testkit/model/index.ts';
import { isReady, statesOf, verdict } from './fleet.ts';
import { wholeFleet } from './whole-fleet.ts';

describe('a Gateway with no proxy', () => {
  test.each(['Routed', 'Serving'])(
    'takes out an endpoint that requires %s, until one runs',
    async (require) => {
      const { cluster, pool, route, gatewayStatus, wait } = await wholeFleet({}, { readiness: { require } });
      expect(conditionOf(cluster, 'ProxyReady').status).toBe('True');

      gatewayStatus.east = gateways.noProxy('203.0.113.10');
      await wait(60);
      expect([statesOf(pool), statesOf(route), route.status.endpoints[0].ready]).toEqual([
        { east: 'NotRouted' },
        { east: 'NotRouted' },
        false,
      ]);
      expect(verdict(route, 'Serving')).toContain('its Gateway has no proxy pod');
      expect(verdict(cluster, 'ProxyReady')).toMatch(/^NoProxy: .*Envoy replicas unavailable/);
      expect([isReady(cluster), cluster.status.gateway.address]).toEqual([true, '203.0.113.10']);

      gatewayStatus.east = gateways.serving('203.0.113.10');
      await wait(60);
      expect([statesOf(route), isReady(route)]).toEqual([{ east: 'Serving' }, true]);
    },
  );

  test('makes a route fail over', async () => {
    const { route, gatewayStatus, join, wait } = await wholeFleet({}, { failoverAfterSeconds: 60 });
    join('west', '203.0.113.20');
    await wait(60);
    gatewayStatus.east = gateways.noProxy('203.0.113.10');
    await wait(600, 120);
    expect(statesOf(route)).toEqual({ west: 'Serving' });
  });

  test('does not take over from a cluster that is drained', async () => {
    const { world, cluster, workload, route, gatewayStatus, join, wait } = await wholeFleet();
    join('west', '203.0.113.20');
    gatewayStatus.west = gateways.noProxy('203.0.113.20');
    world.patch(cluster, { spec: { scheduling: 'Draining' } });
    await wait(900, 300);
    expect([statesOf(route), workload.written('delete')]).toEqual([
      { east: 'Serving', west: 'NotRouted' },
      [],
    ]);
  });
});

describe('a refused policy on a Gateway', () => {
  const OWN = { name: 'inference-gateway', namespace: 'serving-system' };
  const failOpen = { failOpen: true };

  interface Refusal {
    kind: string;
    reason: string;
    spec?: object;
    gateway?: object;
    component?: object;
  }

  async function refuse({ kind, reason, spec, gateway = OWN, component }: Refusal) {
    const fleet = await wholeFleet();
    const policy = {
      apiVersion: 'gateway.envoyproxy.io/v1alpha1',
      kind,
      metadata: { name: 'tuning', namespace: 'serving-system' },
      spec: { targetRefs: [{ kind: 'Gateway', ...gateway }], ...spec },
    };
    const tuning = { name: 'tuning', dependsOn: ['gateway-namespace'], manifests: [policy], ...component };
    fleet.world.patch(fleet.cluster, { spec: { extraComponents: [tuning] } });
    await fleet.wait(60);
    const conditions = [{ type: 'Accepted', status: 'False', reason, message: 'it says no' }];
    fleet.workload.report(fleet.workload.get(`${kind} serving-system/tuning`), {
      ancestors: [{ ancestorRef: gateway, conditions }],
    });
    await fleet.wait(60);
    return fleet;
  }

  test.each<Refusal>([
    { kind: 'EnvoyPatchPolicy', reason: 'Disabled' },
    { kind: 'EnvoyPatchPolicy', reason: 'Invalid' },
    { kind: 'SecurityPolicy', reason: 'Conflicted' },
    { kind: 'ClientTrafficPolicy', reason: 'TargetNotFound' },
    { kind: 'SecurityPolicy', reason: 'Invalid', spec: { extAuth: failOpen } },
    { kind: 'EnvoyExtensionPolicy', reason: 'Invalid', spec: { wasm: [failOpen], extProc: [failOpen] } },
    { kind: 'SecurityPolicy', reason: 'Invalid', gateway: { ...OWN, name: 'another' } },
  ])('is only reported if Envoy Gateway goes on without it: %j', async (refusal) => {
    const { cluster, route } = await refuse(refusal);
    expect(route.status.endpoints).toMatchObject([{ state: 'Serving', ready: true }]);
    expect(verdict(cluster, 'ComponentsReady')).toMatch(/^ComponentFailed: .*it says no/);
  });

  test.each<Refusal>([
    { kind: 'SecurityPolicy', reason: 'Invalid' },
    { kind: 'ClientTrafficPolicy', reason: 'Invalid' },
    { kind: 'BackendTrafficPolicy', reason: 'Invalid' },
    { kind: 'SecurityPolicy', reason: 'Invalid', spec: { extAuth: failOpen, jwt: {} } },
    { kind: 'EnvoyExtensionPolicy', reason: 'Invalid', spec: { wasm: [failOpen], lua: [{}] } },
    { kind: 'SecurityPolicy', reason: 'Invalid', component: { required: false } },
  ])('takes the endpoints out if Envoy Gateway then fails requests: %j', async (refusal) => {
    const { cluster, route } = await refuse(refusal);
    expect(route.status.endpoints).toMatchObject([{ state: 'NotRouted', ready: false }]);
    expect(verdict(cluster, 'GatewayReady')).toMatch(/^NotAccepted: .*it says no/);
  });
});
