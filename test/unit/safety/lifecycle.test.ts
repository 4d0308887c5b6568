// The phases that a resource goes through, what it says on the way, and what they cost.
import {
  inferenceCluster,
  manifest,
  released,
  servingStack,
  underTest,
} from '../../../testkit/model/index.ts';
import { stack } from '../steps/support.ts';
import {
  besideAnother,
  besideWest,
  CLAIM,
  LOCK,
  messageOf,
  objectsOf,
  reasonOf,
  selecting,
  SERVICE,
  serving,
  worldForPools,
  writersOf,
} from './support.ts';

const RELEASE = 'HelmRelease envoy-gateway-system/envoy-gateway';
const holding = (name: string) => ({ name, manifests: [manifest('ConfigMap', name, 'x')] });
const rightsOf = ({ spec, metadata }) => `${spec.managementPolicies}${metadata.labels[LOCK] ? ' lock' : ''}`;

test('a new resource never writes without the lock, and only a Gateway and a Release get Delete early', async () => {
  const world = worldForPools();
  const xr = world.apply(servingStack());
  const seen = { 'envoy-gateway': new Set(), 'gateway-class': new Set(), gateway: new Set() };
  await world.settle(0, () => {
    for (const [key, object] of Object.entries(world.resourcesOf(xr))) seen[key]?.add(rightsOf(object));
  });
  expect(Object.values(seen).map((each) => [...each])).toEqual([
    ['Observe', 'Observe lock', 'Observe,Create,Delete lock', '* lock'],
    ['Observe,Create lock', '* lock'],
    ['Observe lock', 'Observe,Create,Delete lock', '* lock'],
  ]);
});

test('a new cluster is Schedulable in at most one pass more than with v0.2.0', async () => {
  async function passesWith(version) {
    const world = worldForPools();
    world.use(version);
    const cluster = world.apply(inferenceCluster('east'));
    let passes = 0;
    for (; passes < 50 && reasonOf(cluster, 'Schedulable') !== 'Available'; passes++) await world.round();
    return passes;
  }
  const before = await passesWith(released('v0.2.0'));
  expect(before).toBeLessThan(50);
  expect(await passesWith(underTest)).toBeLessThanOrEqual(before + 1);
});

test('a lock is the same through any provider config, and differs between workload clusters', async () => {
  const { world, pool } = await besideWest();
  world.apply(inferenceCluster('twin', besideAnother('twin'), { gpu: 'l4' }));
  const locks = [];
  for (const [cluster, gpu] of Object.entries({ east: 'h100', twin: 'l4', west: 'a100' })) {
    world.patch(pool, { spec: selecting(gpu) });
    await world.settle();
    locks.push(world.resourcesOf(pool)[`headless-service-${cluster}`].metadata.labels[LOCK]);
  }
  expect(locks).toEqual([expect.any(String), locks[0], expect.any(String)]);
  expect(locks[2]).not.toBe(locks[0]);
});

describe('a waiting resource gives its phase and what it waits for', () => {
  test('while the UID of the cluster cannot be read, which holds up nothing that is installed', async () => {
    const { world, edit, condition } = await stack();
    world.providers.errors.set('cluster.uid', 'observe failed: namespaces "kube-system" is forbidden');
    await world.settle();
    expect(condition('Ready').status).toBe('True');
    await edit({ extraComponents: [holding('a')] });
    expect(condition('ComponentsReady').message).toMatch(
      /ConfigMap x\/a is Queued: it waits for the UID of namespace kube-system: ".*is forbidden"/,
    );
    expect(world.workload.get('ConfigMap x/a')).toBeUndefined();
  });

  test('while the provider has not created it', async () => {
    const { world, edit, condition } = await stack();
    world.providers.frozen.add('a');
    await edit({ extraComponents: [holding('a')] });
    expect(condition('ComponentsReady').message).toContain('x/a is Claiming: it waits for the provider');
  });

  test("while a pool's old Object on the same workload cluster has not gone", async () => {
    const { world, pool } = await serving({ pool: selecting('h100') });
    world.apply(inferenceCluster('twin', besideAnother('twin'), { gpu: 'l4' }));
    await world.settle();
    const old = world.resourcesOf(pool)['pool-east'];
    world.stuck.add('pool-east');
    world.workload.delete(world.workload.get('InferencePool ml/gpus'));
    world.patch(pool, { spec: selecting('l4') });
    await world.settle();
    expect(messageOf(pool, 'PoolsReady')).toContain(
      `is Queued: it waits for Object ml/${old.metadata.name}, which holds its lock and is being deleted`,
    );
  });
});

test('a Gateway and a chart are installed even if the providers reword that a target does not exist', async () => {
  const world = worldForPools();
  const { transport } = world;
  let reworded = 0;
  world.transport = (request, now) => {
    const parts = JSON.stringify(request).split('external resource does not exist');
    reworded += parts.length - 1;
    return transport(JSON.parse(parts.join('nothing is there')), now);
  };
  const xr = world.apply(servingStack());
  await world.settle();
  expect(reworded).toBeGreaterThan(0);
  expect(reasonOf(xr, 'Ready')).toBe('Available');
});

test.each([false, true])(
  'a chart from v0.1.0 is safe from a second stack before it has its claim (adoptOrphans: %s)',
  async (adoptOrphans) => {
    const world = worldForPools();
    world.use(released('v0.1.0'));
    const east = world.apply(inferenceCluster('east'));
    await world.settle();
    world.providers.frozen.add('envoy-gateway-claim');
    world.use(underTest);
    await world.settle();
    const claim = objectsOf(world, east)['envoy-gateway-claim'];
    world.pause(claim);
    world.providers.frozen.clear();
    world.workload.log.length = 0;

    const spec = {
      adoptOrphans,
      versions: { envoyGateway: 'v9.0.0' },
      gateway: { name: 'b', className: 'b' },
    };
    const west = world.apply(inferenceCluster('west', spec));
    await world.settle();
    world.pause(claim, false);
    await world.settle();
    expect([east, west].map((xr) => reasonOf(xr, 'ComponentsReady'))).toEqual(['Available', 'Conflict']);
    expect([writersOf(world, RELEASE), writersOf(world, CLAIM)]).toEqual([[], ['east']]);
  },
);

describe('an Object that is no longer wanted while it is Claiming', () => {
  const KEY = 'headless-service-west';

  /** A pool's move to west is called off once its new Object there may create. */
  async function calledOff(meanwhile: (moving: any) => void) {
    const { world, west, pool } = await besideWest();
    world.providers.frozen.add(KEY);
    world.patch(pool, { spec: selecting('a100') });
    await world.settle();
    const object = world.resourcesOf(pool)[KEY];
    expect(rightsOf(object)).toBe('Observe,Create lock');
    world.providers.frozen.clear();
    meanwhile({ world, west, object });
    world.patch(pool, { spec: selecting('h100') });
    await world.settle();
    west.down = false;
    await world.settle(1000);
    expect(world.has(object)).toBe(false);
    return west.log.filter(({ by }) => by?.key === KEY).map(({ action }) => action);
  }

  test.each([false, true])('deletes what it has just created (in an outage: %s)', async (down) => {
    const actions = await calledOff(({ world, west, object }) => {
      world.control(object);
      west.down = down;
    });
    expect(actions).toEqual(['create', 'delete']);
  });

  test("leaves a stranger's object alone", async () => {
    const [, name] = SERVICE.split('/');
    expect(await calledOff(({ west }) => west.put(manifest('Service', name, 'ml')))).toEqual([]);
  });
});
