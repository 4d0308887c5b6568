// The HTTPRouteFilters that a keyed route has beside its HTTPRoute: one that answers 401, and with several paths, one that
// rewrites them. Neither lets anyone in, so it does no harm if one is late or missing.
import { WRONG_KEY } from '../../fleet/access/rules.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { keyOf } from '../../fleet/keys.ts';
import { pathsOf } from '../../fleet/paths.ts';
import { place, type Placed } from '../../fleet/place.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { withSuffix } from '../../resources/naming.ts';
import { objectOf } from '../../resources/object.ts';
import { routeFilterOf } from '../../resources/route-filter.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import type { ObjectView } from '../../resources/views/object.ts';
import { digest } from '../../util/text.ts';
import { STRIP_ROOT } from './forwarding.ts';
import type { Route } from './route.ts';

const FILTERS = {
  wrongKey: { suffix: 'wrong-key', spec: WRONG_KEY },
  stripRoot: { suffix: 'strip-root', spec: STRIP_ROOT },
} as const;
export type Filter = keyof typeof FILTERS;

export function filterNameOf({ name }: NamespacedXr, filter: Filter): string {
  return withSuffix(`route-${name}-${FILTERS[filter].suffix}`, digest(8, filter, name));
}

/** `observed` is the Object of the HTTPRoute. A filter stays for as long as that uses it. */
export function placeFilters(
  { xr, spec }: Route,
  clusterName: string,
  cluster: Cluster | undefined,
  observed: ObjectView | undefined,
): Record<Filter, Placed | undefined> {
  function placeOne(filter: Filter, isWanted: boolean): Placed | undefined {
    const key = keyOf(filter, clusterName);
    if (!isWanted && !xr.call.observed.has(key.text)) return undefined;
    const name = filterNameOf(xr, filter);
    const httpRoutes = [observed?.manifestAs(HttpRouteView), observed?.snapshotAs(HttpRouteView)];
    if (!isWanted && !httpRoutes.some((each) => each?.filterNames.includes(name))) return undefined;
    const manifest = routeFilterOf({ name, namespace: xr.namespace }, FILTERS[filter].spec);
    const object = cluster?.config && objectOf(manifest, cluster.config);
    return place(xr, { key, cluster, object, uses: ['config'] });
  }
  const needsKey = spec.access === 'Key';
  return {
    wrongKey: placeOne('wrongKey', needsKey),
    stripRoot: placeOne('stripRoot', needsKey && pathsOf(spec).length > 1),
  };
}
