import {
  composes,
  conditionOf,
  DELETION_ATTEMPT,
  gateways,
  inferenceCluster,
  manifest,
  platform,
  World,
} from '../../../testkit/model/index.ts';
import { lookUp } from '../../../testkit/model/lookups.ts';
import { objectOf, usageOf } from './support.ts';

let world: World;
beforeEach(() => {
  world = new World();
  world.providers.gateway = gateways.serving('203.0.113.10');
});

const [base, app] = ['base', 'app'].map((name) => objectOf(name, manifest('ConfigMap', name, 'default')));

async function composing(resources: Record<string, object>) {
  world.pipelines.Platform = [composes(resources)];
  const xr = world.apply(platform());
  await world.settle();
  return xr;
}

describe('a Usage', () => {
  const usage = usageOf('base', 'app');

  test.each([true, false])(
    'replays a refused dry run when it is dropped, if it then says so: %s',
    async (replay) => {
      await composing({ base, app, usage });
      expect(world.delete(base, { dryRun: true })).toContain('in-use');
      await composing({ base, app, usage: usageOf('base', 'app', replay) });
      expect(world.store.find(base).metadata.annotations[DELETION_ATTEMPT]).toBe('Background');
      // A dropped Usage does not wait for its user.
      await composing({ base, app });
      expect(world.workload.written('delete')).toEqual(replay ? ['ConfigMap default/base'] : []);
    },
  );

  test.each(['Background', 'Foreground'] as const)(
    "orders an XR's deletion in the %s",
    async (propagation) => {
      const xr = await composing({ base, app, usage });
      world.stuck.add('app');
      world.delete(xr, { propagation });
      await world.settle();
      expect([world.has(xr), world.has(usage), world.workload.written('delete')]).toEqual([
        propagation === 'Foreground',
        true,
        [],
      ]);
      world.stuck.clear();
      await world.settle();
      expect(world.workload.written('delete')).toEqual(['ConfigMap default/app', 'ConfigMap default/base']);
      expect([world.has(xr), world.resourcesOf(xr)]).toEqual([false, {}]);
    },
  );

  test('with no replay leaves the delete to the garbage collector, which backs off', async () => {
    world.delete(await composing({ base, app, usage: usageOf('base', 'app', false) }));
    world.stuck.add('app');
    await world.settle();
    await world.settle(100);
    world.stuck.clear();
    await world.settle();
    expect(world.has(base)).toBe(true);
    await world.settle(100);
    expect(world.has(base)).toBe(false);
  });

  test('fails the pass that drops what it protects', async () => {
    await composing({ base, app, usage });
    await expect(composing({ app, usage })).rejects.toThrow('base was dropped while a Usage protects it');
    world.onRefusedDrop = () => {};
    expect(conditionOf(await composing({ app, usage }), 'Synced').status).toBe('False');
  });
});

describe('an XR', () => {
  async function cluster() {
    const xr = world.apply(inferenceCluster('gpu'));
    await world.settle();
    return xr;
  }

  test('takes nested XRs along when it is deleted, and no function runs', async () => {
    const before = world.objects.size;
    world.delete(await cluster());
    await world.reconcile(inferenceCluster('gpu'));
    world.runControllers();
    world.transport = () => Promise.reject(new Error('A function ran.'));
    await world.settle();
    expect(world.objects.size).toBe(before);
    expect(world.workload.written('delete')).toContain('Gateway serving-system/inference-gateway');
  });

  test('stores its status fields one write before its conditions', async () => {
    const versions = world.record(inferenceCluster('gpu'));
    await cluster();
    const first = versions.findIndex(({ status }) => status?.gateway?.address);
    const reasons = versions.slice(first, first + 2).map((each) => conditionOf(each, 'GatewayReady').reason);
    expect(reasons[0]).not.toBe('Available');
    expect(reasons[1]).toBe('Available');
  });

  test('that is paused neither runs nor goes', async () => {
    const xr = await composing({ base });
    world.pause(xr);
    await composing({});
    world.pause(xr);
    world.delete(xr);
    await world.settle();
    expect([world.has(xr), world.has(base), conditionOf(xr, 'Synced').reason]).toEqual([
      true,
      true,
      'ReconcilePaused',
    ]);
  });

  test('keeps its status on a Fatal result, and conditions that are not returned turn Unknown', async () => {
    const xr = await cluster();
    world.pipelines.InferenceCluster = [{}];
    await world.settle();
    const statuses = ['Ready', 'Synced', 'Schedulable'].map((type) => conditionOf(xr, type).status);
    expect([statuses, xr.status.gateway.address]).toEqual([['True', 'False', 'Unknown'], '203.0.113.10']);
  });

  test('takes its resources back after a restore', async () => {
    const xr = await composing({ base });
    const { uid } = xr.metadata;
    world.restore();
    expect([xr.status, world.store.find(base).status, xr.metadata.uid === uid]).toEqual([
      undefined,
      undefined,
      false,
    ]);
    await world.settle();
    expect(world.store.find(base).metadata.ownerReferences).toMatchObject([{ uid: xr.metadata.uid }]);
  });

  test('in a fork goes its own way', async () => {
    const xr = await cluster();
    const [before, fork] = [world.state(), world.fork()];
    fork.delete(xr);
    await fork.settle();
    expect([world.state(), world.workload.written('delete')]).toEqual([before, []]);
    expect(fork.workload.written('delete')).not.toEqual([]);
  });
});

test('a lookup with no namespace spans all namespaces by label, and none by name', () => {
  for (const namespace of ['b', 'a']) world.apply(manifest('ConfigMap', 'x', namespace));
  const find = (match: object) => lookUp(world.store, { apiVersion: 'v1', kind: 'ConfigMap', ...match });
  expect(find({ matchLabels: { labels: {} } }).map(({ metadata }) => metadata.namespace)).toEqual(['a', 'b']);
  expect(find({ matchName: 'x' })).toEqual([]);
});
