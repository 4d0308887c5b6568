// A pool and a route that the release installed, played on the model through each stage of an upgrade.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { released, startServing, underTest } from '../../../testkit/model/index.ts';
import { buildRelease } from '../../../testkit/model/release-build.ts';
import { serving, SERVICE, worldForPools } from '../safety/support.ts';
import { isReady, placedOn, servedBy, statesOf, verdict } from '../steps/fleet.ts';

const RELEASED_INPUTS = {
  ServingPool: [released('v0.1.0').inputOf('serving-pool')],
  ModelRoute: [released('v0.1.0').inputOf('model-route')],
};

/** The fields of a status that the release's XRD lacks. Crossplane fails on any of them. */
function undeclared({ kind, status }: any): string[] {
  const file = join(buildRelease('v0.1.0').folder, 'package/configuration/xrds', `${kind.toLowerCase()}.yaml`);
  const walk = (value: any, schema: any): string[] => {
    if (Array.isArray(value)) return value.flatMap((each) => walk(each, schema.items));
    if (typeof value !== 'object') return [];
    return Object.keys(value).flatMap((key) =>
      schema.properties[key] ? walk(value[key], schema.properties[key]) : key,
    );
  };
  const declared = parse(readFileSync(file, 'utf8')).spec.versions[0].schema.openAPIV3Schema.properties
    .status;
  return walk(status, declared).filter((key) => key !== 'conditions');
}

test('with no servers both stay Ready throughout, and only a Service and status are added', async () => {
  const before = worldForPools();
  before.use(released('v0.1.0'));
  const { world, pool, route } = await serving({}, before);
  const specs = () =>
    ['HTTPRoute ml/llama', 'InferencePool ml/gpus'].map((each) => world.workload.get(each).spec);
  const [installed, versions] = [specs(), [world.record(pool), world.record(route)]];
  world.workload.log.length = 0;

  // First the Function, under the old XRDs and Compositions.
  Object.assign(world.pipelines, RELEASED_INPUTS);
  world.use(underTest);
  await world.settle();
  expect(versions.flat().flatMap(undeclared)).toEqual([]);

  // The two Compositions do not arrive at the same moment.
  for (const kind of ['ModelRoute', 'ServingPool']) {
    delete world.pipelines[kind];
    await world.settle(600);
  }
  expect([statesOf(pool), statesOf(route)]).toEqual([{ east: 'NoServers' }, { east: 'NoServers' }]);
  expect(undeclared(route).sort()).toEqual(['address', 'since', 'state']);
  expect(versions.flat().filter((each) => !isReady(each))).toEqual([]);
  expect(versions[1].filter(({ status }) => !status.endpoints[0].ready)).toEqual([]);
  expect([specs(), world.workload.written('delete')]).toEqual([installed, []]);
  expect(world.workload.written('create').filter((target) => target.includes(' ml/'))).toEqual([SERVICE]);
});

describe('on XRDs that were written for the release', () => {
  test('a route is placed and drained as it was, and its condition says how to get states', async () => {
    const { world, pool, route, schedule } = await servedBy([], {
      clusters: ['a', 'b'],
      route: { replicas: 0 },
    });
    Object.assign(world.pipelines, RELEASED_INPUTS);
    world.patch(route, { spec: { replicas: 1 } });
    await world.settle();
    const [first] = placedOn(route);
    expect([isReady(route), verdict(route, 'Serving')]).toEqual([
      true,
      expect.stringContaining('set reportStates'),
    ]);
    schedule(first, 'Draining');
    await world.settle();
    expect([placedOn(route), isReady(route)]).toEqual([[first === 'a' ? 'b' : 'a'], true]);
    expect([pool, route].flatMap(undeclared)).toEqual([]);
  });

  test('a route on one of our pools is not drained onto a cluster with no servers, and says what it cannot do', async () => {
    const { world, on, route, schedule } = await servedBy(['a'], {
      clusters: ['a', 'b'],
      route: { failoverAfterSeconds: 60 },
    });
    world.pipelines.ModelRoute = RELEASED_INPUTS.ModelRoute;
    schedule('a', 'Draining');
    await world.settle(600);
    expect(placedOn(route)).toEqual(['a', 'b']);
    startServing(on('b'), 'vllm');
    await world.settle();
    expect([placedOn(route), verdict(route, 'ReplicasScheduled')]).toEqual([
      ['b'],
      expect.stringContaining('are ignored'),
    ]);
  });
});
