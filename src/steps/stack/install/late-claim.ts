// A chart that was installed before there were claims makes its claim late, and cannot while its cluster is out of reach.
// Another stack must not claim that Helm release meanwhile. Nothing tells whether two stacks share a workload cluster, so:
//
//   1. A late claim bears a label until it has been made.
//   2. While any claim of the same name bears it, a new chart looks for the Helm release first. If there is one, it waits.
import type { Call } from '../../../function/call.ts';
import { answerTo, lookupOf } from '../../../function/lookup.ts';
import { LABEL } from '../../../function/names.ts';
import { OBJECT } from '../../../resources/object.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import type { ReleaseView } from '../../../resources/views/release.ts';
import { digest } from '../../../util/text.ts';
import type { ComposedResource } from './rendered.ts';

export interface OthersClaim {
  /** Set while the chart must neither claim nor install its Helm release. */
  readonly whyWait?: string | undefined;
}

/** The value of the label. */
export function lateClaimHash({ resource }: ComposedResource): string {
  return digest(32, ObjectView.of(resource).manifest.name ?? '');
}

export function findOthersClaim(
  call: Call,
  claim: ComposedResource,
  release: ReleaseView | undefined,
): OthersClaim {
  // Once the claim's ConfigMap has been seen, its mark decides.
  if (release?.hasPassedCheck || ObjectView.observed(call, claim.key)?.snapshot) return {};

  const labels = { [LABEL.lateClaim]: lateClaimHash(claim) };
  const lookup = lookupOf('late-claims', { ...OBJECT, match: { labels } });
  const [found] = answerTo(call, lookup) ?? [];
  if (!found || release?.missesTarget) return {};
  const { namespace = '', name = '' } = new ObjectView(found);
  const whyWait = `its Helm release may be another stack's, whose Object ${namespace}/${name} has yet to claim it`;
  return { whyWait };
}
