// Which clusters carry a route. The same fleet always gives the same answer, and a placement is sticky.
import type { Cluster } from '../../fleet/cluster.ts';
import type { Fleet } from '../../fleet/find-clusters.ts';
import type { Tenant } from '../../fleet/tenant.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import { byText, digest } from '../../util/text.ts';
import type { Pool } from './find-pool.ts';

export interface Demand {
  readonly replicas: number;
  readonly poolName: string;
  /** The clusters that carry the route now, and whether it is ready on each. */
  readonly current: ReadonlyMap<string, boolean>;
  readonly fleet: Fleet;
  readonly pool: Pool;
  /** Older routes for the same model. Undefined until that is known. */
  readonly rivals: readonly string[] | undefined;
}

export interface Placement {
  readonly clusters: readonly string[];
  readonly verdict: Verdict<'ReplicasScheduled'>;
}

const NO_ADDRESS: readonly (string | undefined)[] = [
  'WaitingForController',
  'AddressNotAssigned',
  'AddressHeld',
];

export function place(tenant: Tenant, demand: Demand): Placement {
  const { replicas, current, fleet, pool, rivals, poolName } = demand;
  if (!fleet.resolved || pool.state === 'unanswered' || !rivals) {
    const message = 'Crossplane has not answered the lookups of clusters, the pool and other routes yet.';
    return { clusters: [...current.keys()], verdict: { reason: 'WaitingForLookup', message } };
  }

  // Rendezvous hashing spreads routes over the fleet, and needs no knowledge of the others.
  const ranked = fleet.clusters
    .map((cluster) => ({ cluster, score: digest(16, tenant.namespace, tenant.name, cluster.name) }))
    .sort((a, b) => byText(a.score, b.score))
    .map(({ cluster }) => cluster);
  const isReady = ({ name }: Cluster): boolean => current.get(name) === true;
  const kept = ranked
    .filter(({ name, allowed }) => current.has(name) && allowed && !pool.hasLeft(name))
    .sort((a, b) => Number(isReady(b)) - Number(isReady(a)));
  const staying = kept.filter(({ scheduling }) => scheduling !== 'Draining').slice(0, replicas);

  const free =
    rivals.length > 0
      ? []
      : ranked.filter((cluster) => !current.has(cluster.name) && !obstacle(tenant, cluster, demand));
  const chosen = [...staying, ...free].slice(0, replicas);
  // A draining cluster gives the route up only once a replacement is ready.
  const draining = kept
    .filter(({ scheduling }) => scheduling === 'Draining')
    .slice(0, replicas - staying.filter(isReady).length);
  const clusters = [...chosen, ...draining].map(({ name }) => name).sort();

  if (pool.state === 'missing') {
    const message = `There is no ServingPool ${poolName} in namespace ${tenant.namespace}. Create it, or correct poolRef.`;
    return { clusters, verdict: { reason: 'PoolNotFound', message } };
  }
  if (rivals[0] !== undefined) {
    const message = `The older route ${rivals[0]} serves this model in pool ${poolName}. Change modelName, or delete one of the two.`;
    return { clusters, verdict: { reason: 'DuplicateModel', message } };
  }
  return { clusters, verdict: capacity(tenant, chosen, demand) };
}

function capacity(tenant: Tenant, chosen: readonly Cluster[], demand: Demand): Placement['verdict'] {
  const count = `Placed on ${chosen.length} of ${demand.replicas} wanted clusters.`;
  if (chosen.length === demand.replicas) return { reason: 'Scheduled', message: count };
  const passedOver = demand.fleet.clusters
    .filter((cluster) => !chosen.includes(cluster))
    .map(
      (cluster) =>
        `${cluster.name}: ${obstacle(tenant, cluster, demand) ?? 'it has just given the route up'}`,
    );
  const none = `No ${chosen.length > 0 ? 'other ' : ''}InferenceCluster matches clusterSelector`;
  return {
    reason: 'InsufficientCapacity',
    message: `${count} ${passedOver.length > 0 ? listSome(passedOver, 8) : none}.`,
  };
}

/** Why a cluster takes no new route. */
function obstacle({ namespace }: Tenant, cluster: Cluster, { pool, poolName }: Demand): string | undefined {
  const { reason = 'no status yet', status } = cluster.schedulable ?? {};
  if (!cluster.allowed) return `namespace ${namespace} is not in its allowedNamespaces`;
  if (cluster.scheduling !== 'Allowed') return `not schedulable (${cluster.scheduling})`;
  if (status !== true) return `${NO_ADDRESS.includes(reason) ? 'no address' : 'not schedulable'} (${reason})`;
  if (!cluster.config || !cluster.gateway) return 'its status names no ClusterProviderConfig or no Gateway';
  if (pool.hasLeft(cluster.name)) return `pool ${poolName} does not select it`;
  return pool.isReadyOn(cluster.name) ? undefined : `pool ${poolName} is not ready there`;
}
