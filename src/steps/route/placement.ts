// Which clusters carry a route. The same fleet always gives the same answer, and a route stays where it is placed.
//   1. Of the clusters that it is on, the best `replicas` stay. One that it must leave never does.
//   2. If those are too few, it is placed on more, first on those where the pool serves.
//   3. failover.ts adds a cluster for each replica that has not served for too long.
//   4. drain.ts gives up the rest, once that is safe.
import { type State, STATES } from '../../api/statuses.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import type { Fleet } from '../../fleet/find-clusters.ts';
import { IGNORED_EDIT } from '../../fleet/messages.ts';
import { secondsLeft } from '../../fleet/states.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import { byText, digest } from '../../util/text.ts';
import { drain, isRouted } from './drain.ts';
import { mayStay, mustDrain, whyClosed, whyPassedOver } from './eligibility.ts';
import { failOver, probationLeft, secondsToFailover } from './failover.ts';
import type { RouteOnCluster } from './on-cluster.ts';
import type { Route } from './route.ts';

/** How long a new placement waits for a new pool to say where its model servers are. */
const FIRST_REPORT_SECONDS = 30;

export interface PlacementRequest {
  readonly route: Route;
  /** The route on each cluster that carries it now. */
  readonly current: ReadonlyMap<string, RouteOnCluster>;
  readonly fleet: Fleet;
  /** Older routes for the same model. Undefined until that is known. */
  readonly older: readonly string[] | undefined;
}

export interface Placement {
  /** All that carry the route, in order of name. */
  readonly clusters: readonly string[];
  /** Those among them whose endpoint is Draining. */
  readonly draining: ReadonlySet<string>;
  readonly verdict: Verdict<'ReplicasScheduled'>;
  /** Whether the route is on `replicas` clusters, if those count where it is held for want of a replacement. */
  readonly hasReplicas: boolean;
  /** Sentences on what is held up. The verdict's message ends with them. */
  readonly notes: readonly string[];
  readonly waits: readonly number[];
}

/** Whether the route needs a further cluster. If not, the clusters that it is on give the same Placement as the whole fleet. */
export function mustChoose(request: PlacementRequest): boolean {
  const { route } = request;
  const { staying } = rank(request);
  return (
    staying.length < (route.spec.replicas ?? 1) || staying.some((on) => secondsToFailover(route, on) <= 0)
  );
}

interface Ranking {
  /** The fleet, in the route's order of preference. */
  readonly ranked: readonly Cluster[];
  /** The clusters that the route must leave, and those among them that have forceDrain. */
  readonly leaving: ReadonlySet<string>;
  readonly forced: ReadonlySet<string>;
  /** The endpoints that are not removed at once, best first, and those among them that count as replicas. */
  readonly kept: readonly RouteOnCluster[];
  readonly staying: readonly RouteOnCluster[];
}

function rank({ route, current, fleet }: PlacementRequest): Ranking {
  const { xr, spec } = route;
  // Rendezvous hashing spreads routes over the fleet, and needs no knowledge of the other routes.
  const ranked = fleet.clusters
    .map((cluster) => ({ cluster, score: digest(16, xr.namespace, xr.name, cluster.name) }))
    .sort((a, b) => byText(a.score, b.score))
    .map(({ cluster }) => cluster);
  const namesOf = (clusters: readonly Cluster[]): Set<string> => new Set(clusters.map(({ name }) => name));
  const leaving = namesOf(ranked.filter((cluster) => mustDrain(route, cluster)));
  const forced = namesOf(
    ranked.filter(({ scheduling, forceDrain }) => scheduling === 'Draining' && forceDrain),
  );
  const kept = ranked
    .flatMap((cluster) => {
      const on = current.get(cluster.name);
      return on && mayStay(route, cluster, on) ? on : [];
    })
    .sort(bestFirst(route));
  const staying = kept.filter(({ name }) => !leaving.has(name)).slice(0, spec.replicas ?? 1);
  return { ranked, leaving, forced, kept, staying };
}

export function chooseClusters(request: PlacementRequest): Placement {
  const { route, current, fleet, older } = request;
  const { pool, spec } = route;
  const { replicas = 1 } = spec;
  if (!fleet.resolved || pool.state === 'unanswered' || !older) return unchanged(current);

  const { ranked, leaving, forced, kept, staying } = rank(request);
  const open =
    older.length > 0 ? [] : ranked.filter((each) => !current.has(each.name) && !whyClosed(route, each));
  const progress = ({ name }: Cluster): number => STATES.indexOf(pool.on(name)?.state ?? 'Unknown');
  const free = open.filter(({ name }) => pool.on(name)?.ready).sort((a, b) => progress(b) - progress(a));
  const wanted = free.slice(0, replicas - staying.length);
  const firstReportLeft = open.length > wanted.length ? secondsToFirstReport(route, open) : 0;
  const added =
    firstReportLeft > 0 ? wanted.filter(({ name }) => pool.on(name)?.state === 'Serving') : wanted;

  const failover = failOver(route, kept, staying, free.slice(wanted.length));
  const surplus = kept.filter((on) => !staying.includes(on));
  const { held, draining, waits } = drain(route, { staying, surplus, leaving, forced });

  const chosen = [...staying, ...added].map(({ name }) => name);
  const { reason, message } = verdictOn(request, chosen, added.length < wanted.length);
  const lacksCapacity =
    !fleet.ignoresEdit && (reason === 'InsufficientCapacity' || reason === 'WaitingForPools');
  const notes = notesOn(held, failover.stranded);
  return {
    clusters: [...chosen, ...failover.clusters.map(({ name }) => name), ...held.keys(), ...draining].sort(),
    draining,
    hasReplicas: reason === 'Scheduled' || (lacksCapacity && chosen.length + held.size >= replicas),
    verdict: { reason, message: [message, ...notes].join(' ') },
    notes,
    waits: [...waits, ...failover.waits, added.length < wanted.length ? firstReportLeft : 0],
  };
}

