// A route's endpoints, and the conditions that sum them up.
import type { Endpoint, State } from '../../api/statuses.ts';
import { conflictsFirst } from '../../fleet/messages.ts';
import { type Diagnosis, servingVerdict, sinceOf } from '../../fleet/states.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import type { RouteOnCluster } from './on-cluster.ts';
import type { Route } from './route.ts';
import type { Placement } from './placement.ts';

export interface EndpointReport extends Diagnosis<State> {
  readonly name: string;
  readonly endpoint: Endpoint;
  /** Undefined if the endpoint is ready. */
  readonly whyNotReady: string | undefined;
  readonly inConflict: boolean;
}

const DRAINING = {
  state: 'Draining',
  why: 'it finishes the requests that run, and is then removed',
} as const;

export function reportOn({ xr, spec }: Route, on: RouteOnCluster, draining: boolean): EndpointReport {
  const { name, url, address, before } = on;
  const { state, why } = draining ? DRAINING : on;
  const goesByState = draining || spec.readiness?.require === 'Serving';
  const whyNotReady = goesByState ? (state === 'Serving' ? undefined : (why ?? state)) : on.whyNotRouted;
  const since = sinceOf(xr.call, before, state);
  return {
    name,
    state,
    why,
    endpoint: { cluster: name, url, ready: whyNotReady === undefined, address, state, since },
    whyNotReady,
    inConflict: on.inConflict,
  };
}

/** An endpoint that is on its way in or out does not count against the route, as long as `replicas` others are ready. */
export function routesVerdict(reports: readonly EndpointReport[], replicas: number): Verdict<'RoutesReady'> {
  const counted = reports.filter(({ state }) => state !== 'Draining');
  if (counted.length === 0 && replicas > 0)
    return { reason: 'WaitingForRoutes', message: 'The route is on no cluster yet. See ReplicasScheduled.' };
  const unready = conflictsFirst(counted).flatMap(({ name, whyNotReady }) =>
    whyNotReady === undefined ? [] : `${name}: ${whyNotReady}`,
  );
  const ready = counted.length - unready.length;
  const count = `${ready} of ${counted.length} endpoints are ready.`;
  if (unready.length === 0) return { reason: 'Available', message: count };
  const message = `${count} ${listSome(unready)}.`;
  if (counted.some(({ inConflict }) => inConflict)) return { reason: 'Conflict', message };
  return { reason: ready >= replicas ? 'Available' : 'WaitingForRoutes', message };
}

/** `kubectl get -o wide` shows this message alone, so it also says what holds the placement up. */
export function routeServingVerdict(
  reports: readonly EndpointReport[],
  { verdict, notes }: Placement,
): Verdict<'Serving'> {
  const isPlaced = verdict.reason === 'Scheduled' && reports.length > 0;
  return servingVerdict(reports, isPlaced ? notes : [verdict.message]);
}
