import { routeSpec } from '../../api/fleet-spec.ts';
import { routeInput } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import { findClusters } from '../../fleet/find-clusters.ts';
import { keepUsages, PREFIX } from '../../fleet/remote.ts';
import { capped, settle } from '../../fleet/settle.ts';
import { placedOn, tenantOf } from '../../fleet/tenant.ts';
import { conditionsFrom } from '../../function/reasons.ts';
import { problemsOf } from '../../input/problem.ts';
import { checkKeysAreFree } from '../../input/safeguards.ts';
import { readSettings } from '../../input/settings.ts';
import { asLookups, generationOf } from '../../resources/observed.ts';
import { failed, ok } from '../../util/result.ts';
import type { Step } from '../step.ts';
import { findPool } from './find-pool.ts';
import { olderRoutes } from './older-routes.ts';
import { routeOn, type RouteOnCluster, routesVerdict } from './on-cluster.ts';
import { place } from './placement.ts';

const WAKE_TTL_SECONDS = 2;

/** Places a model on schedulable clusters, composes its HTTPRoutes and publishes its endpoints. */
export const routeStep: Step<'ReplicasScheduled' | 'RoutesReady'> = {
  input: routeInput,
  conditionTypes: ['ReplicasScheduled', 'RoutesReady'],

  run(call) {
    const [settings, parsedTenant] = [readSettings(call, routeInput, routeSpec), tenantOf(call)];
    if (!settings.ok || !parsedTenant.ok) return failed(problemsOf(settings, parsedTenant));
    const { input, spec } = settings.value;
    const { replicas = 1, poolRef } = spec;
    const tenant = parsedTenant.value;

    const inUse = placedOn(tenant, PREFIX.route);
    const fleet = findClusters(tenant, input.clusters, spec.clusterSelector ?? {}, inUse);
    const pool = findPool(tenant, input.pools, poolRef.name);
    const rivals = olderRoutes(tenant, spec);

    const byName = new Map(fleet.clusters.map((cluster) => [cluster.name, cluster]));
    const on = (name: string): RouteOnCluster =>
      routeOn({ tenant, spec, pool, controllers: input.controllerNames }, name, byName.get(name));
    const existing = new Map(inUse.map((name) => [name, on(name)]));
    const current = new Map([...existing].map(([name, { endpoint }]) => [name, endpoint.ready]));
    const placement = place(tenant, { replicas, poolName: poolRef.name, current, fleet, pool, rivals });
    const routes = placement.clusters.map((name) => existing.get(name) ?? on(name));

    const resources = new Map(routes.flatMap((route) => route.resources));
    keepUsages(tenant, PREFIX.route, resources);
    const clashes = checkKeysAreFree(call, resources.keys());
    if (clashes.length > 0) return failed(clashes);

    const verdicts = { ReplicasScheduled: placement.verdict, RoutesReady: routesVerdict(routes, replicas) };
    const conditions = conditionsFrom(verdicts);
    const [endpoints, moreEndpoints] = capped(
      routes.map(({ endpoint }) => endpoint),
      CAPS.endpoints,
    );
    const { status, ttlSeconds } = settle(
      call,
      { observedGeneration: generationOf(call.composite), endpoints, moreEndpoints },
      conditions,
    );
    return ok({
      resources,
      ready: conditions.every((condition) => condition.status),
      status,
      verdicts,
      lookups: asLookups(tenant.requirements),
      ttlSeconds: routes.some(({ waking }) => waking) ? WAKE_TTL_SECONDS : ttlSeconds,
    });
  },
};
