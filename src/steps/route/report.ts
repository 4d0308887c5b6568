// A route's endpoints, and the conditions that sum them up.
import type { Endpoint, State } from '../../api/statuses.ts';
import { conflictsFirst } from '../../fleet/messages.ts';
import { type Diagnosis, servingVerdict, sinceOf } from '../../fleet/states.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import type { RouteOnCluster } from './on-cluster.ts';
import { stayingReady } from './out-of-sight.ts';
import type { Route } from './route.ts';
import type { Placement } from './placement.ts';

export interface EndpointReport extends Diagnosis<State> {
  readonly name: string;
  readonly endpoint: Endpoint;
  /** Undefined if the endpoint is ready. */
  readonly whyNotReady: string | undefined;
  readonly inConflict: boolean;
  readonly changesPool: boolean;
}

const DRAINING = {
  state: 'Draining',
  why: 'it finishes the requests that run, and is then removed',
} as const;

export function reportOn(
  route: Route,
  placed: readonly RouteOnCluster[],
  { draining }: Placement,
): EndpointReport[] {
  const unseen = stayingReady(
    route,
    placed.filter(({ name }) => !draining.has(name)),
  );
  return placed.map((on) => reportOnOne(route, on, draining.has(on.name), unseen.includes(on)));
}

function reportOnOne(
  { xr, spec }: Route,
  on: RouteOnCluster,
  draining: boolean,
  staysReady: boolean,
): EndpointReport {
  const { name, url, address, before } = on;
  const { state, why } = draining ? DRAINING : on;
  const goesByState = draining || spec.readiness?.require === 'Serving';
  const unmet = goesByState ? (state === 'Serving' ? undefined : (why ?? state)) : on.whyNotRouted;
  const whyNotReady = staysReady ? undefined : unmet;
  const since = sinceOf(xr.call, before, state);
  return {
    name,
    state,
    why,
    endpoint: { cluster: name, url, ready: whyNotReady === undefined, address, state, since },
    whyNotReady,
    inConflict: on.inConflict,
    changesPool: on.changesPool,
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
  const message = unready.length > 0 ? `${count} ${listSome(unready)}.` : count;
  if (counted.some(({ inConflict }) => inConflict)) return { reason: 'Conflict', message };
  if (unready.length > 0 && ready < replicas) return { reason: 'WaitingForRoutes', message };

  const behind = reports.filter(({ changesPool }) => changesPool).map(({ name }) => name);
  if (behind.length === 0) return { reason: 'Available', message };
  return {
    reason: 'ChangingPool',
    message: `${message} The old pool still gets requests on ${listSome(behind, 8, ', ')}, so keep it for now.`,
  };
}

/** `kubectl get -o wide` shows this message alone, so it also says what holds the placement up. */
export function routeServingVerdict(
  reports: readonly EndpointReport[],
  { verdict, notes }: Placement,
): Verdict<'Serving'> {
  const isPlaced = verdict.reason === 'Scheduled' && reports.length > 0;
  return servingVerdict(reports, isPlaced ? notes : [verdict.message]);
}
