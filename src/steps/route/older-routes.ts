// One route serves a model in a pool. Routes find each other by the labels on their Objects, and the oldest one wins.
import type { RouteSpec } from '../../api/fleet-spec.ts';
import { modelLabel } from '../../fleet/labels.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, type Lookup, lookupOf } from '../../function/lookup.ts';
import { ANNOTATION } from '../../function/names.ts';
import { OBJECT } from '../../resources/object.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { byText } from '../../util/text.ts';

function sameModelLookup({ namespace }: NamespacedXr, { poolRef, modelName }: RouteSpec): Lookup {
  return lookupOf('duplicates', {
    ...OBJECT,
    namespace,
    match: { labels: modelLabel(namespace, poolRef.name, modelName) },
  });
}

/** When the route was first created. A restore gives it a new creationTimestamp, and its Objects remember the old one. */
export function firstCreated({ call, objects }: NamespacedXr): string {
  const [remembered] = objects.flatMap(
    ({ text }) => ObjectView.observed(call, text)?.annotation(ANNOTATION.routeCreated) ?? [],
  );
  return remembered ?? xrOf(call).creationTimestamp ?? '';
}

/** The routes that serve the same model in the same pool and came first, oldest first. Undefined until answered. */
export function olderRoutes(xr: NamespacedXr, spec: RouteSpec): string[] | undefined {
  const own = { name: xr.name, created: firstCreated(xr) };
  // Timestamps of one format sort as text. The name settles a tie.
  const byAge = (a: typeof own, b: typeof own): number =>
    byText(a.created, b.created) || byText(a.name, b.name);
  return answerTo(xr.call, sameModelLookup(xr, spec))
    ?.map((each) => new ObjectView(each))
    .flatMap((object) => {
      const name = object.annotation(ANNOTATION.route);
      const created = object.annotation(ANNOTATION.routeCreated) ?? '';
      return name === undefined || name === xr.name || object.isBeingDeleted ? [] : { name, created };
    })
    .filter((other) => byAge(other, own) < 0)
    .sort(byAge)
    .map(({ name }) => name);
}
