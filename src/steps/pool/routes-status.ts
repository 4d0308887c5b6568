// Envoy Gateway writes no status to an InferencePool, so a pool's parents are worked out from its routes.
import { CAPS } from '../../api/statuses.ts';
import { poolLabel } from '../../fleet/labels.ts';
import { capped } from '../../fleet/status.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, type Lookup, lookupOf } from '../../function/lookup.ts';
import { ANNOTATION } from '../../function/names.ts';
import { OBJECT } from '../../resources/object.ts';
import { findCondition } from '../../resources/views/conditions.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { ServingPoolView } from '../../resources/views/serving-pool.ts';
import { asText, type JsonObject } from '../../util/json.ts';
import { byText } from '../../util/text.ts';

/** Finds the Objects of the routes whose poolRef names this pool. */
export function routesLookup({ name, namespace }: NamespacedXr): Lookup {
  return lookupOf('routes', { ...OBJECT, namespace, match: { labels: poolLabel(namespace, name) } });
}

/** The `parents` and `models` of a pool's status. They stay as they are until the lookup is answered. */
export function routesStatus(xr: NamespacedXr, controllers: readonly string[]): JsonObject {
  const answer = answerTo(xr.call, routesLookup(xr));
  if (!answer) return xrOf(xr.call).as(ServingPoolView).routesStatus;

  const parents = new Map<string, JsonObject>();
  const models = new Map<string, JsonObject>();
  for (const object of answer.map((each) => new ObjectView(each))) {
    const { annotations } = object;
    const [cluster, model, route] = [ANNOTATION.cluster, ANNOTATION.modelName, ANNOTATION.route].map((key) =>
      asText(annotations[key]),
    );
    if (!cluster || !model || !route || object.isBeingDeleted) continue;
    models.set(`${model}\0${route}`, { name: model, route });

    // An Object that may not update shows someone else's HTTPRoute. A route that is moving here still reaches its old pool.
    const live = object.may('Update') ? object.snapshotAs(HttpRouteView) : undefined;
    if (live?.backend !== xr.name) continue;
    for (const { namespace, name, conditions } of live.parentStatuses(controllers, xr.namespace)) {
      if (findCondition(conditions, 'Accepted')?.status === true)
        parents.set(`${cluster}\0${namespace}\0${name}`, { cluster, namespace, name });
    }
  }
  const [someParents, moreParents] = capped(inOrder(parents), CAPS.parents);
  const [someModels, moreModels] = capped(inOrder(models), CAPS.models);
  return { parents: someParents, moreParents, models: someModels, moreModels };
}

function inOrder(entries: ReadonlyMap<string, JsonObject>): JsonObject[] {
  return [...entries].sort(([a], [b]) => byText(a, b)).map(([, entry]) => entry);
}
