// The state of a route's endpoint. The route knows whether requests are routed, and the pool that gets them knows the rest.
import type { Cluster } from '../../fleet/cluster.ts';
import type { Placed } from '../../fleet/place.ts';
import type { Diagnosis } from '../../fleet/states.ts';
import { CANNOT_SYNC } from '../../fleet/tenant-errors.ts';
import type { Pool } from './find-pool.ts';
import type { Route } from './route.ts';

interface Evidence {
  readonly name: string;
  readonly cluster: Cluster | undefined;
  readonly placed: Placed | undefined;
  /** The pool that gets the requests. */
  readonly pool: Pool;
  readonly whyNotRouted: string | undefined;
}

export function diagnose(route: Route, { name, cluster, placed, pool, whyNotRouted }: Evidence): Diagnosis {
  const entry = pool.on(name);
  if (placed?.outOfSight) return { state: 'Unknown', why: CANNOT_SYNC };
  if (cluster?.whyOutOfSight !== undefined) return { state: 'Unknown', why: cluster.whyOutOfSight };
  if (entry?.state === 'Unknown') return { state: 'Unknown', why: entry.message };

  if (whyNotRouted !== undefined) return { state: 'NotRouted', why: whyNotRouted };
  if (!entry?.state) return { state: 'Unknown', why: `pool ${pool.name} has not reported its state there` };
  if (pool === route.pool || pool === route.canary?.pool) return { state: entry.state, why: entry.message };
  const stays = `requests go to pool ${pool.name} until pool ${route.pool.name} serves there`;
  return { state: entry.state, why: entry.message === undefined ? stays : `${stays}, and ${entry.message}` };
}
