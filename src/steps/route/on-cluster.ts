// A route on one cluster: the Object that holds its HTTPRoute, and whether requests are routed through that.
import type { Endpoint } from '../../api/statuses.ts';
import { backendOf, belongsTo } from '../../fleet/backend.ts';
import { type Cluster, whyNoWayIn } from '../../fleet/cluster.ts';
import { keyOf } from '../../fleet/keys.ts';
import { modelLabel, poolLabel } from '../../fleet/labels.ts';
import { type DesiredEntry, place } from '../../fleet/place.ts';
import { ANNOTATION } from '../../function/names.ts';
import { annotated, labelled } from '../../resources/metadata.ts';
import { objectOf } from '../../resources/object.ts';
import { secondsSince } from '../../resources/ttl.ts';
import { HttpRouteView, type Parent } from '../../resources/views/http-route.ts';
import { ModelRouteView } from '../../resources/views/model-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { withWake } from '../../resources/wake.ts';
import type { JsonObject } from '../../util/json.ts';
import { diagnose, type RouteDiagnosis } from './diagnose.ts';
import { httpRoute, urlPathOf } from './http-route.ts';
import { baseUrl, parentsOf } from './parents.ts';
import type { Route } from './route.ts';
import { type NotAccepted, routeQuery, whyNotAccepted } from './routed.ts';
import { type Wake, WAKE_TTL_SECONDS, wakeFor } from './wake.ts';

/** After an edit, the proxies go on with the HTTPRoute as it was. So it stays routed this long while the Gateways answer. */
const EDIT_GRACE_SECONDS = 20;

const NO_LISTENER = 'no listener in parentRefs has a URL that a client could use';

/** Its state is the one that it has if it is kept. Whether it is Draining is for the placement to say. */
export interface RouteOnCluster extends RouteDiagnosis {
  readonly name: string;
  readonly resources: readonly DesiredEntry[];
  readonly url: string | undefined;
  readonly address: string | undefined;
  /** The endpoint in the route's last status. */
  readonly before: Endpoint | undefined;
  /** When it was placed there, in milliseconds since the epoch. */
  readonly placedAt: number;
  /** Undefined if requests are routed to the pool. */
  readonly whyNotRouted: string | undefined;
  readonly inConflict: boolean;
  /** Whether its HTTPRoute still sends requests to another pool than the one in poolRef. */
  readonly changesPool: boolean;
  /** The seconds until the provider is woken again, and until an edit's grace ends. */
  readonly waits: readonly number[];
}

/** With no `cluster`, nothing is known of it, and what is there is carried forward. */
export function routeOn(route: Route, name: string, cluster: Cluster | undefined): RouteOnCluster {
  const { xr, spec, pool, controllers } = route;
  const { call } = xr;
  const key = keyOf('route', name);
  const observed = ObjectView.observed(call, key.text);
  // When poolRef changes, requests go to the old pool until the new one is there.
  const entry = pool.on(name);
  const backend =
    (entry?.ready ? undefined : observed?.manifestAs(HttpRouteView).backend) ??
    backendOf(spec.poolRef.name, entry);
  const changesPool = !belongsTo(backend, spec.poolRef.name);
  const parents = cluster?.gateway && parentsOf(cluster.gateway, spec, xr.namespace);
  const object =
    parents && cluster.config
      ? objectOf(httpRoute(xr, parents, backend, spec), cluster.config, routeQuery(parents, controllers))
      : undefined;
  const placed = place(xr, { key, cluster, object, uses: ['config'] });

  const failure = placed?.conflict ?? placed?.error;
  const unaccepted =
    failure === undefined
      ? acceptanceOf(route, observed, parents ?? [], changesPool)
      : { why: failure, pending: false };
  const wake = wakeFor(call, observed, !unaccepted);
  const resources = (placed?.resources ?? []).map(([each, desired]): DesiredEntry => {
    if (each !== key.text) return [each, desired];
    return [each, { resource: findable(route, name, desired.resource, wake), ready: !unaccepted }];
  });

  const before = xrOf(call).as(ModelRouteView).endpointOn(name);
  const base = cluster && baseUrl(cluster, parents ?? []);
  const url = cluster ? base && base + urlPathOf(xr, spec) : before?.url;
  const wasRouted = url !== undefined && url === before?.url && isRouted(before);
  const unreadyFor = observed?.isReady
    ? 0
    : secondsSince(call, observed?.condition('Ready')?.lastTransitionTime);
  const graceLeft = wasRouted && unaccepted?.pending ? EDIT_GRACE_SECONDS - unreadyFor : 0;
  const whyNotRouted =
    placed?.conflict ??
    whyUnreachable(cluster, wasRouted) ??
    (graceLeft > 0 ? undefined : unaccepted?.why) ??
    (cluster && base === undefined ? NO_LISTENER : undefined);
  return {
    ...diagnose(route, { name, cluster, placed, whyNotRouted }),
    name,
    resources,
    url,
    address: cluster ? cluster.address : before?.address,
    before,
    placedAt: observed?.createdAt ?? call.now,
    whyNotRouted,
    inConflict: placed?.conflict !== undefined,
    changesPool,
    waits: [wake.again ? WAKE_TTL_SECONDS : 0, graceLeft],
  };
}

function isRouted({ ready, state }: Endpoint): boolean {
  return ready || state === 'Draining' || state === 'NoServers' || state === 'NoPicker';
}

/** While the cluster's XR cannot tell whether its Gateway is ready, the endpoint stays as it was. */
function whyUnreachable(cluster: Cluster | undefined, wasRouted: boolean): string | undefined {
  const known = cluster && whyNoWayIn(cluster);
  if (known !== undefined || cluster?.gatewayReady === true || wasRouted) return known;
  return `its Gateway is not ready (${cluster?.schedulable?.reason ?? 'no status yet'})`;
}

/** Adds what the pool, and other routes for the same model, need to find and read this Object. */
function findable({ xr, spec }: Route, cluster: string, object: JsonObject, wake: Wake): JsonObject {
  const { poolRef, modelName } = spec;
  const labels = {
    ...poolLabel(xr.namespace, poolRef.name),
    ...modelLabel(xr.namespace, poolRef.name, modelName),
  };
  return annotated(labelled(withWake(object, wake.value), labels), {
    [ANNOTATION.cluster]: cluster,
    [ANNOTATION.modelName]: modelName,
    [ANNOTATION.route]: xr.name,
    [ANNOTATION.routeCreated]: xrOf(xr.call).creationTimestamp ?? '',
  });
}

function acceptanceOf(
  { xr, spec, pool, controllers }: Route,
  object: ObjectView | undefined,
  parents: readonly Parent[],
  changesPool: boolean,
): NotAccepted | undefined {
  const live = object?.snapshotAs(HttpRouteView);
  if (!live?.backend) return { why: 'the HTTPRoute is being created', pending: false };
  const poolIsThere = pool.state !== 'missing';
  if (!poolIsThere || !belongsTo(live.backend, spec.poolRef.name))
    return { why: `it does not reach pool ${spec.poolRef.name} yet`, pending: poolIsThere && !changesPool };
  return (
    whyNotAccepted(live, parents, live.parentStatuses(controllers, xr.namespace)) ??
    (object?.isReady ? undefined : { why: 'its Object is not Ready yet', pending: false })
  );
}
