// After failoverAfterSeconds without serving, a replica is also placed on a cluster where the pool serves.
import { CAPS } from '../../api/statuses.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { secondsLeft, sinceOf } from '../../fleet/states.ts';
import type { Pool } from './find-pool.ts';
import type { RouteOnCluster } from './on-cluster.ts';
import type { Route } from './route.ts';

/** After an outage the provider backs off for up to a minute, so clusters that return together are seen one by one. */
export const RECOVERY_SECONDS = 90;

/** A lost cluster shows within a poll and a third, and so does a change to a pool's pods if the watch has died. */
function secondsToNotice({ pollSeconds }: Pool): number {
  return (pollSeconds * 4) / 3;
}

/**
 * Servers that start on two clusters together are seen one after the other. So an endpoint that has just begun to serve
 * is on probation: it cannot replace an older endpoint until that one has had time to be seen serving too. This gives the
 * seconds that are left of that, and zero or less if there are none.
 */
export function probationLeft({ xr, spec, pool }: Route, on: RouteOnCluster): number {
  // With no earlier status, nothing says which endpoint began to serve first.
  if (spec.failoverAfterSeconds === undefined || on.state !== 'Serving' || !on.before) return 0;
  return secondsLeft(xr.call, sinceOf(xr.call, on.before, on.state), secondsToNotice(pool));
}

/** The seconds until a replica is overdue. Zero or less once it is, and Infinity if it will not be. */
export function secondsToFailover({ xr, spec, pool }: Route, on: RouteOnCluster): number {
  const { failoverAfterSeconds } = spec;
  if (failoverAfterSeconds === undefined || on.state === 'Serving') return Infinity;
  // If it is the control plane that has been cut off, the other clusters look lost too by the end of a poll.
  const least = on.state === 'Unknown' ? secondsToNotice(pool) : 0;
  return secondsLeft(xr.call, sinceOf(xr.call, on.before, on.state), Math.max(failoverAfterSeconds, least));
}

export interface Failover {
  /** The further clusters to place the route on. */
  readonly clusters: readonly Cluster[];
  /** The overdue replicas for which there is none. */
  readonly stranded: readonly string[];
  readonly waits: readonly number[];
}

/** `free` has the clusters that could take the route, best first. */
export function failOver(
  route: Route,
  kept: readonly RouteOnCluster[],
  staying: readonly RouteOnCluster[],
  free: readonly Cluster[],
): Failover {
  // What a Gateway refuses on one cluster it may refuse on all, so such a route must not spread over the whole fleet.
  const refused = kept.filter(({ state }) => state === 'NotRouted').length;
  const room = refused >= 2 * staying.length ? 0 : CAPS.endpoints - kept.length;

  const clusters: Cluster[] = [];
  const stranded: string[] = [];
  const waits = staying.map((on) => secondsToFailover(route, on));
  for (const on of staying.filter((each) => secondsToFailover(route, each) <= 0)) {
    const candidates = free
      .filter((cluster) => route.pool.on(cluster.name)?.state === 'Serving' && !clusters.includes(cluster))
      .map((cluster) => ({ cluster, wait: secondsToTrust(route, cluster, on) }));
    const found = clusters.length < room ? candidates.find(({ wait }) => wait <= 0) : undefined;
    if (found) clusters.push(found.cluster);
    else stranded.push(on.name);
    waits.push(Math.min(...candidates.map(({ wait }) => wait)));
  }
  return { clusters, stranded, waits };
}

/** A cluster that began to serve while the replica was out of sight may only be the first that is back from one outage. */
function secondsToTrust({ xr, pool }: Route, cluster: Cluster, on: RouteOnCluster): number {
  const servingSince = pool.on(cluster.name)?.since ?? '';
  // Timestamps of one format sort as text.
  const cameLater = servingSince > sinceOf(xr.call, on.before, on.state);
  return on.state === 'Unknown' && cameLater ? secondsLeft(xr.call, servingSince, RECOVERY_SECONDS) : 0;
}
