import type { RouteInput } from '../../api/inputs.ts';
import { FLEET_DEFAULTS } from '../../api/fleet-spec.ts';
import type { PoolCluster } from '../../api/statuses.ts';
import { belongsTo } from '../../fleet/backend.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { type EntryCopy, findEntryCopies } from '../../fleet/entry-copy.ts';
import { selects } from '../../fleet/selector.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { breakerIsOpen } from '../../resources/ttl.ts';
import { CompositeView } from '../../resources/views/composite.ts';
import type { Backend } from '../../resources/views/http-route.ts';
import { ServingPoolView } from '../../resources/views/serving-pool.ts';

/** What a route knows of a ServingPool. */
export interface Pool {
  readonly name: string;
  readonly state: 'unanswered' | 'missing' | 'found';
  /** True if it is not there, or has no status. After a restore, it may be still to come. */
  readonly isAbsent: boolean;
  readonly pollSeconds: number;
  readonly routeCount: number;
  /** The cluster's entry in the pool's status. */
  on(cluster: string): PoolCluster | undefined;
  /** True only if it is certain that the pool is not on the cluster, and is not about to be. */
  excludes(cluster: Cluster): boolean;
}

/** Looks up the ServingPool. Its status changes with each of its routes and clusters, and each change runs the route again. */
export function findPool(xr: NamespacedXr, type: RouteInput['pools'], name: string): Pool {
  const answer = answerTo(xr.call, lookupOf('pool', { ...type, namespace: xr.namespace, match: { name } }));
  const pool = readPool(
    name,
    answer?.map((each) => new ServingPoolView(each)),
  );
  const copies = findEntryCopies(xr, type, name);
  return { ...pool, on: (cluster) => newerEntry(pool.on(cluster), copies.get(cluster)) };
}

/**
 * The pool on the clusters that the route is on, and perhaps on no other. While it serves on all of them and has nothing to
 * say, the copies of its entries are enough. A route whose breaker is open needs the ServingPool's count of routes for its TTL.
 */
export function findPoolLocally(xr: NamespacedXr, type: RouteInput['pools'], name: string): Pool {
  const copies = findEntryCopies(xr, type, name);
  const all = [...copies.values()];
  const [first] = all;
  const serves = all.every((copy) => copy?.ready && copy.state === 'Serving' && !copy.hasMessage);
  if (!first || !serves || breakerIsOpen(xr.call)) return findPool(xr, type, name);
  return {
    name,
    state: 'found',
    isAbsent: false,
    pollSeconds: first.pollSeconds,
    routeCount: 1,
    on(cluster) {
      const copy = copies.get(cluster);
      return copy && newerEntry({ name: cluster, ready: copy.ready, state: copy.state }, copy);
    },
    excludes: () => false,
  };
}

/**
 * Crossplane stores a copy before the status. A route that the copy has woken may read the old status, and would miss the
 * new one if that is stored before Crossplane starts to watch the pool for it. So where the two differ, the copy counts.
 */
function newerEntry(entry: PoolCluster | undefined, copy: EntryCopy | undefined): PoolCluster | undefined {
  if (!entry?.state || !copy) return entry;
  const { ready, state, service, healthPort } = copy;
  return { ...(state === entry.state ? entry : { name: entry.name }), ready, state, service, healthPort };
}

/** The pool that a backend belongs to. A Service's name does not give the pool's, so this lists the namespace's pools. */
export function findPoolOf(
  { call, namespace }: NamespacedXr,
  type: RouteInput['pools'],
  backend: Backend,
): Pool {
  const owners = answerTo(call, lookupOf('pools', { ...type, namespace, match: { labels: {} } }))
    ?.map((each) => new ServingPoolView(each))
    .filter(({ name = '' }) => belongsTo(backend, name));
  return readPool(owners?.[0]?.name ?? backend.name, owners);
}

function readPool(name: string, answer: readonly ServingPoolView[] | undefined): Pool {
  const pool = answer?.find((each) => !each.isBeingDeleted);
  const clusters = pool?.clusters ?? new Map<string, PoolCluster>();
  // The pool's status lags behind an edit to the pool, and behind a new label on a cluster.
  const selector = pool?.clusterSelector;
  const selectsNow = ({ labels }: Cluster): boolean => selector !== undefined && selects(selector, labels);
  return {
    name,
    state: pool ? 'found' : answer ? 'missing' : 'unanswered',
    isAbsent: answer !== undefined && !pool?.as(CompositeView).hasVerdict(),
    pollSeconds: pool?.pollSeconds ?? FLEET_DEFAULTS.pollSeconds,
    routeCount: pool?.routeCount ?? 0,
    on: (cluster) => clusters.get(cluster),
    excludes: (cluster) =>
      pool?.listsAllClusters === true && !clusters.has(cluster.name) && !selectsNow(cluster),
  };
}
