// How soon a route shows that its last model server has gone, or is back.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, isTrue, kinds, type KubeObject, record } from '../../testkit/plane/index.ts';
import { PATIENCE, type Shared } from '../plane/clusters.ts';
import { GAP_MS, sampleWith } from '../plane/samples.ts';
import { setPod } from '../plane/tenants.ts';

type Recording = Awaited<ReturnType<typeof record>>;

/** When a watch first showed an object of the pool's name as wanted, after `since`. */
async function seenAt(
  seen: Recording,
  pool: KubeObject,
  since: number,
  wanted: (object: KubeObject) => unknown,
) {
  const { name, namespace } = pool.metadata;
  const isIt = (object: KubeObject) =>
    object.metadata.name === name && object.metadata.namespace === namespace;
  const find = () => seen.changes((object) => isIt(object) && wanted(object)).find(({ at }) => at >= since);
  return (await eventually(() => find() ?? null, PATIENCE, `a change to ${namespace}/${name}`)).at;
}

/** Seconds from a Pod's readiness to the state of the route. Each pool has one of each, with its own name. */
export async function timeStates(
  { plane: { kube }, workload }: Shared,
  pools: KubeObject[],
  spanSeconds: number,
) {
  const routes = await record([kube, [kinds.ModelRoute]]);
  const pods = await record([workload.kube, [kinds.Pod]]);

  async function time(pool: KubeObject, ready: boolean): Promise<number> {
    const [since, state] = [Date.now(), ready ? 'Serving' : 'NoServers'];
    await setPod(workload, pool.metadata.namespace!, pool.metadata.name, ready);
    const changed = await seenAt(pods, pool, since, (pod) => isTrue(pod, 'Ready') === ready);
    const shown = await seenAt(routes, pool, since, ({ status }) => status.endpoints[0].state === state);
    return (shown - changed) / 1000;
  }

  const [losses, returns]: number[][] = [[], []];
  await sampleWith(pools, spanSeconds, async (pool, offset) => {
    await sleep(GAP_MS + offset);
    assert.ok(isTrue(await kube.get(pool), 'Responsive'), "A pool's circuit breaker is open.");
    losses.push(await time(pool, false));
    await sleep(GAP_MS);
    returns.push(await time(pool, true));
  });
  routes.stop();
  pods.stop();
  return { losses, returns };
}
