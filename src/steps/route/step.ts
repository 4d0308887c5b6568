import { routeSpec } from '../../api/fleet-spec.ts';
import { routeInput } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import { findClusters } from '../../fleet/find-clusters.ts';
import { isFleetKey, clustersWith, PREFIX } from '../../fleet/keys.ts';
import { leave } from '../../fleet/leave.ts';
import { capped, topLevelStatus, ttlOf } from '../../fleet/status.ts';
import { namespacedXrOf } from '../../fleet/xr.ts';
import { isGood } from '../../function/reasons.ts';
import { problemsOf } from '../../input/problem.ts';
import { checkKeysAreFree } from '../../input/safeguards.ts';
import { readSettings } from '../../input/settings.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { failed, ok } from '../../util/result.ts';
import type { Step } from '../step.ts';
import { findPool } from './find-pool.ts';
import { olderRoutes, sameModelLookup } from './older-routes.ts';
import { routeOn, type RouteOnCluster } from './on-cluster.ts';
import { chooseClusters } from './placement.ts';
import { reportOn, routeServingVerdict, routesVerdict } from './report.ts';

/** Places a model on schedulable clusters, composes its HTTPRoutes and publishes its endpoints. */
export const routeStep: Step<'ReplicasScheduled' | 'RoutesReady' | 'Serving'> = {
  input: routeInput,
  conditionTypes: { ReplicasScheduled: true, RoutesReady: true, Serving: true },
  ownsKey: isFleetKey,

  run(call) {
    const [settings, named] = [readSettings(call, routeInput, routeSpec), namespacedXrOf(call)];
    if (!settings.ok || !named.ok) return failed(problemsOf(settings, named));
    const { input, spec } = settings.value;
    const xr = named.value;

    const fleet = findClusters(xr, input.clusters, spec.clusterSelector ?? {}, { placed: [PREFIX.route] });
    const pool = findPool(xr, input.pools, spec.poolRef.name);
    const route = { xr, spec, pool, controllers: input.controllerNames, reportStates: input.reportStates };
    const clusters = new Map(fleet.clusters.map((cluster) => [cluster.name, cluster]));
    const on = (name: string): RouteOnCluster => routeOn(route, name, clusters.get(name));

    const current = new Map(clustersWith(xr, PREFIX.route).map((name) => [name, on(name)]));
    const placement = chooseClusters({ route, current, fleet, older: olderRoutes(xr, spec) });
    const placed = placement.clusters.map((name) => current.get(name) ?? on(name));
    const reports = placed.map((each) => reportOn(route, each, placement.draining.has(each.name)));
    const verdicts = {
      ReplicasScheduled: placement.verdict,
      RoutesReady: routesVerdict(reports, spec.replicas ?? 1),
      Serving: routeServingVerdict(reports, placement),
    };

    // Crossplane calls an XR Ready only if all of its resources are, and an endpoint that does not count must not prevent that.
    const routesAreReady = isGood(verdicts.RoutesReady.reason);
    const wanted = new Map(
      placed
        .flatMap(({ resources }) => resources)
        .map(([key, { resource, ready }]) => [key, { resource, ready: ready || routesAreReady }]),
    );
    const problems = checkKeysAreFree(call, wanted.keys());
    if (problems.length > 0) return failed(problems);
    const leaving = leave(xr, fleet, input.clusters, [PREFIX.route], new Set(wanted.keys()));

    const [endpoints, moreEndpoints] = capped(
      reports.map(({ endpoint }) => endpoint),
      CAPS.endpoints,
    );
    const status = topLevelStatus({ observedGeneration: xrOf(call).generation, endpoints, moreEndpoints });
    return ok({
      resources: new Map([...wanted, ...leaving.resources]),
      ready: routesAreReady && isGood(placement.verdict.reason),
      status,
      verdicts,
      lookups: [
        ...fleet.lookups,
        pool.lookup,
        sameModelLookup(xr, spec),
        ...placed.flatMap(({ lookups }) => lookups),
        ...leaving.lookups,
      ],
      ttlSeconds: ttlOf(call, status, verdicts, {
        pollSeconds: pool.pollSeconds,
        writes: wanted.size * pool.routeCount,
        waits: [...placement.waits, ...placed.flatMap(({ waits }) => waits)],
      }),
    });
  },
};
