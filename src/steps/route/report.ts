// A route's endpoints, and the conditions that sum them up.
import type { Endpoint, State } from '../../api/statuses.ts';
import { keysVerdict } from '../../fleet/access/accepted.ts';
import { leftBehind } from '../../fleet/access/left-behind.ts';
import { conflictsFirst } from '../../fleet/messages.ts';
import { type Diagnosis, servingVerdict, sinceOf } from '../../fleet/states.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { letIn } from './access.ts';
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
  const { replicas = 1, readiness } = route.spec;
  const counted = placed.filter(({ name }) => !draining.has(name));
  const unseen = stayingReady(route, counted);
  // While the route moves and enough endpoints serve, one that is only routed would draw requests that it cannot answer.
  const enoughServe = counted.filter(({ state }) => state === 'Serving').length >= Math.max(replicas, 1);
  const mustServe = enoughServe || readiness?.require === 'Serving';
  return placed.map((on) =>
    reportOnOne(route, on, { draining: draining.has(on.name), staysReady: unseen.includes(on), mustServe }),
  );
}

function reportOnOne(
  { xr }: Route,
  on: RouteOnCluster,
  { draining, staysReady, mustServe }: Record<'draining' | 'staysReady' | 'mustServe', boolean>,
): EndpointReport {
  const { name, url, address, before, healthUrl, keys } = on;
  const { state, why } = draining ? DRAINING : on;
  const goesByState = draining || mustServe;
  const unmet = goesByState ? (state === 'Serving' ? undefined : (why ?? state)) : on.whyNotRouted;
  const whyNotReady = staysReady ? undefined : unmet;
  const since = sinceOf(xr.call, before, state);
  return {
    name,
    state,
    why,
    endpoint: {
      cluster: name,
      url,
      ready: whyNotReady === undefined,
      address,
      state,
      since,
      healthUrl,
      keys,
    },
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

/** Undefined for a route that has never needed a key, and until the ApiKeys have been looked up. */
export function routeKeysVerdict(
  { xr, spec, keys }: Route,
  placed: readonly RouteOnCluster[],
): Verdict<'KeysApplied'> | undefined {
  if (spec.access !== 'Key')
    return xrOf(xr.call).condition('KeysApplied') && { reason: 'Available', message: 'It needs no key.' };
  if (!keys) return undefined;
  const endpoints = placed.map(({ name, keys: accepted, state, why }) => ({
    name,
    keys: accepted,
    why: state === 'Unknown' || state === 'NotRouted' ? why : undefined,
  }));
  const left = leftBehind(xr, { part: 'route', staying: placed, wanted: keys.digests, letIn });
  return keysVerdict([...endpoints, ...left], keys.digests, keys.tooMany);
}

/** `kubectl get -o wide` shows this message alone, so it also says what holds the placement up. */
export function routeServingVerdict(
  reports: readonly EndpointReport[],
  { verdict, notes }: Placement,
): Verdict<'Serving'> {
  const isPlaced = verdict.reason === 'Scheduled' && reports.length > 0;
  return servingVerdict(reports, isPlaced ? notes : [verdict.message]);
}
