import {
  ENVOY_GATEWAY_CRDS,
  input,
  kubeconfigSecret,
  platform,
  secrets,
  servingStack,
} from '../../../testkit/model/index.ts';
import { ADDRESS, settled, stack } from './support.ts';

const proxyRef = { group: 'gateway.envoyproxy.io', kind: 'EnvoyProxy', name: 'inference-gateway' };

test('an empty Input installs Envoy Gateway and one Gateway, in order, under keys and names that never change', async () => {
  const { world, xr, resources, manifest } = await settled(servingStack());
  expect(world.log.filter((line) => !line.includes('usage')).map((line) => line.split(' ')[1])).toEqual([
    expect.stringMatching(/^provider-config/),
    expect.stringMatching(/^provider-config/),
    'envoy-gateway-claim',
    'envoy-gateway',
    'gateway-namespace',
    'cluster.uid',
    'gateway-proxy',
    'gateway-traffic-limits',
    'gateway-class',
    'gateway-key-script',
    'gateway',
    'gateway-observer',
  ]);
  expect(
    Object.keys(resources())
      .filter((key) => key.startsWith('usage'))
      .sort(),
  ).toEqual([
    'usage-envoy-gateway-by-gateway-key-script',
    'usage-envoy-gateway-by-gateway-proxy',
    'usage-envoy-gateway-by-gateway-traffic-limits',
    'usage-envoy-gateway-claim-by-envoy-gateway',
    'usage-gateway-class-by-gateway',
    'usage-gateway-proxy-by-gateway-class',
    'usage-provider-config-helm-by-envoy-gateway-claim',
    'usage-provider-config-kubernetes-by-provider-config-helm',
  ]);
  expect(resources()['envoy-gateway']).toMatchObject({
    metadata: { annotations: { 'crossplane.io/external-name': 'envoy-gateway' } },
    spec: {
      rollbackLimit: expect.any(Number),
      forProvider: { namespace: 'envoy-gateway-system', chart: { name: 'gateway-helm', version: 'v1.10.0' } },
    },
  });
  expect(resources()['gateway-namespace'].spec.managementPolicies).toEqual(['Observe', 'Create', 'Update']);
  expect(manifest('gateway-class').spec.parametersRef).toEqual({ ...proxyRef, namespace: 'serving-system' });
  expect(manifest('gateway').spec).toEqual({
    gatewayClassName: 'envoy',
    listeners: [{ name: 'http', port: 80, protocol: 'HTTP', allowedRoutes: { namespaces: { from: 'All' } } }],
  });
  expect(xr.status.gateway).toEqual({
    address: ADDRESS,
    addresses: [{ type: 'IPAddress', value: ADDRESS }],
    url: `http://${ADDRESS}`,
    exposure: 'Private',
    name: 'inference-gateway',
    namespace: 'serving-system',
  });
});

test('a cloud identity goes into both provider configs', async () => {
  const { resources } = await stack({
    secrets: [...secrets, { type: 'GoogleApplicationCredentials', name: 'gcp', key: 'key.json' }],
  });
  const from = (name: string, key: string) => ({
    source: 'Secret',
    secretRef: { namespace: 'default', name, key },
  });
  const spec = {
    credentials: from('workload', 'kubeconfig'),
    identity: { type: 'GoogleApplicationCredentials', ...from('gcp', 'key.json') },
  };
  expect([resources()['provider-config-kubernetes'].spec, resources()['provider-config-helm'].spec]).toEqual([
    spec,
    spec,
  ]);
});

test("providerConfigRef composes no configs, and wins over the Composition's secrets", async () => {
  const { resources, isReady } = await stack(
    { secrets: undefined, providerConfigRef: { name: 'theirs' } },
    { defaults: { secrets } },
    (world) => world.addCluster('theirs'),
  );
  expect(Object.keys(resources()).join()).not.toContain('provider-config');
  expect(resources()['envoy-gateway'].spec.providerConfigRef).toEqual({
    kind: 'ClusterProviderConfig',
    name: 'theirs',
  });
  expect(isReady()).toBe(true);
});

test('the XR wins over defaults: maps merge, and lists replace', async () => {
  const listener = (port: number) => ({ name: `p${port}`, port, protocol: 'HTTP' });
  const { manifest } = await stack(
    { gateway: { listeners: [listener(8080)], service: { annotations: { a: 'xr' } } }, theirField: 1 },
    {
      defaults: {
        gateway: {
          replicas: 5,
          listeners: [listener(80), listener(81)],
          service: { annotations: { a: 'default', b: 'default' } },
        },
      },
    },
  );
  expect(manifest('gateway').spec.listeners).toMatchObject([listener(8080)]);
  expect(manifest('gateway-proxy').spec.provider.kubernetes).toEqual({
    envoyDeployment: { replicas: 5 },
    envoyService: {
      type: 'LoadBalancer',
      externalTrafficPolicy: 'Cluster',
      loadBalancerSourceRanges: expect.any(Array),
      annotations: expect.objectContaining({ a: 'xr', b: 'default' }),
    },
  });
});

