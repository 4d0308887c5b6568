import {
  chart,
  ENVOY_GATEWAY_CRDS,
  extensionCrds,
  kubeconfigSecret,
  secrets,
  servingStack,
} from '../../../testkit/model/index.ts';
import { settled, stack } from './support.ts';

const WAKE = 'servingstack.fn.crossplane.io/wake';

const versionOf = (s, key = 'envoy-gateway') => s.resources()[key].spec.forProvider.chart.version;

const fullStack = () =>
  settled(servingStack({ crossplane: { compositionRef: { name: 'serving-stack-full' } } }), (world) =>
    world.apply(extensionCrds),
  );

/** Gives a Release the status that provider-helm would, and keeps the model's provider from replacing it. */
async function report(s, key, { state, failed = 0, version = undefined, error = undefined }) {
  const release = s.resources()[key];
  const common = {
    lastTransitionTime: new Date(s.world.now).toISOString(),
    observedGeneration: release.metadata.generation,
  };
  s.world.providers.frozen.add(key);
  release.status = {
    failed,
    atProvider: { state, version, releaseDescription: 'context deadline exceeded' },
    conditions: [
      { type: 'Ready', status: 'False', reason: 'Unavailable', ...common },
      { type: 'Synced', status: error ? 'False' : 'True', message: error, ...common },
    ],
  };
  await s.world.settle();
  return () => s.resources()[key].metadata.annotations[WAKE];
}

describe('versions', () => {
  const app = (fields) => ({ components: [chart('app', { version: undefined, ...fields })] });

  test('a new default reaches new clusters only', async () => {
    const s = await stack({}, app({ defaultVersion: '1.0.0' }));
    await s.use(app({ defaultVersion: '2.0.0' }));
    expect(versionOf(s, 'app')).toBe('1.0.0');
    expect(versionOf(await stack({}, app({ defaultVersion: '2.0.0' })), 'app')).toBe('2.0.0');
  });

  test('a version that the Composition or the spec states is installed', async () => {
    const s = await stack({}, app({ defaultVersion: '1.0.0' }));
    await s.use(app({ defaultVersion: '1.0.0', version: '2.0.0' }));
    expect(versionOf(s, 'app')).toBe('2.0.0');
    await s.edit({ versions: { app: '3.0.0' } });
    expect(versionOf(s, 'app')).toBe('3.0.0');
  });

  test('the built-in version does not replace an installed one', async () => {
    const s = await stack({ versions: { envoyGateway: 'v1.8.1' } });
    await s.edit({ versions: {} });
    expect(versionOf(s)).toBe('v1.8.1');
    expect(versionOf(await stack())).toBe('v1.10.0');
    expect(versionOf(await fullStack())).toBe('v1.10.0');
  });

  test('a misspelt key is named, with the right one', async () => {
    const s = await stack({ versions: { 'envoy-gateway': 'v1.8.2' } });
    expect(s.isReady()).toBe(true);
    expect(s.condition('ComponentsReady')).toMatchObject({
      reason: 'Degraded',
      message: expect.stringMatching(/spec\.versions\.envoy-gateway.*did you mean "envoyGateway"/),
    });
  });

  test("a key for another Composition's chart is mentioned, and is no fault", async () => {
    const s = await stack({ versions: { gatewayApi: 'v1.5.1' } });
    expect(s.condition('ComponentsReady')).toMatchObject({
      reason: 'Available',
      message: expect.stringContaining('spec.versions.gatewayApi'),
    });
  });

  test.each(['1.9.3', '~1.9.0'])(
    'the version %s, which Helm resolves to v1.9.3, is named',
    async (envoyGateway) => {
      const s = await stack({ versions: { envoyGateway } });
      await report(s, 'envoy-gateway', { state: 'deployed', version: 'v1.9.3' });
      expect(s.condition('ComponentsReady')).toMatchObject({
        reason: 'ComponentFailed',
        message: expect.stringContaining('write its version as v1.9.3'),
      });
    },
  );

  test.each([
    ['failed to pull chart: gateway-helm:v9: not found', "check the chart's name, repository and version"],
    ['cannot get credentials secret: Secret "workload" not found', 'create that Secret'],
    ['failed to install CRD crds/gatewayapi-crds.yaml: conflict with "kube-addon-manager"', 'skipCRDs'],
  ])('the error "%s" comes with its fix', async (error, fix) => {
    const s = await stack();
    await report(s, 'envoy-gateway', { state: undefined, error });
    expect(s.condition('ComponentsReady').message).toContain(fix);
  });
});

