import {
  crdOf,
  inferenceCluster,
  manifest,
  released,
  servingStack,
  underTest,
} from '../../../testkit/model/index.ts';
import { settled, stack } from './support.ts';

const settings = {
  name: 'settings',
  dependsOn: ['gateway-namespace'],
  manifests: [manifest('ConfigMap', 'settings', 'serving-system')],
};

test("an InferenceCluster's extra component is installed, and removed with its entry", async () => {
  const { world, edit, isReady } = await settled(inferenceCluster('east', { extraComponents: [settings] }));
  expect([isReady(), world.workload.get('ConfigMap serving-system/settings')]).toEqual([
    true,
    expect.anything(),
  ]);
  await edit({ extraComponents: [] });
  expect(world.workload.written('delete')).toEqual(['ConfigMap serving-system/settings']);
});

test.each([
  ['spec.extraComponents[0].name: the Composition has a component gateway', { name: 'gateway' }],
  ['spec.extraComponents[0].dependsOn[0]: settings depends on gatway', { dependsOn: ['gatway'] }],
  ['spec.extraComponents[0]: dependsOn has a cycle', { dependsOn: ['settings'] }],
  [
    'spec.extraComponents[0].manifests: in settings, manifest 1 needs kind',
    { manifests: [{ apiVersion: 'v1' }] },
  ],
])('%s', async (message, change) => {
  const { edit, pass, deleted } = await stack({ extraComponents: [settings] });
  await edit({ extraComponents: [{ ...settings, ...change }] });
  expect([pass().fatal, deleted()]).toEqual([expect.stringContaining(message), []]);
});

describe('a policy', () => {
  const TARGET = 'SecurityPolicy default/key';
  async function withPolicyFor(kind: string) {
    const policy = {
      ...manifest('SecurityPolicy', 'key', 'default'),
      apiVersion: 'gateway.envoyproxy.io/v1alpha1',
      spec: { targetRefs: [{ kind, name: 'x' }] },
    };
    const s = await stack({ extraComponents: [{ name: 'key', manifests: [policy] }] }, {}, ({ workload }) =>
      workload.put(crdOf('SecurityPolicy', 'gateway.envoyproxy.io')),
    );
    async function answer(status: string, message: string) {
      const conditions = [{ type: 'Accepted', status, message, observedGeneration: 1 }];
      s.world.workload.report(s.world.workload.get(TARGET), { ancestors: [{ conditions }] });
      await s.world.settle(60);
    }
    return { ...s, answer };
  }

  test('for a Gateway must be accepted before the XR is Ready', async () => {
    const { isReady, answer } = await withPolicyFor('Gateway');
    expect(isReady()).toBe(false);
    await answer('True', 'accepted');
    expect(isReady()).toBe(true);
  });

  test.each(['Gateway', 'HTTPRoute'])(
    'for a %s that is refused keeps the XR from Ready, and is quoted',
    async (kind) => {
      const { isReady, answer, condition } = await withPolicyFor(kind);
      await answer('False', 'secret default/api-keys does not exist');
      expect(isReady()).toBe(false);
      expect(condition('ComponentsReady')).toMatchObject({
        reason: 'ComponentFailed',
        message: expect.stringContaining('api-keys does not exist'),
      });
      expect(condition('GatewayReady').reason).toBe(kind === 'Gateway' ? 'NotAccepted' : 'Available');
    },
  );

  test('that no controller answers points to its target', async () => {
    const { condition } = await withPolicyFor('Gateway');
    expect(condition('ComponentsReady').message).toContain('check that its target exists');
  });

  test('that is accepted but not applied is quoted, and takes nothing out', async () => {
    const { world, isReady, condition } = await withPolicyFor('Gateway');
    const conditions = [
      { type: 'Accepted', status: 'True' },
      { type: 'Programmed', status: 'False', message: 'no listener has that name' },
    ];
    world.workload.report(world.workload.get(TARGET), { ancestors: [{ conditions }] });
    await world.settle(60);
    expect([isReady(), condition('ComponentsReady')]).toMatchObject([
      true,
      { reason: 'Degraded', message: expect.stringContaining('no listener has that name') },
    ]);
  });

  test('for a route that is not placed yet does not hold the XR back', async () => {
    expect((await withPolicyFor('HTTPRoute')).isReady()).toBe(true);
  });
});

describe("Envoy's drain time", () => {
  const drainOf = (world) =>
    world.workload.get('EnvoyProxy serving-system/inference-gateway').spec.shutdown?.drainTimeout;

  test('is 900 s on a new cluster', async () => {
    expect(drainOf((await stack()).world)).toBe('900s');
  });

  test('is not set on an installed cluster, or an adopted one, until the spec states it', async () => {
    const { world, xr } = await settled(servingStack(), (world) => world.use(released('v0.1.0')));
    world.use(underTest);
    world.patch(xr, { spec: { deletionPolicy: 'Orphan' } });
    await world.settle();
    expect(drainOf(world)).toBeUndefined();

    world.delete(xr);
    const successor = world.apply({
      ...servingStack({ adoptOrphans: true }),
      metadata: { name: 'next', namespace: 'default' },
    });
    await world.settle();
    expect([successor.status.gateway.address, drainOf(world)]).toEqual([expect.any(String), undefined]);

    world.patch(successor, { spec: { gateway: { drainSeconds: 600 } } });
    await world.settle();
    expect(drainOf(world)).toBe('600s');
  });
});
