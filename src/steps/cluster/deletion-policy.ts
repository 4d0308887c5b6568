// An InferenceCluster's deletionPolicy has to reach its ServingStack, and every pool and route that is on the cluster.
// Those label their Objects with the policy that they have seen, so the ones that are behind can be looked up.
import type { ClusterSpec } from '../../api/stack-spec.ts';
import { clusterLabels } from '../../fleet/labels.ts';
import type { Call } from '../../function/call.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import type { Verdict } from '../../function/reasons.ts';
import { deletionPolicyVerdict, policyToReport } from '../../ownership/deletion-policy.ts';
import { OBJECT } from '../../resources/object.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import type { ServingStackView } from '../../resources/views/serving-stack.ts';

export function clusterDeletionPolicy(
  call: Call,
  spec: ClusterSpec,
  stack: ServingStackView | undefined,
): Verdict<'DeletionPolicyApplied'> | undefined {
  const policy = policyToReport(call, spec.deletionPolicy);
  if (policy === undefined) return undefined;

  const labels = clusterLabels(xrOf(call).name ?? '', policy === 'Orphan' ? 'Delete' : 'Orphan');
  const lookup = lookupOf('behind', { ...OBJECT, match: { labels } });
  const behind = answerTo(call, lookup)?.map((document) => {
    const object = new ObjectView(document);
    return `${object.manifest.kind ?? ''} ${object.namespace ?? ''}/${object.manifest.name ?? ''}`;
  });
  const applied = stack?.condition('DeletionPolicyApplied');
  const stackIsDone =
    !stack || (applied?.reason === policy && stack.deletionPolicy === policy && stack.isCurrent(applied));
  const pending = [
    ...(stackIsDone ? [] : ['the ServingStack']),
    ...(behind?.sort() ?? ['the pools and routes']),
  ];
  return deletionPolicyVerdict(policy, pending);
}