describe('waking provider-helm', () => {
  test('a Release at rest has no wake annotation', async () => {
    expect((await stack()).resources()['envoy-gateway'].metadata.annotations[WAKE]).toBeUndefined();
  });

  test('an upgraded Release is woken, and only once', async () => {
    const s = await stack();
    const wake = await report(s, 'envoy-gateway', { state: 'deployed' });
    const first = wake();
    expect(first).toBeDefined();
    await s.world.settle(3600);
    expect(wake()).toBe(first);
  });

  test('each retry is woken after a longer pause', async () => {
    const s = await stack();
    const wake = await report(s, 'envoy-gateway', { state: 'failed', failed: 1 });
    expect(wake()).toBeUndefined();
    expect(s.pass().ttl).toBeLessThanOrEqual(15);
    await s.world.settle(15);
    const first = wake();
    expect(first).toBeDefined();

    await report(s, 'envoy-gateway', { state: 'failed', failed: 3 });
    await s.world.settle(30);
    expect(wake()).toBe(first);
    await s.world.settle(30);
    expect(wake()).not.toBe(first);
  });

  test('the condition says when the retries have ended', async () => {
    const s = await stack();
    await report(s, 'envoy-gateway', { state: 'failed', failed: 9 });
    await s.world.settle(600);
    expect(s.condition('ComponentsReady').message).not.toContain('has stopped');
    const wake = await report(s, 'envoy-gateway', { state: 'failed', failed: 10 });
    // The provider is woken for the last retry. Its status stays the same while Helm waits for the pods.
    await s.world.settle(600);
    await s.world.settle(540);
    const last = wake();
    expect(last).toContain('retries=10');
    expect(s.condition('ComponentsReady').message).not.toContain('has stopped');

    await report(s, 'envoy-gateway', { state: 'failed', failed: 10, error: 'failed to install release' });
    await report(s, 'envoy-gateway', { state: 'failed', failed: 10 });
    expect(s.condition('ComponentsReady').message).toMatch(/deadline exceeded.*has stopped after 10 retries/);
    expect(wake()).toBe(last);
  });

  test('it also says so if the last retry was over before the wake', async () => {
    const s = await stack();
    await report(s, 'envoy-gateway', { state: 'failed', failed: 10 });
    await s.world.settle(600);
    await s.world.settle(601);
    expect(s.condition('ComponentsReady').message).toContain('has stopped after 10 retries');
  });
});

describe('waiting for pods', () => {
  test('the Composition and the spec set it for each chart', async () => {
    const components = [chart('a'), chart('b', { waitTimeout: '90s' }), chart('c', { wait: true })];
    const s = await stack({ components: { c: { wait: false, skipCRDs: true } } }, { components });
    const [a, b, c] = ['a', 'b', 'c'].map((key) => s.resources()[key].spec.forProvider);
    expect(a).toMatchObject({ wait: true, waitTimeout: '9m0s' });
    expect(b).toMatchObject({ wait: true, waitTimeout: '1m30s' });
    expect(c).toMatchObject({ wait: false, skipCRDs: true });
  });

  test.each(['10m', '0s', 'soon'])('a waitTimeout of %s is refused', async (waitTimeout) => {
    const s = await stack({ components: { 'envoy-gateway': { waitTimeout } } });
    expect(s.pass().fatal).toContain('spec.components.envoy-gateway.waitTimeout: must');
  });

  test('the full stack does not wait for charts that run a pod on every node', async () => {
    const resources = (await fullStack()).resources();
    for (const key of ['node-feature-discovery', 'dra-driver', 'prometheus'])
      expect(resources[key].spec.forProvider.wait).toBe(false);
  });
});

test('the full stack lets Envoy Gateway list InferencePools before it installs it', async () => {
  const { world } = await fullStack();
  const grants = world.log.filter((line) => line.startsWith('created envoy-gateway-rbac'));
  expect(grants).toHaveLength(2);
  for (const grant of grants)
    expect(world.log.indexOf(grant)).toBeLessThan(world.log.indexOf('created envoy-gateway'));
});

describe('identities', () => {
  const withIdentity = (identity) => stack({ secrets: [...secrets, identity] });
  const identities = (s) =>
    ['kubernetes', 'helm'].map((provider) => s.resources()[`provider-config-${provider}`].spec.identity);

  test.each([
    { type: 'AWSWebIdentityCredentials' },
    { type: 'AWSWebIdentityCredentials', name: 'unused', key: 'unused' },
    { type: 'GoogleApplicationCredentials' },
  ])("%j is the provider pod's own identity", async (identity) => {
    const injected = { type: identity.type, source: 'InjectedIdentity' };
    expect(identities(await withIdentity(identity))).toEqual([injected, injected]);
  });

  const needSecrets = [
    'AzureServicePrincipalCredentials',
    'AzureWorkloadIdentityCredentials',
    'NebiusServiceAccountCredentials',
    'UpboundTokens',
  ];

  test.each([...needSecrets, 'GoogleApplicationCredentials'])('%s reads its Secret', async (type) => {
    const [identity] = identities(await withIdentity({ type, name: 'login', key: 'json' }));
    expect(identity).toEqual({
      type,
      source: 'Secret',
      secretRef: { namespace: 'default', name: 'login', key: 'json' },
    });
  });

  test.each(needSecrets)('%s with no Secret is refused', async (type) => {
    expect((await withIdentity({ type })).pass().fatal).toContain('spec.secrets[1].name: is required');
  });
});

describe('a Secret in another namespace', () => {
  const elsewhere = { secrets: [{ ...secrets[0], namespace: 'vault' }] };

  test('is named, and no chart is started', async () => {
    const s = await stack(elsewhere);
    expect(s.resources()['envoy-gateway']).toBeUndefined();
    expect(s.condition('ComponentsReady')).toMatchObject({
      reason: 'ComponentFailed',
      message: expect.stringMatching(/spec\.secrets\[0\]\.namespace.*copy the Secret to default/),
    });
  });

  test('works for a stack with no charts', async () => {
    const s = await stack(
      { ...elsewhere, components: { 'envoy-gateway': { enabled: false } } },
      {},
      (world) => {
        world.apply(kubeconfigSecret('workload', 'workload', 'vault'));
        world.workload.put(...ENVOY_GATEWAY_CRDS);
      },
    );
    expect(s.isReady()).toBe(true);
  });

  test('loses nothing that is installed', async () => {
    const s = await stack();
    await s.edit(elsewhere);
    expect(s.deleted()).toEqual([]);
    expect(s.xr.status.gateway.address).toBeDefined();
  });
});
