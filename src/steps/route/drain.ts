// How a route gives up an endpoint that it no longer needs: one on a draining cluster, one that has failed over, or one
// more than `replicas`. The endpoint is held until those that stay can take its place. Then it is Draining for
// drainSeconds, and only then is its HTTPRoute deleted. Each pass decides afresh, so a Draining endpoint that turns out to
// be needed comes back.
import { FLEET_DEFAULTS } from '../../api/fleet-spec.ts';
import { secondsLeft, sinceOf } from '../../fleet/states.ts';
import { secondsToFailover } from './failover.ts';
import type { RouteOnCluster } from './on-cluster.ts';
import type { Route } from './route.ts';

/** An endpoint that still serves looks NotRouted for a moment after a restore, or while its address blinks. */
const DOUBT_SECONDS = 60;

export interface Drain {
  /** The endpoints that are held, each with what it waits for. */
  readonly held: ReadonlyMap<string, string>;
  readonly draining: ReadonlySet<string>;
  readonly waits: readonly number[];
}

/** `surplus` has the endpoints that do not stay, best first. One that is neither held nor draining is deleted. */
export function drain(
  route: Route,
  staying: readonly RouteOnCluster[],
  surplus: readonly RouteOnCluster[],
  isOnDrainingCluster: (on: RouteOnCluster) => boolean,
): Drain {
  const { call } = route.xr;
  const { replicas = 1, drainSeconds = FLEET_DEFAULTS.drainSeconds } = route.spec;
  const serving = staying.filter(({ state }) => state === 'Serving').length;
  const routed = staying.filter((on) => on.whyNotRouted === undefined && !on.outOfSight).length;

  const held = new Map<string, string>();
  const draining = new Set<string>();
  const waits: number[] = [];
  for (const [better, on] of surplus.entries()) {
    const wasDraining = on.before?.state === 'Draining';
    const inDoubt = on.state === 'NotRouted' && !wasDraining;
    const doubtLeft = inDoubt ? secondsLeft(call, sinceOf(call, on.before, on.state), DOUBT_SECONDS) : 0;
    // An overdue replica is held too. If it went, and its replacement failed as well, the route would move for ever.
    const hasFailedOver = !isOnDrainingCluster(on) && secondsToFailover(route, on) <= 0;
    const needsServing = on.state === 'Serving' || doubtLeft > 0 || hasFailedOver;

    if (on.outOfSight) held.set(on.name, 'its state is known');
    else if (needsServing && serving + better < replicas) {
      held.set(on.name, 'a replacement serves');
      waits.push(doubtLeft);
    } else if (isOnDrainingCluster(on) && routed + better < replicas)
      held.set(on.name, 'a replacement is routed');
    else {
      const left = secondsLeft(call, sinceOf(call, on.before, 'Draining'), drainSeconds);
      if (left > 0) draining.add(on.name);
      waits.push(left);
    }
  }
  return { held, draining, waits };
}
