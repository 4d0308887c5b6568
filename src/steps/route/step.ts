import { routeSpec } from '../../api/fleet-spec.ts';
import { routeInput } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import { findClusters } from '../../fleet/find-clusters.ts';
import { clustersWith, PREFIX } from '../../fleet/keys.ts';
import { leave } from '../../fleet/leave.ts';
import { capped, followUpTtl, topLevelStatus } from '../../fleet/status.ts';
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
import { routesVerdict } from './report.ts';
import { WAKE_TTL_SECONDS } from './wake.ts';

/** Places a model on schedulable clusters, composes its HTTPRoutes and publishes its endpoints. */
export const routeStep: Step<'ReplicasScheduled' | 'RoutesReady'> = {
  input: routeInput,
  conditionTypes: ['ReplicasScheduled', 'RoutesReady'],

  run(call) {
    const [settings, named] = [readSettings(call, routeInput, routeSpec), namespacedXrOf(call)];
    if (!settings.ok || !named.ok) return failed(problemsOf(settings, named));
    const { input, spec } = settings.value;
    const { replicas = 1, poolRef } = spec;
    const xr = named.value;

    const fleet = findClusters(xr, input.clusters, spec.clusterSelector ?? {}, [PREFIX.route]);
    const pool = findPool(xr, input.pools, poolRef.name);
    const clusters = new Map(fleet.clusters.map((cluster) => [cluster.name, cluster]));
    const on = (name: string): RouteOnCluster =>
      routeOn({ xr, spec, pool, controllers: input.controllerNames }, name, clusters.get(name));

    const current = new Map(clustersWith(xr, PREFIX.route).map((name) => [name, on(name)]));
    const older = olderRoutes(xr, spec);
    const placement = chooseClusters({ xr, replicas, poolName: poolRef.name, current, fleet, pool, older });
    const routes = placement.clusters.map((name) => current.get(name) ?? on(name));

    const wanted = new Map(routes.flatMap((route) => route.resources));
    const problems = checkKeysAreFree(call, wanted.keys());
    if (problems.length > 0) return failed(problems);
    const leaving = leave(xr, fleet, input.clusters, PREFIX.route, new Set(wanted.keys()));

    const verdicts = { ReplicasScheduled: placement.verdict, RoutesReady: routesVerdict(routes, replicas) };
    const [endpoints, moreEndpoints] = capped(
      routes.map(({ endpoint }) => endpoint),
      CAPS.endpoints,
    );
    const status = topLevelStatus({ observedGeneration: xrOf(call).generation, endpoints, moreEndpoints });
    return ok({
      resources: new Map([...wanted, ...leaving.resources]),
      ready: Object.values(verdicts).every(({ reason }) => isGood(reason)),
      status,
      verdicts,
      lookups: [
        ...fleet.lookups,
        pool.lookup,
        sameModelLookup(xr, spec),
        ...routes.flatMap(({ lookups }) => lookups),
        ...leaving.lookups,
      ],
      ttlSeconds: routes.some(({ waking }) => waking)
        ? WAKE_TTL_SECONDS
        : followUpTtl(call, status, verdicts),
    });
  },
};
