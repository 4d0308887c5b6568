// A service on one front door: all its Objects there, and its endpoint.
import type { Endpoint } from '../../api/statuses.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { keyOf } from '../../fleet/keys.ts';
import { listenerUrl } from '../../fleet/listener-url.ts';
import { namespaceOn } from '../../fleet/namespace.ts';
import { API_PATH } from '../../fleet/paths.ts';
import type { DesiredEntry } from '../../fleet/place.ts';
import { sinceOf } from '../../fleet/states.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { routeFilterOf } from '../../resources/route-filter.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import type { Callers } from './callers.ts';
import { diagnose, type DoorDiagnosis } from './diagnose.ts';
import { DoorObjects } from './door-objects.ts';
import { FILTERS } from './filters.ts';
import { doorRoute, HEALTH_PATH } from './http-routes.ts';
import { type DoorRoutes, keysInForce, keysTooWide } from './keys-in-force.ts';
import type { Model } from './models.ts';
import { helperName, serviceRoot } from './names.ts';
import { placeLists } from './place-lists.ts';
import { placeModel } from './place-model.ts';
import { placeRoute } from './place-route.ts';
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

export interface OnDoor extends Omit<DoorDiagnosis, 'ready'> {
  readonly name: string;
  readonly resources: readonly DesiredEntry[];
  readonly endpoint: Endpoint;
  /** How many keys still open a route there that they have lost. */
  readonly tooWide: number;
}

export function serviceOn(request: DoorRequest): OnDoor {
  const { xr, controllers, name, cluster, content, before, isDraining } = request;
  const namespace = namespaceOn(xr, name, cluster);
  const mayCreate = namespace.ready && cluster?.whyNoFrontDoor === undefined;
  const objects = new DoorObjects(xr, name, cluster, mayCreate);
  const published = cluster?.config && cluster.gateway;
  // Keys must be checked and revoked even while the cluster's status is lost, and the door's Object says where it is.
  const gateway =
    published ??
    (content?.callers.needKeys
      ? objects.observed('door')?.manifestAs(HttpRouteView).parents?.[0]
      : undefined);
  const site = content &&
    gateway && { xr, controllers, callers: content.callers, gateway, objects, isStatusLost: !published };
  const routes = content && site && placeAll(site, content.models, isDraining);
  if (routes) objects.keepWhatIsInUse();
  else objects.keepAll();

  const url = urlOf(request);
  const { ready, ...diagnosis } = diagnose({
    cluster,
    namespace,
    placed: objects.all,
    routes,
    isAnswered: content !== undefined,
    hasUrl: url !== undefined,
    isDraining,
    wasReady: before?.ready === true,
  });
  const { state } = diagnosis;
  return {
    ...diagnosis,
    name,
    resources: [...namespace.resources, ...objects.resources],
    tooWide: routes ? keysTooWide(site.callers, routes) : 0,
    endpoint: {
      cluster: name,
      url,
      address: cluster?.address ?? (state === 'Unknown' ? before?.address : undefined),
      ready,
      state,
      since: sinceOf(xr.call, before, state),
      healthUrl: url && url + HEALTH_PATH,
      keys: routes ? keysInForce(site.callers, routes, before?.keys) : before?.keys,
    },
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
  const isHealthy = site.isStatusLost ? wasHealthy(site) : serving.size > 0 && !isDraining;
  const manifest = isPrepared ? doorRoute(site, isHealthy) : undefined;
  return { door: placeRoute(site, { part: 'door', manifest }), models, lists };
}

function wasHealthy({ xr, objects }: Site): boolean {
  const filters = objects.observed('door')?.manifestAs(HttpRouteView).filterNames ?? [];
  return filters.includes(helperName(xr, 'healthy'));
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
