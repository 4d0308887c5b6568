import { gateways, shippedInput, underTest, World } from '../../../testkit/model/index.ts';
import { statesOf } from './fleet.ts';
import { wholeFleet } from './whole-fleet.ts';

type Fleet = Awaited<ReturnType<typeof fleetWith>>;

/** The pool is on east and west. */
async function fleetWith(clusterSetFrom: number | undefined) {
  const world = new World(underTest.direct);
  world.pipelines.ServingPool = [{ ...shippedInput('serving-pool'), clusterSetFrom }];
  const fleet = await wholeFleet({}, {}, world);
  const west = fleet.join('west', '203.0.113.20');
  await fleet.wait(60);
  return { ...fleet, west, list: world.resourcesOf(fleet.pool)['cluster-set'] };
}

const listsClusters = ({ world, pool }: Fleet) =>
  Object.values(world.lastPass(pool).asked[0]!).some(({ kind }) => kind === 'InferenceCluster');

/** What the pool says, and what it wants on its clusters. */
function outcomeOf({ world, pool }: Fleet) {
  const { desired, conditions } = world.lastPass(pool);
  const resources = Object.entries<any>(desired.resources)
    .filter(([key]) => key !== 'cluster-set')
    .map(([key, { resource }]) => [key, resource.spec, resource.metadata.labels]);
  return {
    resources,
    conditions,
    entries: pool.status.clusters?.map((each: any) => ({ ...each, since: 0 })),
  };
}

test('a pool with enough clusters reads them from a list, which a new address leaves as it is', async () => {
  expect((await fleetWith(3)).list).toBeUndefined();
  const fleet = await fleetWith(2);
  const versions = fleet.world.record(fleet.list);
  fleet.gatewayStatus.east = gateways.serving('203.0.113.99');
  await fleet.wait(60);
  expect(fleet.route.status.endpoints[0].address).toBe('203.0.113.99');
  expect([versions, listsClusters(fleet)]).toEqual([[], false]);
  expect(statesOf(fleet.pool)).toEqual({ east: 'Serving', west: 'Serving' });
});

const editWest = (spec: object) => (fleet: Fleet) => fleet.world.patch(fleet.west.cluster, { spec });
const select = ({ world, pool }: Fleet) =>
  world.patch(pool, { spec: { clusterSelector: { matchLabels: { gpu: 'new' } } } });

test.each<[string, (fleet: Fleet) => unknown]>([
  ['a cluster joins', ({ join }) => join('north', '203.0.113.30')],
  ['a cluster is deleted', ({ world, west }) => world.delete(west.cluster)],
  ['a cluster is lost', ({ west }) => (west.workload.down = true)],
  ['a Gateway loses its address', ({ gatewayStatus }) => (gatewayStatus.west = gateways.unassigned)],
  ['a cluster shuts the namespace out', editWest({ allowedNamespaces: ['other'] })],
  ['a cluster is to be orphaned', editWest({ deletionPolicy: 'Orphan' })],
  ['a cluster stops checking keys', editWest({ gateway: { apiKeys: false } })],
  ['a cluster has a typo', editWest({ components: { typo: { enabled: false } } })],
  ['the selector matches nothing', select],
  [
    'the selector matches one cluster',
    (fleet) => [fleet.world.patch(fleet.cluster, { metadata: { labels: { gpu: 'new' } } }), select(fleet)],
  ],
  ['all is restored', ({ world }) => world.restore()],
  [
    'the list is paused, and a cluster shuts the namespace out',
    (fleet) => [fleet.list && fleet.world.pause(fleet.list), editWest({ allowedNamespaces: [] })(fleet)],
  ],
])('a pool does the same with a list as without when %s', async (_, change) => {
  const outcomes = [];
  for (const from of [2, undefined]) {
    const fleet = await fleetWith(from);
    change(fleet);
    await fleet.wait(60);
    outcomes.push(outcomeOf(fleet));
  }
  expect(outcomes[0]).toEqual(outcomes[1]);
});
