// Which clusters carry a route. The same fleet always gives the same answer, and a route stays where it is placed.
import type { Cluster } from '../../fleet/cluster.ts';
import type { Fleet } from '../../fleet/find-clusters.ts';
import { IGNORED_EDIT } from '../../fleet/messages.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { listSome } from '../../function/message.ts';
import { isReasonOf, REASONS, type Verdict } from '../../function/reasons.ts';
import { byText, digest } from '../../util/text.ts';
import type { Pool } from './find-pool.ts';
import type { RouteOnCluster } from './on-cluster.ts';

export interface PlacementRequest {
  readonly xr: NamespacedXr;
  readonly replicas: number;
  readonly poolName: string;
  /** The route on each cluster that carries it now. */
  readonly current: ReadonlyMap<string, RouteOnCluster>;
  readonly fleet: Fleet;
  readonly pool: Pool;
  /** Older routes for the same model. Undefined until that is known. */
  readonly older: readonly string[] | undefined;
}

export interface Placement {
  readonly clusters: readonly string[];
  readonly verdict: Verdict<'ReplicasScheduled'>;
}

export function chooseClusters(request: PlacementRequest): Placement {
  const { xr, replicas, current, fleet, pool, older } = request;
  if (!fleet.resolved || pool.state === 'unanswered' || !older) {
    const message = 'Crossplane has not answered the lookups of clusters, the pool and other routes yet.';
    return { clusters: [...current.keys()], verdict: { reason: 'WaitingForLookup', message } };
  }

  // Rendezvous hashing spreads routes over the fleet, and needs no knowledge of the other routes.
  const ranked = fleet.clusters
    .map((cluster) => ({ cluster, score: digest(16, xr.namespace, xr.name, cluster.name) }))
    .sort((a, b) => byText(a.score, b.score))
    .map(({ cluster }) => cluster);
  const isReady = ({ name }: Cluster): boolean => current.get(name)?.endpoint.ready === true;
  const kept = ranked
    .filter((cluster) => mayStay(cluster, request))
    .sort((a, b) => Number(isReady(b)) - Number(isReady(a)));
  const staying = kept.filter(({ scheduling }) => scheduling !== 'Draining').slice(0, replicas);

  const free = ranked.filter(
    (cluster) => !current.has(cluster.name) && whyPassedOver(cluster, request) === undefined,
  );
  const chosen = [...staying, ...(older.length > 0 ? [] : free)].slice(0, replicas);
  // A draining cluster gives the route up only once a replacement is ready.
  const draining = kept
    .filter(({ scheduling }) => scheduling === 'Draining')
    .slice(0, replicas - staying.filter(isReady).length);
  return {
    clusters: [...chosen, ...draining].map(({ name }) => name).sort(),
    verdict: verdictOn(chosen, request),
  };
}

function mayStay(cluster: Cluster, { current, pool }: PlacementRequest): boolean {
  const route = current.get(cluster.name);
  // A route that is pointed at a pool which is on no cluster has nowhere to go, so it stays with its old pool.
  return (
    route !== undefined && cluster.allowed && (!pool.excludes(cluster) || (route.changesPool && pool.isEmpty))
  );
}

/** Why a cluster takes no new route. */
function whyPassedOver(cluster: Cluster, { xr, pool, poolName }: PlacementRequest): string | undefined {
  const { reason = 'no status yet', status } = cluster.schedulable ?? {};
  if (!cluster.allowed) return `namespace ${xr.namespace} is not in its allowedNamespaces`;
  if (cluster.scheduling !== 'Allowed') return `not schedulable (${cluster.scheduling})`;
  if (status !== true) {
    const noAddress = isReasonOf('Schedulable', reason) && REASONS[reason].noAddress;
    return `${noAddress ? 'no address' : 'not schedulable'} (${reason})`;
  }
  if (!cluster.config || !cluster.gateway) return 'its status names no ClusterProviderConfig or no Gateway';
  if (pool.excludes(cluster)) return `pool ${poolName} does not select it`;
  return pool.isReadyOn(cluster.name) ? undefined : `pool ${poolName} is not ready there`;
}

function verdictOn(chosen: readonly Cluster[], request: PlacementRequest): Placement['verdict'] {
  const { xr, replicas, fleet, pool, poolName, older = [] } = request;
  if (pool.state === 'missing') {
    const message = `There is no ServingPool ${poolName} in namespace ${xr.namespace}. Create it, or correct poolRef.`;
    return { reason: 'PoolNotFound', message };
  }
  if (older[0] !== undefined) {
    const message = `The older route ${older[0]} serves this model in pool ${poolName}. Change modelName, or delete one of the two.`;
    return { reason: 'DuplicateModel', message };
  }
  if (fleet.ignoresEdit) return { reason: 'InsufficientCapacity', message: IGNORED_EDIT };

  const count = `Placed on ${chosen.length} of ${replicas} wanted clusters.`;
  if (chosen.length === replicas) return { reason: 'Scheduled', message: count };
  const passedOver = fleet.clusters
    .filter((cluster) => !chosen.includes(cluster))
    .map(
      (cluster) => `${cluster.name}: ${whyPassedOver(cluster, request) ?? 'it has just given the route up'}`,
    );
  const none = `No ${chosen.length > 0 ? 'other ' : ''}InferenceCluster matches clusterSelector`;
  return {
    reason: 'InsufficientCapacity',
    message: `${count} ${passedOver.length > 0 ? listSome(passedOver, 8) : none}.`,
  };
}
