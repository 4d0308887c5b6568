import { FLEET_DEFAULTS, poolSpec } from '../../api/fleet-spec.ts';
import { poolInput } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { findClusters } from '../../fleet/find-clusters.ts';
import { isFleetKey, PREFIX } from '../../fleet/keys.ts';
import { leave } from '../../fleet/leave.ts';
import { servingVerdict } from '../../fleet/states.ts';
import { capped, topLevelStatus, ttlOf } from '../../fleet/status.ts';
import { namespacedXrOf } from '../../fleet/xr.ts';
import { problem, problemsOf } from '../../input/problem.ts';
import { checkKeysAreFree } from '../../input/safeguards.ts';
import { readSettings } from '../../input/settings.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { ServingPoolView } from '../../resources/views/serving-pool.ts';
import { failed, ok } from '../../util/result.ts';
import { byText } from '../../util/text.ts';
import type { Step } from '../step.ts';
import { poolOn, type PoolOnCluster } from './on-cluster.ts';
import { entryOf, hasTooManyRoutes, poolsVerdict, TOO_MANY_ROUTES } from './report.ts';
import { byCluster, findRoutes, routesLookup, routesStatus } from './routes.ts';

const PREFIXES = {
  placed: [PREFIX.pool, PREFIX.service],
  others: [PREFIX.namespace, PREFIX.serversObserver, PREFIX.pickerObserver],
};

/** Routes learn of the Service from a field of the pool's status. */
const NEEDS_PICKER = 'is required, unless the Input sets reportStates and the XRD has those fields';

/** Composes a Service and an InferencePool on each matching cluster, and reports where model servers are Ready. */
export const poolStep: Step<'PoolsReady' | 'Serving'> = {
  input: poolInput,
  conditionTypes: { PoolsReady: true, Serving: true },
  ownsKey: isFleetKey,

  run(call) {
    const [settings, named] = [readSettings(call, poolInput, poolSpec), namespacedXrOf(call)];
    if (!settings.ok || !named.ok) return failed(problemsOf(settings, named));
    const { input, spec } = settings.value;
    const xr = named.value;
    if (!spec.endpointPickerRef && !input.reportStates)
      return failed([problem(settings.value.pathOf('endpointPickerRef'), NEEDS_PICKER)]);

    const fleet = findClusters(xr, input.clusters, spec.clusterSelector ?? {}, PREFIXES);
    const before = xrOf(call).as(ServingPoolView).clusters;
    const routes = findRoutes(xr, input.controllerNames);
    const routesOn = byCluster(routes ?? []);
    const on = (name: string, cluster?: Cluster): PoolOnCluster =>
      poolOn({
        xr,
        spec,
        name,
        cluster,
        before: before.get(name),
        routes: routes && (routesOn.get(name) ?? []),
      });
    const pools = [
      ...fleet.clusters.filter(({ allowed }) => allowed).map((cluster) => on(cluster.name, cluster)),
      ...fleet.unknown.map((name) => on(name)),
    ].sort((a, b) => byText(a.name, b.name));

    const wanted = new Map(pools.flatMap((pool) => pool.resources));
    const problems = checkKeysAreFree(call, wanted.keys());
    if (problems.length > 0) return failed(problems);
    const leaving = leave(xr, fleet, input.clusters, PREFIXES.placed, new Set(wanted.keys()));

    const poolsReady = poolsVerdict(fleet, pools, xr.namespace);
    const crowded = hasTooManyRoutes(routesOn);
    const verdicts = {
      PoolsReady: poolsReady,
      Serving: servingVerdict(pools, [
        crowded ? TOO_MANY_ROUTES : undefined,
        // Its message says what no cluster's state does: why there is none, or why a new picker's InferencePool fails.
        pools.length === 0 || pools.some(({ state, whyNotReady }) => whyNotReady && state === 'Serving')
          ? poolsReady.message
          : undefined,
      ]),
    };
    const hasWarned = xrOf(call).condition('Serving')?.message?.includes(TOO_MANY_ROUTES) === true;
    const entries = pools.map((pool) => entryOf(call, pool, before.get(pool.name)));
    const [clusters, moreClusters] = capped(
      input.reportStates ? entries : entries.map(({ name, ready }) => ({ name, ready })),
      CAPS.clusters,
    );
    const status = topLevelStatus({
      // A route leaves a cluster that is not in `clusters`, but only if this shows that the list is whole and current.
      observedGeneration: fleet.resolved ? xrOf(call).generation : undefined,
      clusters,
      moreClusters,
      ...routesStatus(xr, routes),
    });
    return ok({
      resources: new Map([...wanted, ...leaving.resources]),
      ready: poolsReady.reason === 'Available',
      status,
      verdicts,
      events:
        crowded && !hasWarned
          ? [{ severity: 'Warning', reason: 'TooManyRoutes', message: TOO_MANY_ROUTES }]
          : [],
      lookups: [
        ...fleet.lookups,
        routesLookup(xr),
        ...pools.flatMap(({ lookups }) => lookups),
        ...leaving.lookups,
      ],
      ttlSeconds: ttlOf(call, status, verdicts, {
        pollSeconds: spec.pollSeconds ?? FLEET_DEFAULTS.pollSeconds,
        writes: wanted.size,
        waits: pools.map(({ fastSeconds }) => fastSeconds),
      }),
    });
  },
};
