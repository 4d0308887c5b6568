import { clusterSetSpec } from '../../api/cluster-set.ts';
import { clusterSetInput } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import { findClusters, type Fleet } from '../../fleet/find-clusters.ts';
import { topLevelStatus } from '../../fleet/status.ts';
import { subjectOf, summaryOf } from '../../fleet/summary.ts';
import { namespacedXrOf } from '../../fleet/xr.ts';
import type { Verdict } from '../../function/reasons.ts';
import { problemsOf } from '../../input/problem.ts';
import { readSettings } from '../../input/settings.ts';
import { publisherTtl } from '../../resources/ttl.ts';
import { failed, ok } from '../../util/result.ts';
import type { Step } from '../step.ts';

/** Watches the clusters for a large pool, and publishes what the pool needs of them. See steps/pool/cluster-set.ts. */
export const clusterSetStep: Step<'ClustersListed'> = {
  input: clusterSetInput,
  conditionTypes: { ClustersListed: true },
  ownsKey: () => false,

  run(call) {
    const settings = readSettings(call, clusterSetInput, clusterSetSpec);
    const named = namespacedXrOf(call, []);
    if (!settings.ok || !named.ok) return failed(problemsOf(settings, named));
    const { input, spec } = settings.value;
    const query = { xr: named.value, type: input.clusters, selector: spec.clusterSelector ?? {}, placed: [] };

    const fleet = findClusters(query);
    const clusters = fleet.clusters.flatMap((cluster) => summaryOf(cluster) ?? []);
    const isWhole =
      fleet.resolved && clusters.length === fleet.clusters.length && clusters.length <= CAPS.clusters;
    return ok({
      resources: new Map(),
      ready: fleet.resolved,
      status: topLevelStatus({
        listedFor: isWhole ? subjectOf(query) : undefined,
        clusters: isWhole ? clusters : undefined,
      }),
      verdicts: { ClustersListed: verdictOn(fleet, isWhole) },
      ttlSeconds: publisherTtl(call, false),
    });
  },
};

function verdictOn({ resolved, clusters }: Fleet, isWhole: boolean): Verdict<'ClustersListed'> {
  if (!resolved)
    return { reason: 'WaitingForLookup', message: 'Crossplane has not answered the lookup of clusters yet.' };
  if (isWhole)
    return { reason: 'Available', message: `It lists every matching cluster, ${clusters.length} in all.` };
  return {
    reason: 'Degraded',
    message: `More than ${CAPS.clusters} clusters match, or one has a malformed status. The pool looks them up itself.`,
  };
}
