// Envoy Gateway writes no InferencePool status, so a pool's parents come from its routes.
import { CAPS } from '../../api/statuses.ts';
import { poolLabel } from '../../fleet/labels.ts';
import { capped } from '../../fleet/settle.ts';
import { lookUp, type Tenant } from '../../fleet/tenant.ts';
import { ANNOTATION } from '../../function/names.ts';
import { OBJECT, SNAPSHOT } from '../../resources/object.ts';
import { findCondition, isTerminating } from '../../resources/observed.ts';
import { within } from '../../util/document.ts';
import { asText, dig, type JsonObject } from '../../util/json.ts';
import { byText } from '../../util/text.ts';
import { backendOf, parentStatuses } from '../route/http-route.ts';

const FIELDS = ['parents', 'moreParents', 'models', 'moreModels'] as const;

/** The `parents` and `models` of a pool's status. They stay as they are until the lookup is answered. */
export function routesStatus(tenant: Tenant, controllers: readonly string[]): JsonObject {
  const { call, name: pool, namespace } = tenant;
  const objects = lookUp(tenant, 'routes', {
    ...OBJECT,
    namespace,
    match: { labels: poolLabel(namespace, pool) },
  });
  if (!objects)
    return Object.fromEntries(FIELDS.map((field) => [field, call.composite.get('status', field)]));

  const parents = new Map<string, JsonObject>();
  const models = new Map<string, JsonObject>();
  for (const object of objects) {
    const annotations = object.get('metadata', 'annotations');
    const [cluster, model, route] = [ANNOTATION.cluster, ANNOTATION.modelName, ANNOTATION.route].map((key) =>
      asText(dig(annotations, [key])),
    );
    if (!cluster || !model || !route || isTerminating(object)) continue;
    models.set(`${model}\0${route}`, { name: model, route });

    // A route that moves here reaches its old pool until this one is ready.
    const live = within(object, SNAPSHOT);
    for (const parent of backendOf(live) === pool ? parentStatuses(live, namespace, controllers) : []) {
      if (findCondition(parent.conditions, 'Accepted')?.status !== true) continue;
      parents.set(`${cluster}\0${parent.namespace}\0${parent.name}`, {
        cluster,
        namespace: parent.namespace,
        name: parent.name,
      });
    }
  }
  const [someParents, moreParents] = capped(inOrder(parents), CAPS.parents);
  const [someModels, moreModels] = capped(inOrder(models), CAPS.models);
  return { parents: someParents, moreParents, models: someModels, moreModels };
}

function inOrder(entries: ReadonlyMap<string, JsonObject>): JsonObject[] {
  return [...entries].sort(([a], [b]) => byText(a, b)).map(([, entry]) => entry);
}
