import { poolSpec } from '../../api/fleet-spec.ts';
import { poolInput } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import { findClusters } from '../../fleet/find-clusters.ts';
import { PREFIX } from '../../fleet/keys.ts';
import { leave } from '../../fleet/leave.ts';
import { capped, followUpTtl, topLevelStatus } from '../../fleet/status.ts';
import { namespacedXrOf } from '../../fleet/xr.ts';
import { problemsOf } from '../../input/problem.ts';
import { checkKeysAreFree } from '../../input/safeguards.ts';
import { readSettings } from '../../input/settings.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { failed, ok } from '../../util/result.ts';
import { byText } from '../../util/text.ts';
import type { Step } from '../step.ts';
import { poolOn } from './on-cluster.ts';
import { poolsVerdict } from './report.ts';
import { routesLookup, routesStatus } from './routes-status.ts';

/** Composes an InferencePool on each matching cluster, and reports its parent Gateways and its models. */
export const poolStep: Step<'PoolsReady'> = {
  input: poolInput,
  conditionTypes: ['PoolsReady'],

  run(call) {
    const [settings, named] = [readSettings(call, poolInput, poolSpec), namespacedXrOf(call)];
    if (!settings.ok || !named.ok) return failed(problemsOf(settings, named));
    const { input, spec } = settings.value;
    const xr = named.value;

    const fleet = findClusters(xr, input.clusters, spec.clusterSelector ?? {}, [
      PREFIX.pool,
      PREFIX.namespace,
    ]);
    const pools = [
      ...fleet.clusters
        .filter(({ allowed }) => allowed)
        .map((cluster) => poolOn(xr, spec, cluster.name, cluster)),
      ...fleet.unknown.map((name) => poolOn(xr, spec, name, undefined)),
    ].sort((a, b) => byText(a.name, b.name));

    const wanted = new Map(pools.flatMap((pool) => pool.resources));
    const problems = checkKeysAreFree(call, wanted.keys());
    if (problems.length > 0) return failed(problems);
    const leaving = leave(xr, fleet, input.clusters, PREFIX.pool, new Set(wanted.keys()));

    const verdicts = { PoolsReady: poolsVerdict(fleet, pools, xr.namespace) };
    const [clusters, moreClusters] = capped(
      pools.map(({ name, whyNotReady }) => ({ name, ready: whyNotReady === undefined })),
      CAPS.clusters,
    );
    const status = topLevelStatus({
      // A route leaves a cluster that is not in `clusters`, but only if this shows that the list is whole and current.
      observedGeneration: fleet.resolved ? xrOf(call).generation : undefined,
      clusters,
      moreClusters,
      ...routesStatus(xr, input.controllerNames),
    });
    return ok({
      resources: new Map([...wanted, ...leaving.resources]),
      ready: verdicts.PoolsReady.reason === 'Available',
      status,
      verdicts,
      lookups: [
        ...fleet.lookups,
        routesLookup(xr),
        ...pools.flatMap(({ lookups }) => lookups),
        ...leaving.lookups,
      ],
      ttlSeconds: followUpTtl(call, status, verdicts),
    });
  },
};