test('with a class that is not ours, the EnvoyProxy hangs on the Gateway', async () => {
  const off = { enabled: false };
  const { manifest, resources, isReady } = await stack(
    {
      gateway: { className: 'theirs' },
      components: { 'gateway-class': off, 'envoy-gateway': off },
    },
    {},
    ({ workload }) => workload.put(...ENVOY_GATEWAY_CRDS),
  );
  expect(manifest('gateway').spec).toMatchObject({
    gatewayClassName: 'theirs',
    infrastructure: { parametersRef: proxyRef },
  });
  expect(Object.keys(resources()).join()).not.toMatch(/helm|class/);
  expect(isReady()).toBe(true);
});

test('observed names win over new defaults', async () => {
  const { world, use } = await stack();
  const before = world.state();
  await use({
    status: { addresses: 'status.gateway.addresses', url: 'status.gateway.url' },
    defaults: { gateway: { name: 'a', namespace: 'b', className: 'c' } },
    components: [{ name: 'envoy-gateway', releaseName: 'd', namespace: 'e' }],
  });
  expect(world.state()).toBe(before);
});

test.each<[string, object]>([
  ['spec.gateway.name: cannot change from inference-gateway', { gateway: { name: 'other' } }],
  ['spec.gateway.namespace: cannot change from serving-system', { gateway: { namespace: 'other' } }],
  ['spec.gateway.className: cannot change from envoy', { gateway: { className: 'other' } }],
  ['spec.providerConfigRef: cannot be set', { secrets: undefined, providerConfigRef: { name: 'other' } }],
])('%s', async (message, spec) => {
  const { edit, pass, xr, deleted } = await stack();
  await edit(spec);
  expect(pass().fatal).toContain(message);
  expect([xr.status.gateway.address, deleted()]).toEqual([ADDRESS, []]);
});

test('the config in use wins over a new default', async () => {
  const { use, resources, pass } = await stack(
    { secrets: undefined },
    { defaults: { providerConfigRef: { name: 'old' } } },
    (world) => world.addCluster('old'),
  );
  await use({ defaults: { providerConfigRef: { name: 'new' } } });
  expect([pass().fatal, resources().gateway.spec.providerConfigRef.name]).toEqual([undefined, 'old']);
});

test("another type of Service hides the Composition's load balancer options", async () => {
  const { manifest } = await stack(
    { gateway: { service: { type: 'ClusterIP' } } },
    { defaults: { gateway: { service: { loadBalancerClass: 'nlb' } } } },
  );
  expect(manifest('gateway-proxy').spec.provider.kubernetes.envoyService).toEqual({ type: 'ClusterIP' });
});

test('a misspelt providerConfigRef can be put right while nothing is installed', async () => {
  const { edit, isReady } = await stack(
    { secrets: undefined, providerConfigRef: { name: 'typo' } },
    {},
    (world) => world.addCluster('right'),
  );
  await edit({ providerConfigRef: { name: 'right' } });
  expect(isReady()).toBe(true);
});

test('the stack waits for an earlier resource and a late kubeconfig, and is deleted before that resource', async () => {
  let late = {};
  const cloud = (_: any, desired: any) => {
    desired.resources.cloud = {
      resource: { apiVersion: 'example.org/v1', kind: 'Cluster', spec: { forProvider: {} } },
    };
    desired.composite.resource = { status: { stack: late } };
  };
  const { world, resources, condition, deleted } = await settled(platform(), (world) => {
    world.pipelines.Platform = [
      cloud,
      input('Stack', { dependsOn: ['cloud'], specFrom: ['spec', 'status.stack'] }),
    ];
    world.providers.unready.add('cloud');
  });
  expect(Object.keys(resources())).toEqual(['cloud']);
  expect(condition('GatewayReady').message).toBe('The Gateway waits for cloud (not Ready yet).');
  world.providers.unready.clear();
  await world.settle();
  expect(condition('GatewayReady').message).toContain('no Kubeconfig yet');

  late = { secrets };
  await world.settle();
  expect(condition('GatewayReady').reason).toBe('Available');
  expect(resources()['usage-cloud-by-provider-config-kubernetes'].spec.of).toMatchObject({
    kind: 'Cluster',
    resourceRef: { name: resources().cloud.metadata.name },
  });
  late = {};
  await world.settle();
  expect([deleted(), condition('ComponentsReady').reason]).toEqual([[], 'WaitingForComponents']);
});

test("a cluster-scoped XR composes into the Input's namespace, and keeps to it", async () => {
  const { world, resources, pass, isReady } = await settled(
    { ...platform({ secrets }), metadata: { name: 'demo' } },
    (world) => {
      world.pipelines.Platform = [input('Stack')];
      world.apply(kubeconfigSecret('workload', 'workload', 'first'));
    },
  );
  expect(pass().fatal).toContain('input.namespace: is required');
  for (const namespace of ['first', 'second']) {
    world.pipelines.Platform = [input('Stack', { namespace })];
    await world.settle();
    expect([...new Set(Object.values(resources()).map(({ metadata }) => metadata.namespace))]).toEqual([
      'first',
    ]);
  }
  expect(isReady()).toBe(true);
});

test('the URL is https if the annotations of the Service make the load balancer end TLS', async () => {
  const annotations = { 'service.beta.kubernetes.io/aws-load-balancer-ssl-cert': 'arn' };
  const listeners = [{ name: 'http', protocol: 'HTTP', port: 443 }];
  const { xr } = await stack({ gateway: { listeners, service: { annotations } } });
  expect(xr.status.gateway.url).toBe(`https://${xr.status.gateway.address}`);
});
