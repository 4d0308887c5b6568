// Whether requests to a route's endpoint get an answer. The route knows whether they are routed, and its pool the rest.
import type { Cluster } from '../../fleet/cluster.ts';
import type { Placed } from '../../fleet/place.ts';
import type { Diagnosis } from '../../fleet/states.ts';
import { CANNOT_SYNC } from '../../fleet/tenant-errors.ts';
import type { Route } from './route.ts';

export interface RouteDiagnosis extends Diagnosis {
  /** True if it may be serving for all that we know. Such an endpoint is never given up. */
  readonly outOfSight: boolean;
}

interface Evidence {
  readonly name: string;
  readonly cluster: Cluster | undefined;
  readonly placed: Placed | undefined;
  readonly whyNotRouted: string | undefined;
}

export function diagnose(
  { spec, pool }: Route,
  { name, cluster, placed, whyNotRouted }: Evidence,
): RouteDiagnosis {
  const [entry, poolName] = [pool.on(name), spec.poolRef.name];
  const unknown = (why: string | undefined): RouteDiagnosis => ({ state: 'Unknown', why, outOfSight: true });
  if (placed?.outOfSight) return unknown(CANNOT_SYNC);
  if (cluster?.whyOutOfSight !== undefined) return unknown(cluster.whyOutOfSight);
  if (entry?.state === 'Unknown') return unknown(entry.message);

  if (whyNotRouted !== undefined) return { state: 'NotRouted', why: whyNotRouted, outOfSight: false };
  if (!entry?.state) return unknown(`pool ${poolName} has not reported its state there`);
  return { state: entry.state, why: entry.message, outOfSight: false };
}
