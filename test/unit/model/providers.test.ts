import { conditionOf, crdOf, manifest, World } from '../../../testkit/model/index.ts';
import { health, objectOf, releaseOf, settings, TARGET } from './support.ts';

let world: World;
beforeEach(() => void (world = new World()));

async function settled(object: object) {
  const stored = world.apply(object);
  await world.settle();
  return stored;
}

const limitedTo = (...managementPolicies: string[]) => objectOf('a', settings(), { managementPolicies });

describe('an Object', () => {
  test("applies over someone else's object, keeps their other fields, and deletes it", async () => {
    world.workload.put(settings({ a: 'theirs', b: 'theirs' }));
    const { uid } = world.workload.get(TARGET).metadata;
    const object = await settled(objectOf('a'));
    expect(world.workload.get(TARGET)).toMatchObject({
      metadata: { uid, generation: 2 },
      data: { a: '1', b: 'theirs' },
    });
    world.delete(object);
    await world.settle();
    expect(world.workload.log.slice(-2)).toMatchObject([
      { action: 'change', target: TARGET, by: { resource: { name: 'a' } } },
      { action: 'delete', target: TARGET },
    ]);
  });

  test('that may not update is never Ready on an object that it did not apply, unless a query says so', async () => {
    world.workload.put(settings());
    const object = await settled(limitedTo('Observe', 'Create'));
    expect([health(object), object.status.atProvider.manifest.data]).toEqual([
      [undefined, 'True'],
      { a: '1' },
    ]);
    world.patch(object, {
      spec: { readiness: { policy: 'DeriveFromCelQuery', celQuery: 'has(object.data)' } },
    });
    await world.settle();
    expect([health(object), world.workload.written('change')]).toEqual([['True', 'True'], []]);
  });

  test('that only observes creates nothing, and stays Ready when its target goes', async () => {
    const object = await settled(limitedTo('Observe'));
    expect(health(object)).toEqual([undefined, 'False']);
    world.workload.put(settings());
    await world.settle();
    world.workload.delete(settings());
    await world.settle();
    expect([health(object), object.status.atProvider.manifest.kind]).toEqual([
      ['True', 'False'],
      'ConfigMap',
    ]);
  });

  test('with policies that are not supported does nothing', async () => {
    const object = await settled(limitedTo('Observe', 'Update', 'Delete'));
    expect(conditionOf(object, 'Synced').message).toContain('not supported');
  });

  test('stays Ready in an outage, and can be deleted then only without its Delete policy', async () => {
    const object = await settled(objectOf('a'));
    world.workload.down = true;
    world.delete(object);
    await world.settle();
    expect([world.has(object), health(object)]).toEqual([true, ['True', 'False']]);
    world.patch(object, { spec: { managementPolicies: ['Observe'] } });
    await world.settle();
    expect([world.has(object), world.workload.written('delete')]).toEqual([false, []]);
  });

  test('cannot be deleted while the cluster refuses its manifest', async () => {
    world.workload.refuses = ({ data }) => (data?.a === 'bad' ? 'a is bad' : undefined);
    await settled(objectOf('a'));
    const object = await settled(objectOf('a', settings({ a: 'bad' })));
    world.delete(object);
    await world.settle();
    expect([world.has(object), world.workload.written('delete')]).toEqual([true, []]);
  });

  test('orphans what it had under another name', async () => {
    await settled(objectOf('a'));
    await settled(objectOf('a', manifest('ConfigMap', 'other', 'default')));
    expect(world.workload.written('create')).toEqual([TARGET, 'ConfigMap default/other']);
    expect(world.workload.written('delete')).toEqual([]);
  });

  test('shares a target with another, which it fights at each poll and deletes', async () => {
    const first = await settled(objectOf('a'));
    await settled(objectOf('b', settings({ a: '2' })));
    await world.settle(600);
    expect(world.workload.written('change')).toHaveLength(3);
    world.delete(first);
    await world.settle();
    expect(world.workload.written('delete')).toEqual([TARGET]);
  });

  test.each([
    ['namespaces "nowhere" not found', objectOf('a', manifest('ConfigMap', 'a', 'nowhere'))],
    ['no matches for kind', objectOf('a', { ...settings(), apiVersion: 'example.org/v1', kind: 'Thing' })],
    ['cannot get provider config', objectOf('a', settings(), { providerConfigRef: { name: 'typo' } })],
  ])('says %s', async (words, object) => {
    expect(conditionOf(await settled(object), 'Synced').message).toContain(words);
  });

  test('holds its provider config back', async () => {
    const object = await settled(objectOf('a'));
    const config = { ...object, kind: 'ClusterProviderConfig', metadata: { name: 'workload' } };
    world.delete(config);
    await world.settle();
    expect(world.has(config)).toBe(true);
    world.delete(object);
    await world.settle();
    expect([world.has(config), world.workload.written('delete')]).toEqual([false, [TARGET]]);
  });

  test('is not looked at before its poll, once the providers are not eager', async () => {
    world.providers.eager = false;
    const object = await settled(objectOf('a'));
    world.workload.down = true;
    await world.settle(500);
    expect(health(object)).toEqual(['True', 'True']);
    await world.settle(100);
    expect(health(object)).toEqual(['True', 'False']);
  });
});

