// The switch of docs/modelplane.md, from a function that has other keys than the example's, and a chart that it lacks.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import {
  condition,
  eventually,
  INFERENCE_POOL_CRD,
  kinds,
  type KubeObject,
  type Plane,
  readManifests,
  record,
  ref,
  resourceKey,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { addressOf, COMPOSED, PATIENCE } from '../cluster/cluster.ts';
import { untilReason } from '../fleet/expect.ts';
import { composedBy, deleteWhole, expectAlive, MARK } from './support.ts';

const ADDRESS = '192.0.2.8';
const NAMESPACE = 'modelplane-system';
const [EXAMPLE] = readManifests('examples/modelplane-stack/composition.yaml');
const XR = ref(EXAMPLE.spec.compositeTypeRef, 'switched', NAMESPACE);
const GATEWAY = ref(kinds.Gateway, 'inference-gateway', NAMESPACE);
const CRD: KubeObject = parse(readFileSync(INFERENCE_POOL_CRD, 'utf8'));

/** Their status has the address and no more. */
function theirXrd(): KubeObject {
  const [group, version] = XR.apiVersion.split('/');
  const object = (properties: object) => ({ type: 'object', properties });
  const secrets = { type: 'array', items: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const openAPIV3Schema = object({
    spec: object({ secrets }),
    status: object({ gateway: object({ address: { type: 'string' } }) }),
  });
  return {
    ...ref(kinds.CompositeResourceDefinition, `servingstacks.${group}`),
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: XR.kind, plural: 'servingstacks' },
      versions: [{ name: version, served: true, referenceable: true, schema: { openAPIV3Schema } }],
    },
  };
}

/** By key. Each may delete its target, as by default. */
function theirResources(): Record<string, object> {
  const providerConfigRef = { kind: 'ProviderConfig', name: 'switched-cluster' };
  const config = {
    metadata: { name: providerConfigRef.name },
    spec: {
      credentials: {
        source: 'Secret',
        secretRef: { namespace: NAMESPACE, name: 'workload', key: 'kubeconfig' },
      },
    },
  };
  const object = (manifest: KubeObject) => ({
    ...kinds.Object,
    spec: { providerConfigRef, forProvider: { manifest } },
  });
  const release = (name: string, version: string, namespace: string) => ({
    ...kinds.Release,
    metadata: { annotations: { 'crossplane.io/external-name': `mp-${name}` } },
    spec: {
      providerConfigRef,
      forProvider: { namespace, chart: { name, version, repository: 'https://charts.example.com' } },
    },
  });
  return {
    'provider-config-kubernetes': { ...kinds.ProviderConfig, ...config },
    'provider-config-helm': { ...kinds.HelmProviderConfig, ...config },
    'gaie-crds-inferencepools': object(CRD),
    // A later version than the example's.
    certificates: release('cert-manager', 'v1.22.0', 'cert-manager'),
    'leader-worker-set': release('lws', 'v0.8.0', 'lws-system'),
    'gateway-namespace': object(ref(kinds.Namespace, NAMESPACE)),
    'gateway-class': object({
      ...ref(kinds.GatewayClass, 'envoy'),
      spec: { controllerName: 'gateway.envoyproxy.io/gatewayclass-controller' },
    }),
    gateway: object({
      ...GATEWAY,
      spec: { gatewayClassName: 'envoy', listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }] },
    }),
  };
}

function compositions(): KubeObject[] {
  const resources = Object.entries(theirResources()).map(([name, base]) => ({ name, base }));
  const theirs = {
    step: 'theirs',
    functionRef: { name: 'other' },
    input: { apiVersion: 'example.org/v1', kind: 'Resources', resources },
  };
  // The example, down to two of its components. This workload cluster has its Envoy Gateway already.
  const [step] = EXAMPLE.spec.pipeline;
  const components = [
    ...step.input.components.filter(({ name }: any) => ['cert-manager', 'gaie-crd'].includes(name)),
    { name: 'envoy-gateway', enabled: false },
  ];
  return [
    { ...EXAMPLE, metadata: { name: 'theirs' }, spec: { ...EXAMPLE.spec, pipeline: [theirs] } },
    { ...EXAMPLE, spec: { ...EXAMPLE.spec, pipeline: [{ ...step, input: { ...step.input, components } }] } },
  ];
}

