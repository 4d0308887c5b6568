import { FLEET_DEFAULTS, poolSpec } from '../../api/fleet-spec.ts';
import { poolInput } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { withEntryCopy } from '../../fleet/entry-copy.ts';
import { servingVerdict } from '../../fleet/states.ts';
import { capped } from '../../fleet/status.ts';
import { KEY } from '../../function/names.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { ServingPoolView } from '../../resources/views/serving-pool.ts';
import { byText } from '../../util/text.ts';
import { perClusterStep } from '../per-cluster.ts';
import { composeClusterSet, fleetFromList } from './cluster-set.ts';
import { poolOn, type PoolOnCluster } from './on-cluster.ts';
import { withSafePicker } from './picker.ts';
import { entryOf, poolsVerdict } from './report.ts';
import { byCluster, findRoutes, routesStatus } from './routes.ts';

/** Composes a Service and an InferencePool on each matching cluster, and reports where model servers are Ready. */
export const poolStep = perClusterStep({
  input: poolInput,
  spec: poolSpec,
  conditionTypes: { PoolsReady: true, Serving: true },
  placed: ['pool', 'service'],
  others: ['namespace', 'grant', 'serversObserver', 'pickerObserver'],
  ownList: { key: KEY.clusterSet, read: fleetFromList },

  compose({ xr, input, spec: asked, fleet }) {
    const { call } = xr;
    const { spec, mistake } = withSafePicker(xr, asked);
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

    const poolsReady = poolsVerdict(fleet, pools, xr.namespace, mistake);
    const verdicts = {
      PoolsReady: poolsReady,
      Serving: servingVerdict(pools, [
        // Its message says what no cluster's state does: a mistake, why there is no cluster, or why a pool that serves is not ready.
        mistake !== undefined ||
        pools.length === 0 ||
        pools.some(({ state, whyNotReady }) => whyNotReady && state === 'Serving')
          ? poolsReady.message
          : undefined,
      ]),
    };
    const pollSeconds = spec.pollSeconds ?? FLEET_DEFAULTS.pollSeconds;
    const entries = pools.map((pool) => ({ pool, entry: entryOf(call, pool, before.get(pool.name)) }));
    const [clusters, moreClusters] = capped(
      entries.map(({ entry }) => entry),
      CAPS.clusters,
    );
    const resources = entries.flatMap(({ pool, entry }) =>
      withEntryCopy(call, pool.resources, entry, pollSeconds),
    );
    return {
      resources: [
        ...resources,
        ...composeClusterSet(call, input.clusterSetFrom, fleet, spec.clusterSelector),
      ],
      ready: poolsReady.reason === 'Available',
      status: {
        // A route leaves a cluster that is not in `clusters`, but only if this shows that the list is whole and current.
        observedGeneration: fleet.resolved ? xrOf(call).generation : undefined,
        clusters,
        moreClusters,
        ...routesStatus(xr, routes),
      },
      verdicts,
      pace: {
        pollSeconds,
        writes: resources.length,
        waits: [],
      },
    };
  },
});
