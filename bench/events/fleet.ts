// A fleet at rest on the model: gateway-only clusters, pools that serve on all of them, and three routes for each cluster.
import assert from 'node:assert/strict';
import {
  conditionOf,
  gateways,
  inferenceCluster,
  modelRoute,
  scale,
  secretsOf,
  servingPool,
  World,
} from '../../testkit/model/index.ts';
import type { Version } from '../../testkit/model/versions.ts';

export const POOLS = 5;
export const ROUTES_PER_CLUSTER = 3;
const MAX_ROUNDS = 100;

export type Fleet = Awaited<ReturnType<typeof fleetOf>>;

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at));
const poolName = (index: number) => `pool${index % POOLS}`;

export const routeOf = (index: number) => modelRoute(`model${index}`, poolName(index));

export async function fleetOf(version: Version, size: number) {
  const world = new World();
  world.use(version, version.direct);
  /** The address of each cluster's Gateway, by the cluster's name. */
  const addresses = new Map(times(size, (index) => [`gpu${index}`, `10.0.${index >> 8}.${index & 255}`]));
  world.providers.gateway = ({ metadata }: any) =>
    gateways.serving(addresses.get(metadata.name.split('-')[0])!);

  const clusters = [...addresses.keys()].map((name) => {
    const workload = world.addCluster(name);
    for (let pool = 0; pool < POOLS; pool++) scale(workload, poolName(pool), 1);
    return world.apply(inferenceCluster(name, { secrets: secretsOf(name) }));
  });
  await install(world, clusters);
  const pools = times(POOLS, (index) =>
    world.apply(servingPool(poolName(index), { endpointPickerRef: undefined })),
  );
  await install(world, pools);
  const routes = times(ROUTES_PER_CLUSTER * size, (index) => world.apply(routeOf(index)));
  await install(world, routes);
  for (const each of [...pools, ...routes]) assert.equal(conditionOf(each, 'Serving').reason, 'Serving');
  return { world, addresses, clusters, pools, routes };
}

/** As `world.settle`, which would take minutes here: it runs only these XRs and those that they compose. */
async function install(world: World, xrs: any[]): Promise<void> {
  let writes = 0;
  const count = () => writes++;
  world.store.watchers.add(count);
  for (let rounds = 0, before = -1; writes !== before; rounds++) {
    assert.ok(rounds < MAX_ROUNDS, 'The install does not come to rest.');
    before = writes;
    for (const xr of xrs) {
      await world.reconcile(xr);
      for (const each of Object.values(world.resourcesOf(xr))) await world.reconcile(each);
    }
    world.runControllers();
    world.now += 1000;
  }
  world.store.watchers.delete(count);
}
