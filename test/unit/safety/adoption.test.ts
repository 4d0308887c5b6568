// A stack meets what someone else has installed, or lets go of what it has installed itself.
import {
  chart,
  ENVOY_GATEWAY_CRDS,
  extensionCrds,
  helmReleaseOf,
  inferenceCluster,
  manifest,
  servingStack,
} from '../../../testkit/model/index.ts';
import { settled, stack } from '../steps/support.ts';
import { besideAnother, GATEWAY, MARK, messageOf, reasonOf, writersOf } from './support.ts';

const RELEASE = 'HelmRelease cache/cache';
const CLAIM = 'ConfigMap default/helm-release.cache.cache';
const SETTINGS = 'ConfigMap x/settings';
const WAYS_OUT = /switch the component off .*, or set adoptOrphans/;

const settings = { ...manifest('ConfigMap', 'settings', 'x'), data: { by: 'the stack' } };
const cache = (fields = {}) => chart('cache', { version: undefined, defaultVersion: '1.0.0', ...fields });
const installByHand =
  (spec = {}) =>
  ({ workload }) =>
    workload.put(
      manifest('Namespace', 'cache'),
      helmReleaseOf('cache', 'cache', { version: '2.0.0', values: { replicas: 3 }, ...spec }),
    );

describe('a Helm release that was installed by hand', () => {
  test('is a Conflict with both ways out, and is neither changed, claimed nor uninstalled', async () => {
    const { world, xr, condition } = await stack({}, { components: [cache()] }, installByHand());
    expect(condition('ComponentsReady')).toMatchObject({
      reason: 'Conflict',
      message: expect.stringContaining('Helm release cache/cache is Blocked: it exists already'),
    });
    expect(condition('ComponentsReady').message).toMatch(WAYS_OUT);
    world.delete(xr);
    await world.settle();
    expect([writersOf(world, RELEASE), writersOf(world, CLAIM), world.has(xr)]).toEqual([[], [], false]);
  });

  test('is left alone also if it was installed after our own install had failed', async () => {
    const { world, xr, condition } = await stack({}, { components: [cache()] }, ({ workload }) => {
      workload.refuses = ({ spec }) => (spec?.version === '1.0.0' ? 'failed to pull chart' : undefined);
    });
    expect(condition('ComponentsReady').reason).toBe('ComponentFailed');
    installByHand()(world);
    await world.settle(600);
    expect(condition('ComponentsReady').reason).toBe('Conflict');
    world.delete(xr);
    await world.settle();
    expect(writersOf(world, RELEASE)).toEqual([]);
  });

  test("keeps a full stack from touching the cluster's own cert-manager, until that component is off", async () => {
    const full = inferenceCluster('gpu', {
      crossplane: { compositionRef: { name: 'inference-cluster-full' } },
    });
    const { world, xr, edit, condition } = await settled(full, (world) => {
      world.apply(extensionCrds);
      const theirs = helmReleaseOf('cert-manager', 'cert-manager', { version: 'v1.99.0' });
      world.workload.put(manifest('Namespace', 'cert-manager'), theirs);
    });
    expect(condition('Schedulable').reason).toBe('Conflict');
    await edit({ components: { 'cert-manager': { enabled: false } } });
    expect(condition('Schedulable').reason).toBe('Available');
    world.delete(xr);
    await world.settle();
    expect(writersOf(world, 'HelmRelease cert-manager/cert-manager')).toEqual([]);
  });

  test.each([
    ['a default', {}, '2.0.0'],
    ['an older stated version', { version: '1.5.0', defaultVersion: undefined }, '2.0.0'],
    ['a newer stated version', { version: '3.0.0', defaultVersion: undefined }, '3.0.0'],
  ])('is adopted under adoptOrphans, and never downgraded by %s', async (_, fields, version) => {
    const { world, edit, isReady } = await stack({}, { components: [cache(fields)] }, installByHand());
    await edit({ adoptOrphans: true });
    await edit({ adoptOrphans: false });
    await world.settle(1000);
    const written = world.workload.log.filter(({ by, target }) => by && target === RELEASE);
    expect([...new Set(written.map(({ after }) => after.spec.version))]).toEqual([version]);
    expect([isReady(), world.workload.get(CLAIM).data.version]).toEqual([true, version]);
  });

  test('is never adopted if it is of another chart', async () => {
    const { world, condition } = await stack(
      { adoptOrphans: true },
      { components: [cache()] },
      installByHand({ chart: 'other' }),
    );
    expect(condition('ComponentsReady')).toMatchObject({
      reason: 'Conflict',
      message: expect.stringContaining('another chart than cache'),
    });
    expect(writersOf(world, RELEASE)).toEqual([]);
  });

  test('is not ours for a claim that an earlier release of another chart has left', async () => {
    const { world, xr } = await stack({ deletionPolicy: 'Orphan' }, { components: [cache()] });
    world.delete(xr);
    await world.settle(1000);
    world.workload.delete(world.workload.get(RELEASE));
    installByHand({ chart: 'other' })(world);
    world.workload.log.length = 0;
    const again = world.apply(servingStack());
    await world.settle();
    expect(writersOf(world, RELEASE)).toEqual([]);
    expect(messageOf(again, 'ComponentsReady')).toContain('another chart than cache');
  });

  test('finds no claim of a stack that was deleted just as it made one', async () => {
    const { world, xr } = await stack();
    world.patch(xr, { spec: { extraComponents: [chart('cache')] } });
    for (let round = 0; round < 20 && !world.workload.get(CLAIM); round++) await world.round();
    expect(world.workload.get(CLAIM)).toBeDefined();
    world.delete(xr);
    await world.settle(1000);
    expect([world.workload.get(RELEASE), world.workload.get(CLAIM)]).toEqual([undefined, undefined]);
  });

  test("makes way once it is uninstalled, for the stack's own version", async () => {
    const { world, isReady } = await stack({}, { components: [cache()] }, installByHand());
    world.workload.delete(world.workload.get(RELEASE));
    await world.settle(600);
    expect([isReady(), world.workload.get(RELEASE).spec.version]).toEqual([true, '1.0.0']);
  });

  test('is left alone if it comes after the stack has found none', async () => {
    const { world, xr, resources, condition } = await stack();
    world.patch(xr, { spec: { extraComponents: [chart('cache')] } });
    for (let pass = 0; pass < 5 && !resources().cache?.spec.managementPolicies.includes('Create'); pass++) {
      world.runControllers();
      await world.reconcile(xr);
    }
    expect(resources().cache.spec.managementPolicies).toContain('Create');
    installByHand()(world);
    await world.settle();
    expect(condition('ComponentsReady').reason).toBe('Conflict');
    world.delete(xr);
    await world.settle();
    expect(writersOf(world, RELEASE)).toEqual([]);
  });
});

