// What a route wants on one cluster: the Object that holds its HTTPRoute, and the filters that this uses.
import type { Cluster } from '../../fleet/cluster.ts';
import type { Placed } from '../../fleet/place.ts';
import { objectOf } from '../../resources/object.ts';
import { HttpRouteView, type Parent } from '../../resources/views/http-route.ts';
import type { ObjectView } from '../../resources/views/object.ts';
import type { JsonObject } from '../../util/json.ts';
import { digestsOn, mustShut } from './access.ts';
import { canaryOn, type CanaryOnCluster } from './canary.ts';
import { chooseDestination, type Destination, healthBackendOf } from './destination.ts';
import { filterNameOf, placeFilters } from './filters.ts';
import { httpRoute, rulesOf, shutRules } from './http-route.ts';
import { parentsOf } from './parents.ts';
import type { Route } from './route.ts';
import { routeQuery } from './routed.ts';

export interface DesiredRoute {
  /** Undefined if it cannot be worked out, and the observed one is carried forward. */
  readonly object: JsonObject | undefined;
  readonly parents: readonly Parent[];
  readonly destination: Destination;
  readonly canary: CanaryOnCluster;
  readonly filters: readonly Placed[];
  readonly hasHealthRule: boolean;
}

export function desiredOn(
  route: Route,
  name: string,
  cluster: Cluster | undefined,
  observed: ObjectView | undefined,
): DesiredRoute {
  const { xr, spec, controllers } = route;
  const present = observed?.manifestAs(HttpRouteView);
  const live = observed?.isReady ? observed.snapshotAs(HttpRouteView) : undefined;
  const destination = chooseDestination(route, name, cluster, present?.backend);
  const canary = canaryOn(route, name, destination, { present, live });
  const { wrongKey, stripRoot } = placeFilters(route, name, cluster, observed);
  const known = { destination, canary, filters: [wrongKey, stripRoot].flatMap((each) => each ?? []) };

  // Keys must be checked and revoked even while the cluster's status is lost, and the Object says where its HTTPRoute is.
  const digests = digestsOn(route, cluster, observed);
  const parents = cluster?.gateway
    ? parentsOf(cluster.gateway, spec, xr.namespace)
    : digests && present?.parents;
  const config = cluster?.config ?? (digests && observed?.providerConfigRef);
  const presentHealth = present?.healthBackend;
  if (!parents || !config)
    return {
      ...known,
      object: undefined,
      parents: parents ?? [],
      hasHealthRule: presentHealth !== undefined,
    };

  // A cluster that checks no keys has asked for nothing new, so its HTTPRoutes stay as they are.
  const wantsHealth = cluster?.checksKeys ?? presentHealth !== undefined;
  // While the cluster's status does not say, the HTTPRoute stays as it is.
  const hasScript =
    cluster?.checksKeys === undefined ? present?.editsHeaders === true : cluster.whyNoKeys === undefined;
  const getsAll = canary.share?.percent === 100 ? canary.share.backend : undefined;
  const stripRootName = filterNameOf(xr, 'stripRoot');
  const canStripRoot = stripRoot && (stripRoot.ready || present?.filterNames.includes(stripRootName));
  const rules = mustShut(observed, digests)
    ? shutRules(xr)
    : rulesOf(xr, {
        spec,
        digests,
        backend: destination.backend,
        canary: canary.share,
        health: wantsHealth ? (getsAll ?? healthBackendOf(destination, name, presentHealth)) : undefined,
        hasScript,
        stripRoot: canStripRoot ? stripRootName : undefined,
      });
  const manifest = httpRoute(xr, parents, rules);
  return {
    ...known,
    object: objectOf(manifest, config, routeQuery(parents, controllers)),
    parents,
    hasHealthRule: HttpRouteView.of(manifest).healthBackend !== undefined,
  };
}
