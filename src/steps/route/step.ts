import { routeSpec } from '../../api/fleet-spec.ts';
import { routeInput } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import { awaitedKeys } from '../../fleet/access/find-keys.ts';
import type { Fleet } from '../../fleet/find-clusters.ts';
import { clustersOf } from '../../fleet/keys.ts';
import type { DesiredEntry } from '../../fleet/place.ts';
import { capped } from '../../fleet/status.ts';
import { isGood } from '../../function/reasons.ts';
import { perClusterStep } from '../per-cluster.ts';
import { findRouteKeys } from './access.ts';
import { canaryVerdict, findCanary } from './canary.ts';
import { findPool, findPoolLocally, type Pool } from './find-pool.ts';
import { olderRoutes } from './older-routes.ts';
import { routeOn, type RouteOnCluster } from './on-cluster.ts';
import { chooseClusters, mustChoose, type PlacementRequest } from './placement.ts';
import { reportOn, routeKeysVerdict, routeServingVerdict, routesVerdict } from './report.ts';
import type { Route } from './route.ts';

/** Places a model on schedulable clusters, composes its HTTPRoutes and publishes its endpoints. */
export const routeStep = perClusterStep({
  input: routeInput,
  spec: routeSpec,
  conditionTypes: { ReplicasScheduled: true, RoutesReady: true, Serving: true },
  placed: ['route', 'wrongKey', 'stripRoot'],
  others: [],
  staysPlaced: true,

  compose({ xr, input, spec, fleet: ownFleet, wholeFleet }) {
    const older = olderRoutes(xr, spec);
    const canary = findCanary(xr, input.pools, spec);
    const keys = findRouteKeys(xr, spec, input.apiKeys);
    const carrying = clustersOf(xr.objects.filter(({ part }) => part === 'route'));
    const requestWith = (pool: Pool, fleet: Fleet): PlacementRequest => {
      const route = {
        xr,
        spec,
        pool,
        canary,
        keys,
        poolType: input.pools,
        controllers: input.controllerNames,
      };
      const current = new Map(carrying.map((name) => [name, routeIn(route, fleet, name)]));
      return { route, current, fleet, older };
    };
    // Crossplane runs a route whenever something that it has looked up changes, so it looks no further than it must.
    const local = requestWith(findPoolLocally(xr, input.pools, spec.poolRef.name), ownFleet);
    const request = mustChoose(local)
      ? requestWith(findPool(xr, input.pools, spec.poolRef.name), wholeFleet())
      : local;

    const { route, current, fleet } = request;
    const { pool } = route;
    const placement = chooseClusters(request);
    const placed = placement.clusters.map((name) => current.get(name) ?? routeIn(route, fleet, name));
    const reports = reportOn(route, placed, placement);
    const verdicts = {
      ReplicasScheduled: placement.verdict,
      RoutesReady: routesVerdict(reports, spec.replicas ?? 1),
      Serving: routeServingVerdict(reports, placement),
      KeysApplied: routeKeysVerdict(route, placed),
      CanaryApplied: canaryVerdict(
        route,
        placed.filter(({ name }) => !placement.draining.has(name)),
      ),
    };

    // Crossplane calls an XR Ready only if all of its resources are, and an endpoint that does not count must not prevent that.
    const routesAreReady = isGood(verdicts.RoutesReady.reason);
    const isStillOpen = spec.access === 'Key' && placed.some((each) => each.keys === undefined);
    const resources = placed
      .flatMap((each) => each.resources)
      .map(([key, { resource, ready }]): DesiredEntry => [key, { resource, ready: ready || routesAreReady }]);
    const [endpoints, moreEndpoints] = capped(
      reports.map(({ endpoint }) => endpoint),
      CAPS.endpoints,
    );
    return {
      resources,
      ready: routesAreReady && placement.hasReplicas && !isStillOpen,
      status: {
        placedOn: endpoints.map(({ cluster }) => cluster).join() || undefined,
        endpoints,
        moreEndpoints,
      },
      verdicts,
      absent: [
        ...[pool, canary?.pool].flatMap((each) => (each?.isAbsent ? `${input.pools.kind} ${each.name}` : [])),
        ...awaitedKeys(xr, 'route', keys?.issued),
      ],
      pace: {
        pollSeconds: pool.pollSeconds,
        writes: resources.length * pool.routeCount,
        waits: [...placement.waits, ...placed.flatMap(({ waits }) => waits)],
      },
    };
  },
});

function routeIn(route: Route, { clusters }: Fleet, name: string): RouteOnCluster {
  return routeOn(
    route,
    name,
    clusters.find((cluster) => cluster.name === name),
  );
}