describe('a workload cluster', () => {
  test('ignores the namespace of a cluster-scoped kind', () => {
    world.workload.put(manifest('Node', 'n', 'stray'), manifest('Node', 'n'));
    expect(world.workload.log.filter(({ target }) => target.startsWith('Node'))).toMatchObject([
      { action: 'create', target: 'Node n' },
    ]);
  });

  test.each([manifest('Namespace', 'edge'), crdOf('Thing', 'example.org')])(
    'deletes what a $kind holds',
    (holder) => {
      const thing = { ...manifest('Thing', 'a', 'edge'), apiVersion: 'example.org/v1' };
      world.workload.put(crdOf('Thing', 'example.org'), thing);
      world.workload.delete(holder);
      expect(world.workload.log.at(-1)).toMatchObject({ action: 'delete', target: 'Thing edge/a' });
      expect(world.workload.get('Thing edge/a')).toBeUndefined();
    },
  );
});

describe('a Release', () => {
  test.each<[string, (release: any) => unknown]>([
    ['ten minutes pass', () => (world.now += 600_000)],
    ['an annotation changes', (release) => world.patch(release, { metadata: { annotations: { a: 'b' } } })],
  ])('is not Ready after an upgrade until %s', async (_, wake) => {
    await settled(releaseOf('1.0.0'));
    const release = await settled(releaseOf('2.0.0'));
    await world.settle(500);
    expect(health(release)).toEqual(['False', 'True']);
    expect(release.status.atProvider).toMatchObject({ state: 'deployed', revision: 2 });
    wake(release);
    await world.settle();
    expect(health(release)).toEqual(['True', 'True']);
  });

  test('that fails is uninstalled and retried up to its limit', async () => {
    world.providers.failing.set('app', 'timed out');
    const release = await settled(releaseOf('1.0.0'));
    for (let polls = 0; polls < 4; polls++) await world.settle(600);
    expect(world.workload.written('delete')).toEqual(['HelmRelease apps/app', 'HelmRelease apps/app']);
    expect(release.status).toMatchObject({ failed: 2, atProvider: { state: 'failed', revision: 1 } });
  });

  test('whose upgrade fails is rolled back', async () => {
    await settled(releaseOf('1.0.0'));
    world.providers.failing.set('app', 'timed out');
    await settled(releaseOf('2.0.0'));
    expect(world.workload.get('HelmRelease apps/app')).toMatchObject({
      spec: { version: '1.0.0' },
      status: { state: 'deployed', revision: 3 },
    });
  });
});
