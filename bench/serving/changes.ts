// How soon a route shows that its last model server has gone, or is back, and how long it takes to fail over.
import { setTimeout as sleep } from 'node:timers/promises';
import { only } from '../../test/e2e/fleet/manifests.ts';
import { FLEET_DEFAULTS } from '../../src/api/fleet-spec.ts';
import { modelClient } from '../../testkit/plane/data-plane/client.ts';
import {
  eventually,
  isTrue,
  kinds,
  type KubeObject,
  modelServers,
  record,
  TUTORIAL_MODEL,
} from '../../testkit/plane/index.ts';
import { PATIENCE, POOLS, routeOf, type World } from './world.ts';

const ROUNDS = 5;
export const FAILOVER_AFTER_SECONDS = 30;

type Recording = Awaited<ReturnType<typeof record>>;

/** When a watch first showed an object of this name as wanted, after `since`. */
async function seenAt(seen: Recording, name: string, since: number, wanted: (object: KubeObject) => unknown) {
  const find = () =>
    seen.changes((object) => object.metadata.name === name && wanted(object)).find(({ at }) => at >= since);
  return (await eventually(() => find() ?? null, PATIENCE, `a change to ${name}`)).at;
}

/** Seconds from a Deployment's count of Ready pods to its route's state. Leaves each pool with a route that serves on east. */
export async function timeStates({ kube, east, closeBreakers }: World) {
  // One picker cannot serve several pools, and a change to the servers shows in the same way without one.
  for (const pool of POOLS) await kube.patch(pool, { spec: { endpointPickerRef: null } });
  for (const pool of POOLS) await kube.apply(routeOf(pool, only('east')));
  for (const pool of POOLS) await kube.waitFor(routeOf(pool), 'Ready', PATIENCE);
  await closeBreakers();
  const [routes, servers] = [
    await record([kube, [kinds.ModelRoute]]),
    await record([east.kube, [kinds.Deployment]]),
  ];

  async function time(pool: KubeObject, replicas: number, state: string): Promise<number> {
    const [{ name }, since] = [pool.metadata, Date.now()];
    await east.kube.apply(modelServers(pool, replicas));
    const changed = await seenAt(
      servers,
      name,
      since,
      ({ status }) => (status.readyReplicas ?? 0) === replicas,
    );
    const shown = await seenAt(routes, name, since, ({ status }) => status.endpoints[0].state === state);
    return (shown - changed) / 1000;
  }

  const [losses, returns]: number[][] = [[], []];
  let withOpenBreaker = 0;
  await Promise.all(
    POOLS.map(async (pool, index) => {
      for (let round = 0; round < ROUNDS; round++) {
        // The last change began a new poll. The losses fall into equal parts of the one after it.
        const part = (round * POOLS.length + index + Math.random()) / (ROUNDS * POOLS.length);
        await sleep((1 + part) * FLEET_DEFAULTS.pollSeconds * 1000);
        if (!isTrue(await kube.get(pool), 'Responsive')) withOpenBreaker++;
        losses.push(await time(pool, 0, 'NoServers'));
        returns.push(await time(pool, 1, 'Serving'));
      }
    }),
  );
  routes.stop();
  servers.stop();
  return { losses, returns, withOpenBreaker };
}

/** Seconds from the loss of east to the first answer from west, for a client of each route that follows its endpoints. */
export async function timeFailover({ kube, east, closeBreakers, untilPoolsServe }: World): Promise<number[]> {
  const routes = POOLS.map((pool) => routeOf(pool, { failoverAfterSeconds: FAILOVER_AFTER_SECONDS }));
  for (const route of routes) await kube.apply(route);
  await untilPoolsServe();
  await closeBreakers();

  const client = modelClient({ model: TUTORIAL_MODEL });
  const lost = Date.now();
  east.dataPlane.setReachable(false);
  await east.stop();
  async function untilAnswered(route: KubeObject): Promise<number> {
    const ask = async () => {
      const endpoint = (await kube.get(route)).status.endpoints.find((each: any) => each.ready);
      return endpoint !== undefined && (await client.chat(endpoint)) === 'west';
    };
    await eventually(ask, PATIENCE, 'an answer from west', 500);
    return (Date.now() - lost) / 1000;
  }
  return Promise.all(routes.map(untilAnswered)).finally(client.close);
}
