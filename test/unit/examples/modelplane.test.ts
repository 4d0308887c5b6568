// Both ways in, on the installed stack of examples/modelplane-stack, played until they are at rest.
import { readManifests } from '../../../testkit/plane/configuration.ts';
import { startServer, type TestServer } from '../../../testkit/support/server.ts';

type Resources = Record<string, any>;

const example = (file: string): any[] => readManifests(`examples/${file}.yaml`);
const inputOf = (way: string) => example(`modelplane-${way}/composition`)[0].spec.pipeline.at(-1).input;
const wrapped = (resources: Resources, extra = {}) =>
  Object.fromEntries(Object.entries(resources).map(([key, resource]) => [key, { resource, ...extra }]));

const [XR] = example('modelplane-stack/xr');
const CRDS = example('modelplane-stack/required');
const INSTALLED: Resources = Object.fromEntries(
  example('modelplane-stack/observed').map((resource) => [
    resource.metadata.annotations['crossplane.io/composition-resource-name'],
    resource,
  ]),
);

/** A change to any of these replaces or orphans something. */
function identities(resources: Resources): Resources {
  const identity = ({ apiVersion, kind, metadata, spec }: any) => {
    const { manifest, namespace } = spec?.forProvider ?? {};
    return {
      resource: [apiVersion, kind, metadata.name],
      release: [metadata.annotations?.['crossplane.io/external-name'], namespace],
      manifest: [manifest?.kind, manifest?.metadata.namespace, manifest?.metadata.name],
      usage: [spec?.of?.resourceRef.name, spec?.by?.resourceRef.name],
    };
  };
  return Object.fromEntries(Object.entries(resources).map(([key, each]) => [key, identity(each)]));
}

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

/** Each pass observes what the last one asked for. New resources turn Ready at once. */
async function play(input: object, { earlier = {}, configMaps = CRDS } = {}) {
  const passes = [];
  const items = configMaps.map((resource) => ({ resource }));
  let observed = INSTALLED;
  while (passes.length < 4) {
    const { desired } = await server.call({
      input,
      observed: { composite: { resource: XR }, resources: wrapped(observed) },
      desired: { resources: wrapped(earlier, { ready: 'READY_TRUE' }) },
      requiredResources: { 'configmap/modelplane-system/inference-extension-crds': { items } },
    });
    const applied = Object.entries(desired!.resources).map(([key, { resource }]) => {
      const like = INSTALLED[key === 'gateway-observer' ? 'gateway' : key];
      return [
        key,
        { ...resource, status: like?.status ?? { conditions: [{ type: 'Ready', status: 'True' }] } },
      ];
    });
    observed = Object.fromEntries(applied);
    passes.push({ resources: observed, composite: desired!.composite! });
  }
  return passes;
}

const READY_FALSE = 2;

test.each([
  ['Gate after their function', 'gate', { earlier: INSTALLED }, true],
  ['Stack in its place', 'stack', {}, true],
  ['Stack without its ConfigMap', 'stack', { configMaps: [] }, false],
])('%s deletes, renames and reinstalls nothing, and keeps the address', async (_, way, options, ready) => {
  const passes = await play(inputOf(way), options);
  for (const { resources, composite } of passes) {
    expect(identities(resources)).toMatchObject(identities(INSTALLED));
    // Their XRD has no other status field, and Crossplane refuses one that it lacks.
    expect(composite.resource?.status).toEqual({ gateway: { address: '203.0.113.10' } });
    expect(composite.ready !== READY_FALSE).toBe(ready);
  }
  expect(passes[3]).toEqual(passes[2]);
});

test('Stack keeps the provider configs in use, and the labels that their Usages select', async () => {
  const [{ resources }] = await play(inputOf('stack'));
  const managed = Object.entries(resources).filter(([key, { spec }]) => key in INSTALLED && spec.forProvider);
  expect(managed).toHaveLength(14);
  for (const [key, { metadata, spec }] of managed) {
    expect(spec.providerConfigRef).toEqual({ kind: 'ProviderConfig', name: 'east-cluster' });
    expect(metadata.labels).toMatchObject({
      'modelplane.ai/usage-consumer': key,
      'modelplane.ai/resource': key,
    });
  }
});

test("Stack leaves the load balancer open to Modelplane's gateway, and does not ask for an internal one", async () => {
  for (const { resources } of await play(inputOf('stack'))) {
    const { envoyService } = resources['gateway-proxy'].spec.forProvider.manifest.spec.provider.kubernetes;
    expect([envoyService.loadBalancerSourceRanges, envoyService.annotations]).toEqual([
      ['0.0.0.0/0'],
      undefined,
    ]);
  }
});

test('without keep, their Usages would be deleted', async () => {
  const [{ resources }] = await play({ ...inputOf('stack'), keep: [], keepUnclaimed: false });
  expect(Object.keys(INSTALLED).filter((key) => !(key in resources))).toEqual(['usage-pc-gateway']);
});

test('a CRD that the ConfigMap lacks loses its Delete policy before its Object is dropped', async () => {
  const key = 'gaie-crd-inferencepools.inference.networking.k8s.io';
  const other = CRDS[0].data['manifests.yaml'].replace('inferencepools', 'others');
  const [first, second] = await play(
    { ...inputOf('stack'), keepUnclaimed: false },
    { configMaps: [{ ...CRDS[0], data: { other } }] },
  );
  expect(first.resources[key]?.spec.managementPolicies).toEqual(['Observe', 'Create', 'Update']);
  expect(second.resources[key]).toBeUndefined();
});
