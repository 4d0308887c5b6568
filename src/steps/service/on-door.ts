// A service on one front door: all its Objects there, and the state of its endpoint.
import type { Endpoint, State } from '../../api/statuses.ts';
import { type Cluster, whyNoWayIn } from '../../fleet/cluster.ts';
import { keyOf } from '../../fleet/keys.ts';
import { listenerUrl } from '../../fleet/listener-url.ts';
import { namespaceOn } from '../../fleet/namespace.ts';
import { API_PATH } from '../../fleet/paths.ts';
import type { DesiredEntry } from '../../fleet/place.ts';
import { type Diagnosis, sinceOf } from '../../fleet/states.ts';
import { CANNOT_SYNC } from '../../fleet/tenant-errors.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { routeFilterOf } from '../../resources/route-filter.ts';
import { ObjectView } from '../../resources/views/object.ts';
import type { Callers } from './callers.ts';
import { DoorObjects } from './door-objects.ts';
import { FILTERS } from './filters.ts';
import { doorRoute, HEALTH_PATH } from './http-routes.ts';
import { type DoorRoutes, keysInForce } from './keys-in-force.ts';
import type { Model } from './models.ts';
import { helperName, serviceRoot } from './names.ts';
import { placeLists } from './place-lists.ts';
import { placeModel } from './place-model.ts';
import { failureOf, placeRoute } from './place-route.ts';
import type { Site } from './site.ts';

export interface DoorRequest {
  readonly xr: NamespacedXr;
  readonly controllers: readonly string[];
  readonly name: string;
  /** Undefined if nothing is known of the cluster. */
  readonly cluster: Cluster | undefined;
  /** Undefined until the lookups are answered. */
  readonly content: { readonly models: readonly Model[]; readonly callers: Callers } | undefined;
  /** The endpoint in the service's last status. */
  readonly before: Endpoint | undefined;
  /** Whether its cluster is Draining, and another front door can take its clients. */
  readonly isDraining: boolean;
}

export interface OnDoor extends Diagnosis<State> {
  readonly name: string;
  readonly resources: readonly DesiredEntry[];
  readonly endpoint: Endpoint;
  /** Why its URL does not work, or not yet for every model. */
  readonly whyNotReady: string | undefined;
  /** What someone must act on. */
  readonly fault: 'Conflict' | 'NamespaceNotAllowed' | 'PolicyRefused' | undefined;
}

const NO_LISTENER =
  "no listener both admits this namespace and has a URL; the cluster's administrator should check allowedRoutes";

export function serviceOn(request: DoorRequest): OnDoor {
  const { xr, controllers, name, cluster, content, before, isDraining } = request;
  const namespace = namespaceOn(xr, name, cluster);
  const objects = new DoorObjects(
    xr,
    name,
    cluster,
    namespace.ready && cluster?.whyNoFrontDoor === undefined,
  );
  const routes =
    content && cluster?.gateway && cluster.config
      ? placeAll(
          { xr, controllers, callers: content.callers, gateway: cluster.gateway, objects },
          content.models,
          isDraining,
        )
      : undefined;
  if (routes) objects.keepWhatIsInUse();
  else objects.keepAll();

  const url = urlOf(request);
  const conflict = objects.all.find((each) => each.conflict !== undefined)?.conflict;
  const whyUnknown = objects.all.some(({ outOfSight }) => outOfSight)
    ? CANNOT_SYNC
    : (cluster?.whyOutOfSight ??
      (cluster && content ? undefined : 'Crossplane has not answered a lookup yet'));
  const whyNotRouted =
    namespace.refusal ??
    cluster?.whyNoFrontDoor ??
    (cluster && whyNoWayIn(cluster)) ??
    (url === undefined ? NO_LISTENER : undefined) ??
    (routes && (namespace.ready || routes.door.live) ? whyClosed(routes, objects) : namespace.whyWaiting);
  const policyFault = routes?.models.flatMap(({ model, policyFault }) =>
    policyFault ? `route ${model.route}: ${policyFault}` : [],
  )[0];
  const whyIncomplete = conflict ?? policyFault ?? (routes && whyIncompleteOf(routes));

  const { state, why } = diagnose(whyUnknown, whyNotRouted, isDraining, routes);
  // A model that is added later, or that has a fault of its own, does not take the whole front door out of use.
  const isInUse = before?.ready === true || whyIncomplete === undefined || state === 'Serving';
  const ready =
    state === 'Unknown' ? before?.ready === true : whyNotRouted === undefined && !isDraining && isInUse;
  return {
    name,
    state,
    why: why ?? whyIncomplete,
    resources: [...namespace.resources, ...objects.resources],
    endpoint: {
      cluster: name,
      url,
      address: cluster?.address ?? (state === 'Unknown' ? before?.address : undefined),
      ready,
      state,
      since: sinceOf(xr.call, before, state),
      healthUrl: url && url + HEALTH_PATH,
      keys: routes && content ? keysInForce(content.callers, routes, before?.keys) : before?.keys,
    },
    whyNotReady: whyUnknown ?? whyNotRouted ?? whyIncomplete,
    fault:
      (conflict === undefined ? undefined : 'Conflict') ??
      (namespace.refusal === undefined ? undefined : 'NamespaceNotAllowed') ??
      (policyFault === undefined ? undefined : 'PolicyRefused'),
  };
}

