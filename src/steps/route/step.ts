import { routeSpec } from '../../api/fleet-spec.ts';
import { routeInput } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import { clustersOf } from '../../fleet/keys.ts';
import type { DesiredEntry } from '../../fleet/place.ts';
import { capped } from '../../fleet/status.ts';
import { isGood } from '../../function/reasons.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { perClusterStep } from '../per-cluster.ts';
import { findPool } from './find-pool.ts';
import { olderRoutes } from './older-routes.ts';
import { routeOn, type RouteOnCluster } from './on-cluster.ts';
import { chooseClusters } from './placement.ts';
import { reportOn, routeServingVerdict, routesVerdict } from './report.ts';

/** Places a model on schedulable clusters, composes its HTTPRoutes and publishes its endpoints. */
export const routeStep = perClusterStep({
  input: routeInput,
  spec: routeSpec,
  conditionTypes: { ReplicasScheduled: true, RoutesReady: true, Serving: true },
  placed: ['route'],
  others: [],

  compose({ xr, input, spec, fleet }) {
    const pool = findPool(xr, input.pools, spec.poolRef.name);
    const route = { xr, spec, pool, poolType: input.pools, controllers: input.controllerNames };
    const clusters = new Map(fleet.clusters.map((cluster) => [cluster.name, cluster]));
    const on = (name: string): RouteOnCluster => routeOn(route, name, clusters.get(name));

    const current = new Map(clustersOf(xr.objects).map((name) => [name, on(name)]));
    const placement = chooseClusters({ route, current, fleet, older: olderRoutes(xr, spec) });
    const placed = placement.clusters.map((name) => current.get(name) ?? on(name));
    const reports = reportOn(route, placed, placement);
    const verdicts = {
      ReplicasScheduled: placement.verdict,
      RoutesReady: routesVerdict(reports, spec.replicas ?? 1),
      Serving: routeServingVerdict(reports, placement),
    };

    // Crossplane calls an XR Ready only if all of its resources are, and an endpoint that does not count must not prevent that.
    const routesAreReady = isGood(verdicts.RoutesReady.reason);
    const resources = placed
      .flatMap((each) => each.resources)
      .map(([key, { resource, ready }]): DesiredEntry => [key, { resource, ready: ready || routesAreReady }]);
    const [endpoints, moreEndpoints] = capped(
      reports.map(({ endpoint }) => endpoint),
      CAPS.endpoints,
    );
    return {
      resources,
      ready: routesAreReady && placement.hasReplicas,
      status: { observedGeneration: xrOf(xr.call).generation, endpoints, moreEndpoints },
      verdicts,
      absent: pool.isAbsent ? [`${input.pools.kind} ${spec.poolRef.name}`] : [],
      pace: {
        pollSeconds: pool.pollSeconds,
        writes: resources.length * pool.routeCount,
        waits: [...placement.waits, ...placed.flatMap(({ waits }) => waits)],
      },
    };
  },
});
