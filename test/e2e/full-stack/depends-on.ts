import {
  eventually,
  kinds,
  type Plane,
  readManifests,
  record,
  ref,
  resourceKey,
} from '../../../testkit/plane/index.ts';
import { PATIENCE, untilReason } from '../fleet/expect.ts';

/** The shipped gateway-only Composition, after a step that composes `cloud-cluster`. */
function composition() {
  const [shipped] = readManifests('package/configuration/compositions/serving-stack-gateway.yaml');
  const [stack] = shipped.spec.pipeline;
  const pipeline = [
    { step: 'cloud', functionRef: { name: 'cloud' } },
    { ...stack, input: { ...stack.input, dependsOn: ['cloud-cluster'] } },
  ];
  return { ...shipped, metadata: { name: 'after-cloud' }, spec: { ...shipped.spec, pipeline } };
}

export async function dependsOnEarlierStep(plane: Plane, secret: string): Promise<void> {
  const { kube } = plane;
  await plane.startFunction('cloud', 'test/e2e/full-stack/cloud-step.ts');
  await plane.applyConfiguration([composition()]);
  const seen = await record([
    kube,
    [kinds.ConfigMap, kinds.Object, kinds.Release, kinds.ProviderConfig, kinds.HelmProviderConfig],
  ]);
  const composed = (milestone: 'appeared' | 'gone') => seen.order(milestone, resourceKey);
  const stack = await kube.apply({
    ...ref(kinds.ServingStack, 'late'),
    spec: {
      crossplane: { compositionRef: { name: 'after-cloud' } },
      secrets: [{ type: 'Kubeconfig', name: secret, key: 'kubeconfig' }],
    },
  });
  await untilReason(kube, stack, 'GatewayReady', 'WaitingForDependencies', 'cloud-cluster');
  await eventually(() => composed('appeared').length > 0, PATIENCE);
  expect(composed('appeared')).toEqual(['cloud-cluster']);

  await kube.patch(stack, { metadata: { labels: { provisioned: 'true' } } });
  await untilReason(kube, stack, 'GatewayReady', 'AddressNotAssigned');
  await kube.delete(stack);
  await eventually(() => expect(composed('gone').sort()).toEqual(composed('appeared').sort()), PATIENCE);
  expect(composed('gone').at(-1)).toBe('cloud-cluster');
}
