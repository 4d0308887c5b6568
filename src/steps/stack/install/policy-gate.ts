// A policy that its controller refuses protects nothing, or fails every request, though the cluster has stored it. So a
// policy among the extraComponents is ready only once it is accepted, unless its component has a celQuery of its own.
import { quote } from '../../../function/message.ts';
import { ANNOTATION } from '../../../function/names.ts';
import { annotated } from '../../../resources/metadata.ts';
import { celReadiness } from '../../../resources/object.ts';
import { GATEWAY_GROUP } from '../../../resources/views/gateway.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { PolicyView } from '../../../resources/views/policy.ts';
import { merge } from '../../../util/json-edit.ts';
import type { JsonObject } from '../../../util/json.ts';

const POLICY_GROUPS: readonly string[] = ['gateway.envoyproxy.io', GATEWAY_GROUP];

/** A policy can be refused later, as when its Secret is deleted. The provider would look only every ten minutes. */
const POLL_INTERVAL = '60s';

function anyAncestorSays(status: 'True' | 'False'): string {
  const current = '(!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)';
  const says = `a.conditions.exists(c, c.type == "Accepted" && c.status == "${status}" && ${current})`;
  return `(has(object.status) && has(object.status.ancestors) && object.status.ancestors.exists(a, ${says}))`;
}

/** Gates a desired Object if it holds a policy. */
export function gatePolicy(object: JsonObject): JsonObject {
  const desired = ObjectView.of(object);
  const policy = desired.manifestAs(PolicyView);
  if (!POLICY_GROUPS.includes(policy.group) || !policy.kind?.endsWith('Policy') || desired.celQuery)
    return object;
  // A policy for a route gets no answer until that route is placed, which it is only once the cluster is Ready.
  const notRefused = `!${anyAncestorSays('False')}`;
  const query = policy.targetsGateway ? `${anyAncestorSays('True')} && ${notRefused}` : notRefused;
  return annotated(merge(object, { spec: { readiness: celReadiness(query) } }), {
    [ANNOTATION.pollInterval]: POLL_INTERVAL,
  });
}

/** The controller's words, if an Object holds a policy that it has refused. */
export function policyRefusal(object: ObjectView | undefined): string | undefined {
  const live = object?.snapshotAs(PolicyView);
  const refusal = live?.ancestorConditions.find(
    (each) => each.type === 'Accepted' && each.status === false && live.isCurrent(each),
  );
  return refusal && quote(refusal.message ?? refusal.reason ?? 'Accepted is False');
}
