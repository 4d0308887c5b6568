// Whether requests to a route's URL on one cluster reach its pool. That takes a Gateway that works, an HTTPRoute that is
// accepted, and a listener with a URL.
import type { Endpoint } from '../../api/statuses.ts';
import { type Cluster, whyNoWayIn } from '../../fleet/cluster.ts';
import type { Placed } from '../../fleet/place.ts';
import { secondsSince } from '../../resources/ttl.ts';
import type { ObjectView } from '../../resources/views/object.ts';
import { urlPathOf } from './http-route.ts';
import type { Route } from './route.ts';
import type { NotAccepted } from './routed.ts';

/** After an edit, the proxies go on with the HTTPRoute as it was. So it stays routed this long while the Gateways answer. */
const EDIT_GRACE_SECONDS = 20;

const NO_LISTENER =
  "no listener in parentRefs, or of the whole Gateway if it names none, both admits this namespace and has a URL; the cluster's administrator should check allowedRoutes";

interface Evidence {
  readonly cluster: Cluster | undefined;
  /** The URL of the listener that the route is on. */
  readonly base: string | undefined;
  readonly observed: ObjectView | undefined;
  readonly placed: Placed | undefined;
  readonly unaccepted: NotAccepted | undefined;
  /** The endpoint in the route's last status. */
  readonly before: Endpoint | undefined;
}

export interface Routing {
  /** While the cluster is out of sight, these two stay as they were. */
  readonly url: string | undefined;
  readonly address: string | undefined;
  /** Undefined if requests are routed to the pool. */
  readonly whyNotRouted: string | undefined;
  /** False if requests are routed, and also if all that is wrong is that something cannot be seen. */
  readonly hasKnownFault: boolean;
  /** The seconds until an edit's grace ends. */
  readonly graceLeft: number;
}

export function routingOf(
  { xr, spec }: Route,
  { cluster, base, observed, placed, unaccepted, before }: Evidence,
): Routing {
  const seesCluster = cluster !== undefined && cluster.whyOutOfSight === undefined;
  const lastSeen = seesCluster ? undefined : before;
  const url = base === undefined ? lastSeen?.url : base + urlPathOf(xr, spec);

  const wasRouted = url !== undefined && url === before?.url && showsRouted(before);
  const unreadyFor = observed?.isReady
    ? 0
    : secondsSince(xr.call, observed?.condition('Ready')?.lastTransitionTime);
  const graceLeft = wasRouted && unaccepted?.pending ? EDIT_GRACE_SECONDS - unreadyFor : 0;

  const keyFault = spec.access === 'Key' && seesCluster ? cluster.whyNoKeys : undefined;
  const clusterFault = whyUnreachable(cluster, wasRouted) ?? keyFault;
  const objectFault = graceLeft > 0 ? undefined : unaccepted?.why;
  const listenerFault = cluster && base === undefined ? NO_LISTENER : undefined;
  return {
    url,
    address: cluster?.address ?? lastSeen?.address,
    whyNotRouted: placed?.conflict ?? clusterFault ?? objectFault ?? listenerFault,
    hasKnownFault:
      url === undefined ||
      (seesCluster && clusterFault !== undefined) ||
      (!placed?.outOfSight && objectFault !== undefined),
    graceLeft,
  };
}

function showsRouted({ ready, state }: Endpoint): boolean {
  return ready || state === 'Draining' || state === 'NoServers' || state === 'NoPicker';
}

/** While the cluster's XR cannot tell whether its Gateway is ready, the endpoint stays as it was. */
function whyUnreachable(cluster: Cluster | undefined, wasRouted: boolean): string | undefined {
  const known = cluster && whyNoWayIn(cluster);
  if (known !== undefined || cluster?.gatewayReady === true || wasRouted) return known;
  return `its Gateway is not ready (${cluster?.schedulable?.reason ?? 'no status yet'})`;
}
