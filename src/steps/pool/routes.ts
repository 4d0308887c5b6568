// What a pool knows of its routes. It finds their Objects by their labels.
import { CAPS } from '../../api/statuses.ts';
import { belongsTo } from '../../fleet/backend.ts';
import { otherPoolLabel, poolLabel } from '../../fleet/labels.ts';
import { capped } from '../../fleet/status.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { ANNOTATION } from '../../function/names.ts';
import { healthOf } from '../../resources/health.ts';
import { OBJECT } from '../../resources/object.ts';
import { serviceNameOf } from '../../resources/service.ts';
import { findCondition } from '../../resources/views/conditions.ts';
import { type Backend, HttpRouteView, type Parent } from '../../resources/views/http-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { ServingPoolView } from '../../resources/views/serving-pool.ts';
import { asText, type JsonObject } from '../../util/json.ts';
import { byText } from '../../util/text.ts';

/** One of the pool's routes, on one cluster. */
export interface PlacedRoute {
  readonly cluster: string;
  readonly route: string;
  readonly model: string;
  /** The Gateways that have accepted it, if it sends requests to this pool. */
  readonly parents: readonly Parent[];
  /** The pool's backends that it sends requests to, or is about to. */
  readonly backends: readonly Backend[];
  /** The ports of the pool's Service that it sends health checks to. */
  readonly healthPorts: readonly number[];
  /** False if it may use other backends too: its Object is new or has lost its snapshot, or a Gateway has yet to answer for an edit. */
  readonly settled: boolean;
}

/**
 * The routes whose poolRef names this pool, and those that send it requests though their poolRef names another. Undefined
 * until both lookups are answered.
 */
export function findRoutes(xr: NamespacedXr, controllers: readonly string[]): PlacedRoute[] | undefined {
  const { call, name, namespace } = xr;
  const [naming, using] = [poolLabel(namespace, name), otherPoolLabel(serviceNameOf(name))].map((labels) =>
    answerTo(call, lookupOf('routes', { ...OBJECT, namespace, match: { labels } })),
  );
  if (!naming || !using) return undefined;
  return [...naming, ...using].flatMap((document) => {
    const object = new ObjectView(document);
    const { annotations } = object;
    const [cluster, model, route] = [ANNOTATION.cluster, ANNOTATION.modelName, ANNOTATION.route].map((key) =>
      asText(annotations[key]),
    );
    if (!cluster || !model || !route || object.isBeingDeleted) return [];

    // An Object that may not update shows someone else's HTTPRoute.
    const live = object.may('Update') ? object.snapshotAs(HttpRouteView) : undefined;
    const ownBackendsOf = (httpRoute: HttpRouteView | undefined): Backend[] =>
      httpRoute?.backends.filter((backend) => belongsTo(backend, name)) ?? [];
    const accepted = (live?.parentStatuses(controllers, namespace) ?? []).filter(
      ({ conditions }) => findCondition(conditions, 'Accepted')?.status,
    );
    const awaitsAnswer = accepted.some(({ conditions }) =>
      conditions.every((each) => !live?.isCurrent(each)),
    );
    return {
      cluster,
      route,
      model,
      parents: ownBackendsOf(live).length > 0 ? accepted : [],
      backends: [live, object.manifestAs(HttpRouteView)].flatMap(ownBackendsOf),
      healthPorts: [live, object.manifestAs(HttpRouteView)].flatMap((each) => {
        const health = each?.healthBackend;
        return health && belongsTo(health, name) ? health.ports : [];
      }),
      settled: !(object.may('Update') ? !live : mayHaveJustCreated(object)) && !awaitsAnswer,
    };
  });
}

/** For an Object that may not update yet. If it has created its HTTPRoute, that may be from an earlier manifest. */
function mayHaveJustCreated(object: ObjectView): boolean {
  const { snapshot, manifest } = object;
  if (snapshot) return snapshot.annotation(ANNOTATION.owner) === manifest.annotation(ANNOTATION.owner);
  return object.may('Create') && (object.hasCreated || healthOf(object).error === undefined);
}

export function byCluster(routes: readonly PlacedRoute[]): Map<string, PlacedRoute[]> {
  const groups = new Map<string, PlacedRoute[]>();
  for (const route of routes) {
    const group = groups.get(route.cluster) ?? [];
    groups.set(route.cluster, group);
    group.push(route);
  }
  return groups;
}

/**
 * The `parents` and `models` of a pool's status, which stay as they are until the lookup is answered. Envoy Gateway writes
 * no status to an InferencePool, so the parents come from the routes.
 */
export function routesStatus(xr: NamespacedXr, routes: readonly PlacedRoute[] | undefined): JsonObject {
  if (!routes) return xrOf(xr.call).as(ServingPoolView).routesStatus;

  const parents = new Map<string, JsonObject>();
  const models = new Map<string, JsonObject>();
  for (const { cluster, route, model, parents: gateways } of routes) {
    models.set(`${model}\0${route}`, { name: model, route });
    for (const { namespace, name } of gateways)
      parents.set(`${cluster}\0${namespace}\0${name}`, { cluster, namespace, name });
  }
  const [someParents, moreParents] = capped(inOrder(parents), CAPS.parents);
  const [someModels, moreModels] = capped(inOrder(models), CAPS.models);
  return { parents: someParents, moreParents, models: someModels, moreModels };
}

function inOrder(entries: ReadonlyMap<string, JsonObject>): JsonObject[] {
  return [...entries].sort(([a], [b]) => byText(a, b)).map(([, entry]) => entry);
}