describe('an object with no mark', () => {
  const components = [{ name: 'settings', manifests: [settings] }];
  const byHand = ({ workload }) => workload.put({ ...settings, data: { by: 'hand' } });

  test('is a Conflict with both ways out, and is neither changed nor deleted', async () => {
    const { world, xr, condition } = await stack({}, { components }, byHand);
    expect(condition('ComponentsReady')).toMatchObject({
      reason: 'Conflict',
      message: expect.stringMatching(WAYS_OUT),
    });
    world.delete(xr);
    await world.settle();
    expect(writersOf(world, SETTINGS)).toEqual([]);
  });

  test('is taken over under adoptOrphans, in place', async () => {
    const { world, isReady } = await stack({ adoptOrphans: true }, { components }, ({ workload }) =>
      workload.put(...ENVOY_GATEWAY_CRDS, manifest('Namespace', 'serving-system'), {
        ...manifest('Gateway', 'inference-gateway', 'serving-system'),
        apiVersion: 'gateway.networking.k8s.io/v1',
        spec: {},
      }),
    );
    expect([isReady(), world.workload.get(GATEWAY).metadata.annotations[MARK]]).toEqual([
      true,
      expect.stringMatching(/default\/demo on demo$/),
    ]);
    expect(world.workload.written('create')).not.toContain(GATEWAY);
  });
});

describe.each([
  ['orphan: true', { orphan: true }, {}],
  ['deletionPolicy: Orphan', {}, { deletionPolicy: 'Orphan' }],
])('a component that is switched off under %s', (_, fields, spec) => {
  const components = [cache(fields), { name: 'settings', manifests: [settings], ...fields }];
  const off = { components: { cache: { enabled: false }, settings: { enabled: false } } };
  const marks = ({ workload }) =>
    [CLAIM, SETTINGS].map((target) => workload.get(target)?.metadata.annotations?.[MARK]);

  test('stays with no mark, and another stack can adopt it, but only if it is told to', async () => {
    const { world, edit, condition } = await stack(spec, { components });
    await edit(off);
    expect([marks(world), condition('ComponentsReady').message]).toEqual([
      [undefined, undefined],
      expect.not.stringContaining('Removing'),
    ]);

    const metadata = { name: 'second', namespace: 'default' };
    const second = world.apply({ ...servingStack(besideAnother('second')), metadata });
    await world.settle();
    expect(messageOf(second, 'ComponentsReady')).toMatch(WAYS_OUT);
    world.patch(second, { spec: { adoptOrphans: true } });
    await world.settle();
    expect(reasonOf(second, 'ComponentsReady')).toBe('Available');
    expect(marks(world)).toEqual([expect.stringMatching(/on second$/), expect.stringMatching(/on second$/)]);
    expect(world.workload.written('delete')).toEqual([]);
  });

  test('while its cluster is out of reach is waited for, unless the whole cluster is let go', async () => {
    const { world, edit, condition } = await stack(spec, { components });
    world.workload.down = true;
    await edit(off);
    const waits = 'orphan' in fields;
    expect(condition('ComponentsReady').message.includes('Removing')).toBe(waits);
    world.workload.down = false;
    await world.settle();
    expect(marks(world).map((mark) => mark === undefined)).toEqual([waits, waits]);
  });
});
