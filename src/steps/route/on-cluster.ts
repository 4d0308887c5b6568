// A route on one cluster: the Object that holds its HTTPRoute, and the state of its endpoint.
import type { Endpoint } from '../../api/statuses.ts';
import { belongsTo } from '../../fleet/backend.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { keyOf } from '../../fleet/keys.ts';
import { type DesiredEntry, place, type Placed } from '../../fleet/place.ts';
import type { Diagnosis } from '../../fleet/states.ts';
import { ANNOTATION } from '../../function/names.ts';
import { HttpRouteView, type Parent } from '../../resources/views/http-route.ts';
import { ModelRouteView } from '../../resources/views/model-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { withWake } from '../../resources/wake.ts';
import { withField } from '../../util/json-edit.ts';
import { keysInForce } from './access.ts';
import { baseUrl } from './base-url.ts';
import type { CanaryOnCluster } from './canary.ts';
import { desiredOn } from './desired.ts';
import { isGone } from './destination.ts';
import { diagnose } from './diagnose.ts';
import type { Pool } from './find-pool.ts';
import { findable, otherPoolsInUse } from './findable.ts';
import { healthUrlOf } from './http-route.ts';
import type { Route } from './route.ts';
import { type NotAccepted, whyNotAccepted } from './routed.ts';
import { routingOf } from './routing.ts';
import { WAKE_TTL_SECONDS, wakeFor } from './wake.ts';

/** Its state is the one that it has if it is kept. Whether it is Draining is for the placement to say. */
export interface RouteOnCluster extends Diagnosis {
  readonly name: string;
  readonly resources: readonly DesiredEntry[];
  readonly url: string | undefined;
  readonly address: string | undefined;
  readonly healthUrl: string | undefined;
  /** The keys that it accepts, as its endpoint lists them. */
  readonly keys: string | undefined;
  readonly canary: CanaryOnCluster;
  /** The endpoint in the route's last status. */
  readonly before: Endpoint | undefined;
  /** When it was placed there, in milliseconds since the epoch. */
  readonly placedAt: number;
  /** Undefined if requests are routed to the pool. */
  readonly whyNotRouted: string | undefined;
  readonly inConflict: boolean;
  /** Whether requests may still go to another pool than the one in poolRef. */
  readonly changesPool: boolean;
  /** True if it is Unknown, was ready when it was last seen, and is not known to have a fault. */
  readonly wasReady: boolean;
  /** The seconds until the provider is woken again, and until an edit's grace ends. */
  readonly waits: readonly number[];
}

/** With no `cluster`, nothing is known of it, and what is there is carried forward. */
export function routeOn(route: Route, name: string, cluster: Cluster | undefined): RouteOnCluster {
  const { xr, spec } = route;
  const { call } = xr;
  const key = keyOf('route', name);
  const observed = ObjectView.observed(call, key.text);
  const { object, parents, destination, canary, filters, hasHealthRule } = desiredOn(
    route,
    name,
    cluster,
    observed,
  );
  const { pool } = destination;
  const placed = place(xr, { key, cluster, object, uses: ['config'] });

  const conflict = [placed, ...filters].find((each) => each?.conflict)?.conflict;
  const failure = conflict ?? placed?.error ?? placed?.delay;
  const unaccepted =
    failure === undefined
      ? withFilters(acceptanceOf(route, observed, parents, isGone(pool, cluster) ? undefined : pool), filters)
      : { why: failure, pending: false };

  const before = xrOf(call).as(ModelRouteView).endpointOn(name);
  const base = cluster && baseUrl(route, { cluster, parents, pool, lastUrl: before?.url });
  const { url, address, whyNotRouted, hasKnownFault, graceLeft } = routingOf(route, {
    cluster,
    base,
    observed,
    placed,
    unaccepted,
    before,
  });
  const getsAll = canary.share?.percent === 100 ? route.canary?.pool : undefined;
  const { state, why } = diagnose(route, { name, cluster, placed, pool: getsAll ?? pool, whyNotRouted });
  // The status forgets that it was ready while another endpoint serves, so the Object remembers.
  const wasReady =
    state === 'Unknown' &&
    !hasKnownFault &&
    (before?.ready === true || observed?.annotation(ANNOTATION.wasReady) !== undefined);

  const wake = wakeFor(call, observed, !unaccepted);
  const otherPools = otherPoolsInUse(route, observed, !unaccepted);
  const resources = (placed?.resources ?? []).map(([each, desired]): DesiredEntry => {
    if (each !== key.text) return [each, desired];
    const labelled = findable(route, name, withWake(desired.resource, wake.value), otherPools);
    const resource = withField(
      labelled,
      ['metadata', 'annotations', ANNOTATION.wasReady],
      wasReady ? 'true' : undefined,
    );
    return [each, { resource, ready: !unaccepted }];
  });
  return {
    name,
    state,
    why,
    // With no Object for the HTTPRoute, the route is not on the cluster, and so needs no filters there.
    resources: resources.length > 0 ? [...resources, ...filters.flatMap((each) => each.resources)] : [],
    url,
    healthUrl: hasHealthRule ? url && healthUrlOf(xr, url) : undefined,
    keys: spec.access === 'Key' || before?.keys ? keysInForce(route, observed, before) : undefined,
    canary,
    address,
    before,
    placedAt: observed?.createdAt ?? call.now,
    whyNotRouted,
    inConflict: conflict !== undefined,
    changesPool: otherPools.length > 0,
    wasReady,
    waits: [wake.again ? WAKE_TTL_SECONDS : 0, graceLeft],
  };
}

/** `pool` is the one that is to get the requests. It is undefined if that has gone from the cluster. */
function acceptanceOf(
  { xr, spec, controllers }: Route,
  object: ObjectView | undefined,
  parents: readonly Parent[],
  pool: Pool | undefined,
): NotAccepted | undefined {
  const live = object?.snapshotAs(HttpRouteView);
  if (!live?.backend) return { why: 'the HTTPRoute is being created', pending: false };
  if (!pool || !belongsTo(live.backend, pool.name))
    return { why: `it does not reach pool ${spec.poolRef.name} yet`, pending: pool !== undefined };
  return (
    whyNotAccepted(live, parents, live.parentStatuses(controllers, xr.namespace)) ??
    (object?.isReady ? undefined : { why: 'its Object is not Ready yet', pending: false })
  );
}

/** A Gateway says ResolvedRefs=False while a filter is missing, so the filter's own state explains that better. */
function withFilters(
  unaccepted: NotAccepted | undefined,
  filters: readonly Placed[],
): NotAccepted | undefined {
  const late = unaccepted && filters.find(({ ready }) => !ready);
  if (!late) return unaccepted;
  return late.error === undefined
    ? { why: 'its HTTPRouteFilter is being created', pending: true }
    : { why: `its HTTPRouteFilter fails: ${late.error}`, pending: false };
}
