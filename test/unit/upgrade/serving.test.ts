// A pool and a route that the release installed, played on the model through each stage of an upgrade.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { released, underTest } from '../../../testkit/model/index.ts';
import { buildRelease } from '../../../testkit/model/release-build.ts';
import { serving, SERVICE, worldForPools } from '../safety/support.ts';
import { isReady, placedOn, servedBy, statesOf, verdict } from '../steps/fleet.ts';

const RELEASED_INPUTS = {
  ServingPool: [released('v0.1.0').inputOf('serving-pool')],
  ModelRoute: [released('v0.1.0').inputOf('model-route')],
};

/** Installs the XRDs and Compositions of v0.1.0, whose statuses have no states. */
function useOldConfiguration(world: any): void {
  Object.assign(world.pipelines, RELEASED_INPUTS);
  for (const kind of Object.keys(RELEASED_INPUTS)) {
    const file = join(
      buildRelease('v0.1.0').folder,
      'package/configuration/xrds',
      `${kind.toLowerCase()}.yaml`,
    );
    world.schemas[kind] = parse(readFileSync(file, 'utf8')).spec.versions[0].schema.openAPIV3Schema;
  }
}

test('with no servers both stay Ready throughout, and only a Service and status are added', async () => {
  const before = worldForPools();
  before.use(released('v0.1.0'));
  const { world, pool, route } = await serving({}, before);
  // The HTTPRoute's paths do change, as steps/paths.test.ts shows.
  const specs = () => {
    const { parentRefs, rules } = world.workload.get('HTTPRoute ml/llama').spec;
    return [parentRefs, rules[0].backendRefs, world.workload.get('InferencePool ml/gpus').spec];
  };
  const [installed, versions] = [specs(), [world.record(pool), world.record(route)]];
  world.workload.log.length = 0;

  // First the Function, under the old XRDs and Compositions.
  useOldConfiguration(world);
  world.use(underTest);
  await world.settle();
  expect([verdict(pool, 'Serving'), verdict(route, 'Serving')]).toEqual([
    expect.stringContaining('The XRD lacks status.clusters[].state'),
    expect.stringContaining('The XRD lacks status.endpoints[].address'),
  ]);

  // The two Compositions do not arrive at the same moment.
  for (const kind of ['ModelRoute', 'ServingPool']) {
    delete world.pipelines[kind];
    delete world.schemas[kind];
    await world.settle(600);
  }
  expect([statesOf(pool), statesOf(route)]).toEqual([{ east: 'NoServers' }, { east: 'NoServers' }]);
  expect(versions.flat().filter((each) => !isReady(each))).toEqual([]);
  expect(versions[1].filter(({ status }) => !status.endpoints[0].ready)).toEqual([]);
  expect([specs(), world.workload.written('delete')]).toEqual([installed, []]);
  expect(world.workload.written('create').filter((target) => target.includes(' ml/'))).toEqual([SERVICE]);
});

test('on XRDs that lack states, a route names the fields and keeps what serves, and drains once they are there', async () => {
  const { world, route, schedule, wait } = await servedBy(['a', 'b'], { route: { replicas: 0 } });
  useOldConfiguration(world);
  world.patch(route, { spec: { replicas: 1 } });
  await world.settle();
  const [first] = placedOn(route);
  expect([isReady(route), verdict(route, 'Serving')]).toEqual([
    true,
    expect.stringMatching(/The XRD lacks .*status\.endpoints\[\]\.since/),
  ]);

  schedule(first, 'Draining');
  await wait(600);
  expect(placedOn(route)).toContain(first);

  for (const kind of Object.keys(RELEASED_INPUTS)) delete world.schemas[kind];
  await wait(600);
  expect([placedOn(route), isReady(route)]).toEqual([[first === 'a' ? 'b' : 'a'], true]);
});
