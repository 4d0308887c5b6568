import { conflictsFirst } from '../../fleet/messages.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import type { RouteOnCluster } from './on-cluster.ts';

export function routesVerdict(routes: readonly RouteOnCluster[], replicas: number): Verdict<'RoutesReady'> {
  if (routes.length === 0 && replicas > 0)
    return { reason: 'WaitingForRoutes', message: 'The route is on no cluster yet. See ReplicasScheduled.' };
  const unready = conflictsFirst(routes).flatMap(({ endpoint, whyNotReady }) =>
    whyNotReady === undefined ? [] : `${endpoint.cluster}: ${whyNotReady}`,
  );
  const count = `${routes.length - unready.length} of ${routes.length} endpoints are ready.`;
  if (unready.length === 0) return { reason: 'Available', message: count };
  const reason = routes.some(({ inConflict }) => inConflict) ? 'Conflict' : 'WaitingForRoutes';
  return { reason, message: `${count} ${listSome(unready)}.` };
}
