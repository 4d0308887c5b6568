// A route on one cluster.
import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { Endpoint } from '../../api/statuses.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { PREFIX } from '../../fleet/keys.ts';
import { modelLabel, poolLabel } from '../../fleet/labels.ts';
import { type DesiredEntry, place } from '../../fleet/place.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import type { Lookup } from '../../function/lookup.ts';
import { ANNOTATION } from '../../function/names.ts';
import { annotated, labelled } from '../../resources/metadata.ts';
import { objectOf } from '../../resources/object.ts';
import { HttpRouteView, type Parent } from '../../resources/views/http-route.ts';
import { ModelRouteView } from '../../resources/views/model-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import type { JsonObject } from '../../util/json.ts';
import type { Pool } from './find-pool.ts';
import { httpRoute, parentsOf, pathOf } from './http-route.ts';
import { routeQuery, whyNotRouted } from './routed.ts';
import { type Wake, wakeFor } from './wake.ts';

export interface Route {
  readonly xr: NamespacedXr;
  readonly spec: RouteSpec;
  readonly pool: Pool;
  readonly controllers: readonly string[];
}

export interface RouteOnCluster {
  readonly resources: readonly DesiredEntry[];
  readonly endpoint: Endpoint;
  /** Undefined if the endpoint is ready. */
  readonly whyNotReady: string | undefined;
  readonly inConflict: boolean;
  /** Whether its HTTPRoute still sends requests to another pool than the one in poolRef. */
  readonly changesPool: boolean;
  /** Whether the provider is due to be woken again. */
  readonly waking: boolean;
  readonly lookups: readonly Lookup[];
}

/** With no `cluster`, nothing is known of it, and what is there is carried forward. */
export function routeOn(route: Route, name: string, cluster: Cluster | undefined): RouteOnCluster {
  const { xr, spec, pool, controllers } = route;
  const key = PREFIX.route + name;
  const observed = ObjectView.observed(xr.call, key);
  // When poolRef changes, requests go to the old pool until the new one is there.
  const backend =
    (pool.isReadyOn(name) ? undefined : observed?.manifestAs(HttpRouteView).backend) ?? spec.poolRef.name;
  const parents = cluster?.gateway && parentsOf(cluster.gateway, spec, xr.namespace);
  const object =
    parents && cluster.config
      ? objectOf(
          httpRoute(xr, parents, backend, spec.timeout),
          cluster.config,
          routeQuery(parents, controllers),
        )
      : undefined;
  const placed = place(xr, { key, clusterName: name, cluster, object, uses: ['config'] });

  const whyUnrouted = placed?.conflict ?? placed?.error ?? whyNotAccepted(route, observed, parents ?? []);
  const wake = wakeFor(xr.call, observed, whyUnrouted === undefined);
  const resources = (placed?.resources ?? []).map(([each, desired]): DesiredEntry => {
    if (each !== key) return [each, desired];
    return [
      key,
      { resource: findable(route, name, desired.resource, wake), ready: whyUnrouted === undefined },
    ];
  });

  const before = xrOf(xr.call).as(ModelRouteView).endpointOn(name);
  const url = cluster ? cluster.url && `${cluster.url}${pathOf(xr)}v1` : before?.url;
  const reachable = url !== undefined && (cluster?.gatewayReady ?? before?.ready === true);
  const whyNotReady =
    placed?.conflict ??
    (reachable
      ? whyUnrouted
      : `its Gateway is not ready (${cluster?.schedulable?.reason ?? 'no status yet'})`);
  return {
    resources,
    endpoint: { cluster: name, url, ready: whyNotReady === undefined },
    whyNotReady,
    inConflict: placed?.conflict !== undefined,
    changesPool: backend !== spec.poolRef.name,
    waking: wake.again,
    lookups: placed?.lookups ?? [],
  };
}

/** Adds what the pool, and other routes for the same model, need to find and read this Object. */
function findable({ xr, spec }: Route, cluster: string, object: JsonObject, wake: Wake): JsonObject {
  const { poolRef, modelName } = spec;
  const labels = {
    ...poolLabel(xr.namespace, poolRef.name),
    ...modelLabel(xr.namespace, poolRef.name, modelName),
  };
  return annotated(labelled(object, labels), {
    [ANNOTATION.cluster]: cluster,
    [ANNOTATION.modelName]: modelName,
    [ANNOTATION.route]: xr.name,
    [ANNOTATION.routeCreated]: xrOf(xr.call).creationTimestamp ?? '',
    [ANNOTATION.wake]: wake.value,
  });
}

function whyNotAccepted(
  { xr, spec, pool, controllers }: Route,
  object: ObjectView | undefined,
  parents: readonly Parent[],
): string | undefined {
  const live = object?.snapshotAs(HttpRouteView);
  if (live?.backend === undefined) return 'the HTTPRoute is being created';
  if (live.backend !== spec.poolRef.name || pool.state === 'missing')
    return `it does not reach pool ${spec.poolRef.name} yet`;
  const unrouted = whyNotRouted(live, parents, live.parentStatuses(controllers, xr.namespace));
  return unrouted ?? (object?.isReady ? undefined : 'its Object is not Ready yet');
}
