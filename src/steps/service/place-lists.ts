// /v1/models on one front door: a filter with each audience's list, and HTTPRoutes that hand those out by key.
import { MAX_RULES } from '../../fleet/paths.ts';
import { routeFilterOf } from '../../resources/route-filter.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import type { Audience } from './callers.ts';
import { modelList } from './filters.ts';
import { listFilterName, listRoute } from './http-routes.ts';
import type { Model } from './models.ts';
import { type PlacedRoute, placeRoute } from './place-route.ts';
import type { Site } from './site.ts';

export function placeLists(site: Site, serving: ReadonlySet<Model>): PlacedRoute[] {
  const { xr, callers, objects } = site;
  // An audience stays on its page. Two HTTPRoutes are not edited at once, so one that moved would be on neither for a moment.
  const pageOf = new Map(
    objects
      .keysOf('listRoute')
      .flatMap(({ item = '' }) =>
        (objects.observed('listRoute', item)?.manifestAs(HttpRouteView).filterNames ?? []).map(
          (name): [string, string] => [name, item],
        ),
      ),
  );
  const pages = new Map<string, Audience[]>();
  const add = (page: string, audience: Audience): unknown =>
    pages.set(page, [...(pages.get(page) ?? []), audience]);
  const fresh: Audience[] = [];
  for (const audience of callers.audiences) {
    const name = listFilterName(xr, audience);
    const spec = modelList(
      audience.models.filter((model) => serving.has(model)),
      xr.namespace,
    );
    const manifest = site.isStatusLost ? undefined : routeFilterOf({ name, namespace: xr.namespace }, spec);
    const filter = objects.put({ part: 'modelList', item: audience.id, manifest });
    const page = pageOf.get(name);
    if (page !== undefined) add(page, audience);
    else if (filter?.ready) fresh.push(audience);
  }
  for (const audience of fresh) {
    let number = 0;
    while ((pages.get(String(number))?.length ?? 0) >= MAX_RULES) number++;
    add(String(number), audience);
  }

  const order = (audience: Audience): number => callers.audiences.indexOf(audience);
  return [...pages].map(([item, audiences]) => {
    const manifest = listRoute(
      site,
      item,
      audiences.toSorted((a, b) => order(a) - order(b)),
    );
    return placeRoute(site, { part: 'listRoute', item, manifest });
  });
}
