// How many models and front doors a service has room for. Each path of a model is a rule on each front door.
import type { NamespacedXr } from '../../fleet/xr.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { LIMITS } from '../../util/limits.ts';
import { serviceRoot } from './names.ts';

/** The parts of a model that matter here. `paths` is undefined while its route's spec is refused. */
interface WithPaths {
  readonly route: string;
  readonly paths: readonly string[] | undefined;
  readonly faults: readonly string[];
}

export function roomForDoors(xr: NamespacedXr): number {
  const paths = [...servedPaths(xr).values()].flat().length;
  return Math.min(LIMITS.serviceDoors, LIMITS.servicePaths / Math.max(paths, 1));
}

/** Those of `models` that there is room for, oldest first. What is served already never has to make room for more. */
export function withRoom<Model extends WithPaths>(
  xr: NamespacedXr,
  models: readonly Model[],
  doorCount: number,
): Model[] {
  const served = servedPaths(xr);
  let left = LIMITS.servicePaths / doorCount - models.flatMap(({ route }) => served.get(route) ?? []).length;
  return models.flatMap((model): Model | [] => {
    const before = served.get(model.route);
    const more = ((model.paths ?? before)?.length ?? 1) - (before?.length ?? 0);
    if (more <= Math.max(left, 0)) {
      left -= more;
      return model;
    }
    if (!before) return [];
    const fault = `route ${model.route} keeps its old paths, as there is no room for more; give it another ModelService`;
    return { ...model, paths: before, faults: [...model.faults, fault] };
  });
}

/** By the route's name. */
function servedPaths(xr: NamespacedXr): Map<string, string[]> {
  const root = serviceRoot(xr);
  return new Map(
    xr.objects
      .filter(({ part }) => part === 'modelRoute')
      .map(({ item = '', text }) => {
        const matched = ObjectView.observed(xr.call, text)?.manifestAs(HttpRouteView).matchedPaths ?? [];
        return [item, matched.map((path) => path.slice(root.length) || '/')];
      }),
  );
}
