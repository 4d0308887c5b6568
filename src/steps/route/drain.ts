// How a route gives up an endpoint that it no longer needs: one on a cluster that it must leave, one that has failed over,
// or one more than `replicas`. The endpoint is held until those that stay can take its place. Then it is Draining for
// drainSeconds, and only then is its HTTPRoute deleted. Each pass decides afresh, so a Draining endpoint that turns out to
// be needed comes back.
import { FLEET_DEFAULTS } from '../../api/fleet-spec.ts';
import { secondsLeft, sinceOf } from '../../fleet/states.ts';
import { probationLeft, secondsToFailover } from './failover.ts';
import type { RouteOnCluster } from './on-cluster.ts';
import type { Route } from './route.ts';

/** An endpoint that still serves looks NotRouted for a moment after a restore, or while its address blinks. */
const DOUBT_SECONDS = 60;

export interface DrainRequest {
  readonly staying: readonly RouteOnCluster[];
  /** The endpoints that do not stay, best first. One that ends up neither held nor draining is deleted. */
  readonly surplus: readonly RouteOnCluster[];
  /** The clusters that the route must leave, and those among them that have forceDrain. */
  readonly leaving: ReadonlySet<string>;
  readonly forced: ReadonlySet<string>;
}

export interface Drain {
  /** The endpoints that are held, each with what it waits for. */
  readonly held: ReadonlyMap<string, string>;
  readonly draining: ReadonlySet<string>;
  readonly waits: readonly number[];
}

interface Hold {
  readonly until: string;
  /** Set if the hold can end with no other change than time passing. */
  readonly seconds?: number;
}

export function drain(route: Route, request: DrainRequest): Drain {
  const { call } = route.xr;
  const { drainSeconds = FLEET_DEFAULTS.drainSeconds } = route.spec;
  const { staying, surplus, forced } = request;

  const holds = new Map<string, Hold>();
  for (const on of surplus) {
    const hold = holdOn(route, request, on);
    if (hold) holds.set(on.name, hold);
  }
  // The worst goes first, so that if every cluster is forced, the best endpoint is the one that is left.
  for (const on of surplus.toReversed()) {
    if (!forced.has(on.name) || !holds.has(on.name) || on.state === 'Unknown') continue;
    const others = [...staying, ...surplus.filter((each) => each !== on && holds.has(each.name))];
    if (others.some(({ state }) => state === 'Serving')) holds.delete(on.name);
    else holds.set(on.name, { ...holds.get(on.name), until: 'another endpoint serves' });
  }

  const released = surplus
    .filter(({ name }) => !holds.has(name))
    .map(({ name, before }) => ({
      name,
      left: secondsLeft(call, sinceOf(call, before, 'Draining'), drainSeconds),
    }));
  return {
    held: new Map([...holds].map(([name, { until }]) => [name, until])),
    draining: new Set(released.filter(({ left }) => left > 0).map(({ name }) => name)),
    waits: [
      ...released.map(({ left }) => left),
      ...[...holds.values()].flatMap(({ seconds }) => seconds ?? []),
    ],
  };
}

/** What a surplus endpoint waits for, or undefined if the route can do without it. */
function holdOn(
  route: Route,
  { staying, surplus, leaving }: DrainRequest,
  on: RouteOnCluster,
): Hold | undefined {
  if (on.state === 'Unknown') return { until: 'its state is known' };

  const { call } = route.xr;
  const { replicas = 1 } = route.spec;
  // The surplus endpoints that are better than this one are held first, and so count as replicas too.
  const areTooFew = (replacements: readonly RouteOnCluster[]): boolean =>
    replacements.length + surplus.indexOf(on) < replicas;
  const serving = staying.filter(({ state }) => state === 'Serving');
  const wasDraining = on.before?.state === 'Draining';
  const inDoubt = on.state === 'NotRouted' && !wasDraining;
  const doubtLeft = inDoubt ? secondsLeft(call, sinceOf(call, on.before, on.state), DOUBT_SECONDS) : 0;
  // An overdue replica is held too. If it went, and its replacement failed as well, the route would move for ever.
  const hasFailedOver = !leaving.has(on.name) && secondsToFailover(route, on) <= 0;
  if ((on.state === 'Serving' || doubtLeft > 0 || hasFailedOver) && areTooFew(serving))
    return { until: 'a replacement serves', seconds: doubtLeft };

  if (leaving.has(on.name))
    return areTooFew(staying.filter(isRouted)) ? { until: 'a replacement is routed' } : undefined;
  const probation = Math.max(
    0,
    ...staying.map((each) => (each.placedAt > on.placedAt ? probationLeft(route, each) : 0)),
  );
  const mayRecover = on.state !== 'Serving' && !wasDraining && probation > 0;
  return mayRecover ? { until: 'its pods have been checked again', seconds: probation } : undefined;
}

export function isRouted({ state, whyNotRouted }: RouteOnCluster): boolean {
  return whyNotRouted === undefined && state !== 'Unknown';
}
