import { poolSpec } from '../../api/fleet-spec.ts';
import { poolInput } from '../../api/inputs.ts';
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
import { byText } from '../../util/text.ts';
import type { Step } from '../step.ts';
import { poolOn, poolsVerdict } from './on-cluster.ts';
import { routesStatus } from './routes-status.ts';

/** Composes an InferencePool on each matching cluster, and reports its parent Gateways and its models. */
export const poolStep: Step<'PoolsReady'> = {
  input: poolInput,
  conditionTypes: ['PoolsReady'],

  run(call) {
    const [settings, parsedTenant] = [readSettings(call, poolInput, poolSpec), tenantOf(call)];
    if (!settings.ok || !parsedTenant.ok) return failed(problemsOf(settings, parsedTenant));
    const { input, spec } = settings.value;
    const tenant = parsedTenant.value;

    const inUse = placedOn(tenant, PREFIX.namespace, PREFIX.pool);
    const fleet = findClusters(tenant, input.clusters, spec.clusterSelector ?? {}, inUse);
    const pools = [
      ...fleet.clusters
        .filter(({ allowed }) => allowed)
        .map((cluster) => poolOn(tenant, spec, cluster.name, cluster)),
      ...fleet.unknown.map((name) => poolOn(tenant, spec, name, undefined)),
    ].sort((a, b) => byText(a.name, b.name));

    const resources = new Map(pools.flatMap((pool) => pool.resources));
    keepUsages(tenant, PREFIX.pool, resources);
    const clashes = checkKeysAreFree(call, resources.keys());
    if (clashes.length > 0) return failed(clashes);

    const verdict = poolsVerdict(fleet, pools, tenant.namespace);
    const verdicts = { PoolsReady: verdict };
    const [clusters, moreClusters] = capped(
      pools.map(({ name, problem }) => ({ name, ready: problem === undefined })),
      CAPS.clusters,
    );
    const status = {
      // Routes leave a cluster that the list lacks, but only if this says that the list is whole.
      observedGeneration: fleet.resolved ? generationOf(call.composite) : undefined,
      clusters,
      moreClusters,
      ...routesStatus(tenant, input.controllerNames),
    };
    return ok({
      resources,
      ready: verdict.reason === 'Available',
      verdicts,
      lookups: asLookups(tenant.requirements),
      ...settle(call, status, conditionsFrom(verdicts)),
    });
  },
};
