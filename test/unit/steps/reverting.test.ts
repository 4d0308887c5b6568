// A value that is no longer stated stays as it is installed. That must not keep a value that was never installed.
import { chart, servingStack } from '../../../testkit/model/index.ts';
import { settled, stack } from './support.ts';

const CANNOT_PULL = 'failed to pull chart: not found';
const components = [chart('cache', { version: undefined, defaultVersion: '1.0.0' })];
const stating = (version?: string) => ({ components: { cache: { version } } });

describe('once a chart version is no longer stated', () => {
  type Stack = Awaited<ReturnType<typeof stack>>;
  const versionsIn = ({ resources, world }: Stack) => ({
    asked: resources().cache.spec.forProvider.chart.version,
    installed: world.workload.get('HelmRelease cache/cache')?.spec.version,
    claimed: world.workload.get('ConfigMap default/helm-release.cache.cache')?.data.version,
  });
  const all = (version: string) => ({ asked: version, installed: version, claimed: version });

  /** The repository has only these versions. */
  const offering =
    (...versions: string[]) =>
    ({ workload }: Stack['world']) =>
      (workload.refuses = ({ kind, spec }) =>
        kind === 'HelmRelease' && spec.chart === 'cache' && !versions.includes(spec.version)
          ? CANNOT_PULL
          : undefined);

  test('one that cannot be pulled gives way to the installed one, and not to the default', async () => {
    const made = await stack(stating('2.0.0'), { components }, offering('1.0.0', '2.0.0'));
    await made.edit(stating('2.0.99'));
    expect(made.condition('ComponentsReady').reason).toBe('ComponentFailed');
    await made.edit(stating());
    expect([versionsIn(made), made.isReady()]).toEqual([all('2.0.0'), true]);
  });

  test('one whose upgrade fails gives way to the one that it is rolled back to', async () => {
    const made = await stack({}, { components });
    made.world.providers.failing.set('cache', 'timed out');
    await made.edit(stating('2.0.0'));
    await made.edit(stating());
    for (let wait = 0; wait < 3; wait++) await made.world.settle(60);
    made.world.providers.failing.clear();
    for (let wait = 0; wait < 3; wait++) await made.world.settle(600);
    expect([versionsIn(made), made.isReady()]).toEqual([all('1.0.0'), true]);
  });

  test('one that was never installed gives way to the default', async () => {
    const made = await stack(stating('2.0.99'), { components }, offering('1.0.0'));
    expect(made.condition('ComponentsReady').reason).toBe('ComponentFailed');
    await made.edit(stating());
    expect([versionsIn(made), made.isReady()]).toEqual([all('1.0.0'), true]);
  });

  test('one that is installed stays, also through an outage that follows a loss of status', async () => {
    const made = await stack(stating('2.0.0'), { components });
    await made.edit(stating());
    made.world.loseStatus(made.resources().cache);
    made.world.workload.down = true;
    await made.world.settle(600);
    made.world.workload.down = false;
    await made.world.settle(600);
    expect(versionsIn(made)).toEqual(all('2.0.0'));
  });
});

test.each([
  ['an installed proxy gets back the drain timeout that it has', { gateway: { drainSeconds: 30 } }, '30s'],
  ['a proxy that was never created gets the default drain timeout', undefined, '900s'],
])('once a patch that the cluster refuses is removed, %s', async (_, before, expected) => {
  const manifest = { spec: { shutdown: { drainTimeout: 'soon' } } };
  const patches = { 'gateway-proxy': { spec: { forProvider: { manifest } } } };
  const made = await settled(servingStack(before ?? { patches }), ({ workload }) => {
    workload.refuses = ({ spec }) => (spec?.shutdown?.drainTimeout === 'soon' ? 'not a duration' : undefined);
  });
  await made.edit({ gateway: undefined, patches });
  expect(made.condition('ComponentsReady').message).toContain('not a duration');
  await made.edit({ patches: undefined });
  expect([made.manifest('gateway-proxy').spec.shutdown.drainTimeout, made.isReady()]).toEqual([
    expected,
    true,
  ]);
});