async function installTheirs(plane: Plane, workload: Workload): Promise<KubeObject[]> {
  await plane.startFunction('other', 'test/e2e/safety/other-composer.ts');
  await plane.applyConfiguration([theirXrd(), ...compositions()]);
  await plane.writeKubeconfig(workload, NAMESPACE, 'workload');
  const secrets = [{ type: 'Kubeconfig', name: 'workload', key: 'kubeconfig' }];
  await plane.kube.apply({ ...XR, spec: { crossplane: { compositionRef: { name: 'theirs' } }, secrets } });
  await workload.cloud.service(GATEWAY, PATIENCE);
  await workload.cloud.setAddress(ADDRESS, GATEWAY);

  const composed = await composedBy(plane, XR);
  expect(composed.map(resourceKey).sort()).toEqual(Object.keys(theirResources()).sort());
  for (const each of composed) if (each.spec.forProvider) await plane.kube.waitFor(each, 'Ready', PATIENCE);
  return composed;
}

export async function switchKeepsEverything(plane: Plane, workload: Workload): Promise<void> {
  const { kube } = plane;
  const composed = await installTheirs(plane, workload);
  const inferencePool = await workload.kube.apply({
    ...ref(kinds.InferencePool, 'in-use', NAMESPACE),
    spec: {
      selector: { matchLabels: { app: 'llama' } },
      targetPorts: [{ number: 8000 }],
      endpointPickerRef: { name: 'picker', port: { number: 9002 } },
    },
  });
  const [crd, gateway] = await Promise.all([CRD, GATEWAY].map((each) => workload.kube.get(each)));
  const seen = await record([kube, COMPOSED]);
  const helmActions = () =>
    plane.helm.log
      .filter(({ release }) => release.metadata.namespace === NAMESPACE)
      .map(({ action, chart }) => `${action} ${chart}`);

  const data = { 'crds.json': JSON.stringify([CRD]) };
  await kube.apply({ ...ref(kinds.ConfigMap, 'inference-extension-crds', NAMESPACE), data });
  await kube.patch(XR, {
    spec: { crossplane: { compositionRef: { name: EXAMPLE.metadata.name }, compositionRevisionRef: null } },
  });
  // The example has other values for cert-manager.
  await eventually(() => expect(helmActions()).toContain('upgrade cert-manager'), PATIENCE);
  await workload.kube.waitFor(GATEWAY, ({ metadata }) => metadata.annotations?.[MARK], PATIENCE);
  await untilReason(kube, XR, 'ComponentsReady', 'Available', 'no component claims them: leader-worker-set.');
  await kube.waitFor(
    XR,
    (xr) => addressOf(xr) === ADDRESS && condition(xr, 'Ready')?.status === 'True',
    PATIENCE,
  );
  seen.stop();

  const ofThisXr = ({ metadata }: KubeObject) => metadata.namespace === NAMESPACE;
  expect([...seen.order('deleting', ofThisXr), ...seen.order('gone', ofThisXr)]).toEqual([]);
  await expectAlive(kube, composed);
  await expectAlive(workload.kube, [crd, inferencePool, gateway]);
  expect(helmActions().sort()).toEqual(['install cert-manager', 'install lws', 'upgrade cert-manager']);
  const releases = await kube.list(kinds.Release, { namespace: NAMESPACE });
  expect(releases.map(({ status }) => status.atProvider.version).sort()).toEqual(['v0.8.0', 'v1.22.0']);

  // From now on the CRD outlives even the XR.
  await deleteWhole(plane, XR);
  expect(await workload.kube.find(GATEWAY)).toBeUndefined();
  await expectAlive(workload.kube, [crd, inferencePool]);
}