function unchanged(current: PlacementRequest['current']): Placement {
  const message = 'Crossplane has not answered the lookups of clusters, the pool and other routes yet.';
  const draining = [...current.values()].filter(({ before }) => before?.state === 'Draining');
  return {
    clusters: [...current.keys()],
    draining: new Set(draining.map(({ name }) => name)),
    hasReplicas: false,
    verdict: { reason: 'WaitingForLookup', message },
    notes: [],
    waits: [],
  };
}

/** How good a reason an endpoint has to stay, from the best to the worst. */
const STANDINGS = [
  'serving',
  'onProbation',
  'servingWhileDraining',
  'routed',
  'notRouted',
  'overdue',
  'draining',
] as const;

function standingOf(route: Route, on: RouteOnCluster): (typeof STANDINGS)[number] {
  if (on.before?.state === 'Draining') return on.state === 'Serving' ? 'servingWhileDraining' : 'draining';
  if (on.state === 'Serving') return probationLeft(route, on) > 0 ? 'onProbation' : 'serving';
  if (secondsToFailover(route, on) <= 0) return 'overdue';
  return isRouted(on) ? 'routed' : 'notRouted';
}

function bestFirst(route: Route): (a: RouteOnCluster, b: RouteOnCluster) => number {
  return (a, b) => {
    const [ofA, ofB] = [standingOf(route, a), standingOf(route, b)];
    if (ofA !== ofB) return STANDINGS.indexOf(ofA) - STANDINGS.indexOf(ofB);
    // Of two that began to serve together, the older stays, as there is no need to fail over. Otherwise the newer stays,
    // so that a route does not move back after a failover.
    return ofA === 'onProbation' ? a.placedAt - b.placedAt : b.placedAt - a.placedAt;
  };
}

/** A pool passes through these states as it is installed. A placement made before that ends would be a guess. */
const BEFORE_FIRST_REPORT: readonly (State | undefined)[] = ['Unknown', 'NotRouted'];

function secondsToFirstReport({ xr, pool }: Route, clusters: readonly Cluster[]): number {
  const waits = clusters
    .flatMap(({ name }) => pool.on(name) ?? [])
    .filter(({ state, since }) => since !== undefined && BEFORE_FIRST_REPORT.includes(state))
    .map(({ since }) => secondsLeft(xr.call, since, FIRST_REPORT_SECONDS));
  return Math.max(0, ...waits);
}

function verdictOn(
  { route, fleet, older = [] }: PlacementRequest,
  chosen: readonly string[],
  waitsForPool: boolean,
): Placement['verdict'] {
  const { replicas = 1, poolRef } = route.spec;
  if (route.pool.state === 'missing') {
    const message = `There is no ServingPool ${poolRef.name} in namespace ${route.xr.namespace}. Create it, or correct poolRef.`;
    return { reason: 'PoolNotFound', message };
  }
  if (older[0] !== undefined) {
    const message = `The older route ${older[0]} serves this model in pool ${poolRef.name}. Change modelName, or delete one of the two.`;
    return { reason: 'DuplicateModel', message };
  }
  if (fleet.ignoresEdit) return { reason: 'InsufficientCapacity', message: IGNORED_EDIT };

  const count = `Placed on ${chosen.length} of ${replicas} wanted clusters.`;
  if (chosen.length === replicas) return { reason: 'Scheduled', message: count };
  if (waitsForPool) {
    const message = `${count} Pool ${poolRef.name} has not said yet where its model servers are.`;
    return { reason: 'WaitingForPools', message };
  }
  const passedOver = fleet.clusters
    .filter(({ name }) => !chosen.includes(name))
    .map(
      (cluster) => `${cluster.name}: ${whyPassedOver(route, cluster) ?? 'it has just given the route up'}`,
    );
  const none = `No ${chosen.length > 0 ? 'other ' : ''}InferenceCluster matches clusterSelector`;
  return {
    reason: 'InsufficientCapacity',
    message: `${count} ${passedOver.length > 0 ? listSome(passedOver, 8) : none}.`,
  };
}

function notesOn(held: ReadonlyMap<string, string>, stranded: readonly string[]): string[] {
  const holds = [...held].map(([name, until]) => `on ${name} until ${until}`).sort();
  return [
    holds.length > 0 ? `The route stays ${listSome(holds, 4, ', ')}.` : [],
    stranded.length > 0 ? `No cluster can take over from ${listSome(stranded.toSorted(), 4, ', ')} now.` : [],
  ].flat();
}
