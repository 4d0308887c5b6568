// The teardown scenarios prove something only if a wrong order fails here as it would for real.
import {
  condition,
  isTrue,
  kinds,
  type Plane,
  ref,
  startPlane,
  type Workload,
} from '../../testkit/plane/index.ts';

let plane: Plane;
let workload: Workload;

beforeAll(async () => {
  plane = await startPlane({ name: 'stand-ins', bare: true });
  workload = await plane.addWorkload('workload');
});
afterAll(() => plane?.stop());

const config = {
  ...ref(kinds.HelmProviderConfig, 'workload'),
  spec: { credentials: { source: 'Secret', secretRef: { name: 'workload', key: 'kubeconfig' } } },
};
const release = (name: string) => ({
  ...ref(kinds.Release, name),
  spec: {
    providerConfigRef: { kind: 'ProviderConfig', name: 'workload' },
    forProvider: { chart: { name: 'gateway-helm' }, namespace: 'envoy-gateway-system' },
  },
});

test('Envoy Gateway runs until its last Release goes, which cannot go without its provider config', async () => {
  const { kube } = plane;
  const [first, last] = [release('first'), release('last')];
  for (const manifest of [config, first, last]) await kube.apply(manifest);
  for (const each of [first, last]) await kube.waitFor(each, 'Ready', 120_000);

  await kube.delete(first);
  await kube.waitUntilGone(first);
  await kube.delete(config);
  await kube.delete(last);
  const stuck = await kube.waitFor(last, (object) => !isTrue(object, 'Synced'));
  expect(condition(stuck, 'Synced')?.message).toContain('ProviderConfig "workload" not found');
  expect(workload.envoyGateway.isRunning()).toBe(true);

  await kube.apply(config);
  await kube.waitUntilGone(last);
  expect(workload.envoyGateway.isRunning()).toBe(false);
});
