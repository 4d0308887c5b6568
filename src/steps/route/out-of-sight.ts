// Which endpoints stay ready while the control plane cannot see them. Their proxies do not need the control plane, so
// most likely they still answer, and a client is better off trying them than having no endpoint at all.
import { sinceOf } from '../../fleet/states.ts';
import { RECOVERY_SECONDS } from './failover.ts';
import type { RouteOnCluster } from './on-cluster.ts';
import type { Route } from './route.ts';

/**
 * An endpoint that was ready and turns Unknown stays ready, unless another is Serving. If several are Unknown, those that
 * were lost long before the last one are left out: they have a fault of their own, and clients had moved away from them.
 */
export function stayingReady({ xr }: Route, endpoints: readonly RouteOnCluster[]): RouteOnCluster[] {
  if (endpoints.some(({ state }) => state === 'Serving')) return [];
  const candidates = endpoints.filter(({ wasReady }) => wasReady);
  const lostAt = (on: RouteOnCluster): number => Date.parse(sinceOf(xr.call, on.before, on.state));
  const last = Math.max(...candidates.map(lostAt));
  return candidates.filter((on) => last - lostAt(on) <= RECOVERY_SECONDS * 1000);
}