function placeAll(site: Site, all: readonly Model[], isDraining: boolean): DoorRoutes {
  const { xr, objects } = site;
  const hasFilters = Object.entries(FILTERS)
    .map(([item, spec]) => {
      const manifest = routeFilterOf({ name: helperName(xr, item), namespace: xr.namespace }, spec);
      return objects.put({ part: 'doorFilter', item, manifest });
    })
    .every((each) => each?.ready);
  const models = all.map((model) => placeModel(site, model, hasFilters));
  const serving = new Set(models.filter(({ serves }) => serves).map(({ model }) => model));
  const lists = placeLists(site, serving);
  // Once it is there, nothing holds up an edit of it, as that may revoke a key.
  const isPrepared = hasFilters || objects.observed('door') !== undefined;
  const manifest = isPrepared ? doorRoute(site, serving.size > 0 && !isDraining) : undefined;
  return { door: placeRoute(site, { part: 'door', manifest }), models, lists };
}

/** While the cluster has no URL, the endpoint keeps the one that it had, which its clients still have too. */
function urlOf({ xr, name, cluster, before }: DoorRequest): string | undefined {
  if (cluster?.url === undefined) return before?.url;
  const base = listenerUrl(cluster, {
    namespace: xr.namespace,
    sections: [],
    labels: () => ObjectView.observed(xr.call, keyOf('namespace', name).text)?.snapshot?.labels,
    lastUrl: before?.url,
  });
  return base && base + serviceRoot(xr) + API_PATH;
}

/** Until the door's HTTPRoute is composed, the cause is with one of the filters that it waits for. */
function whyClosed({ door }: DoorRoutes, objects: DoorObjects): string | undefined {
  const failure = door.placed ? undefined : objects.all.map(failureOf).find((each) => each !== undefined);
  return failure ?? door.whyNotRouted;
}

function whyIncompleteOf({ models, lists }: DoorRoutes): string | undefined {
  return [
    ...models.flatMap(({ model, faults }) => faults.map((fault) => `route ${model.route}: ${fault}`)),
    ...models.flatMap(({ model, whyNotRouted }) =>
      whyNotRouted ? `route ${model.route}: ${whyNotRouted}` : [],
    ),
    ...lists.flatMap(({ whyNotRouted }) => (whyNotRouted ? `/v1/models: ${whyNotRouted}` : [])),
  ][0];
}

function diagnose(
  whyUnknown: string | undefined,
  whyNotRouted: string | undefined,
  isDraining: boolean,
  routes: DoorRoutes | undefined,
): Diagnosis<State> {
  if (whyUnknown !== undefined) return { state: 'Unknown', why: whyUnknown };
  if (isDraining)
    return { state: 'Draining', why: 'it still answers, but its healthz sends clients to another' };
  if (whyNotRouted !== undefined || !routes) return { state: 'NotRouted', why: whyNotRouted };
  if (routes.models.some(({ serves }) => serves)) return { state: 'Serving' };
  if (routes.models.length === 0) return { state: 'NoServers', why: 'the service selects no ModelRoute' };
  return routes.models.some(({ model }) => model.isListed)
    ? { state: 'NotRouted' }
    : { state: 'NoServers', why: 'none of its routes serves; read their Serving conditions' };
}
