// A policy that its controller refuses protects nothing, or fails every request, though the cluster has stored it. So a
// policy among the extraComponents is ready only once it is accepted, unless its component has a celQuery of its own.
import { quote } from '../../../function/message.ts';
import { ENVOY_GROUP, ANNOTATION } from '../../../function/names.ts';
import { annotated } from '../../../resources/metadata.ts';
import { celReadiness, watching } from '../../../resources/object.ts';
import { GATEWAY_GROUP } from '../../../resources/views/gateway.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { PolicyView, type Refusal } from '../../../resources/views/policy.ts';
import type { ResourceView } from '../../../resources/views/resource.ts';
import { merge } from '../../../util/json-edit.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { GatewayNames } from '../components/gateway-names.ts';

const POLICY_GROUPS: readonly string[] = [ENVOY_GROUP, GATEWAY_GROUP];

/** A policy can be refused later, as when its Secret is deleted. If the watch has died, this poll notices that. */
const POLL_INTERVAL = '60s';

function anyAncestorSays(status: 'True' | 'False'): string {
  const current = '(!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)';
  const says = `a.conditions.exists(c, c.type == "Accepted" && c.status == "${status}" && ${current})`;
  return `(has(object.status) && has(object.status.ancestors) && object.status.ancestors.exists(a, ${says}))`;
}

function isPolicy({ kind, group }: ResourceView): boolean {
  return kind?.endsWith('Policy') === true && POLICY_GROUPS.includes(group);
}

/** Gates a desired Object if it holds a policy. */
export function gatePolicy(object: JsonObject): JsonObject {
  const desired = ObjectView.of(object);
  const policy = desired.manifestAs(PolicyView);
  if (!isPolicy(policy) || desired.celQuery) return object;
  // A policy for a route gets no answer until that route is placed, which it is only once the cluster is Ready.
  const notRefused = `!${anyAncestorSays('False')}`;
  const query = policy.targetsGateway ? `${anyAncestorSays('True')} && ${notRefused}` : notRefused;
  return annotated(watching(merge(object, { spec: { readiness: celReadiness(query) } })), {
    [ANNOTATION.pollInterval]: POLL_INTERVAL,
  });
}

/** For an Object that holds a policy: the controller's words against it, or else what it waits for. */
export function policyProgress(object: ObjectView | undefined): { error?: string; delay?: string } {
  const policy = object?.snapshotAs(PolicyView);
  if (!object || !policy) return {};
  const [fault] = [...(object.isReady ? [] : policy.refusals), ...policy.failures];
  if (fault) return { error: wordsOf(fault) };
  if (object.isReady || !isPolicy(policy) || !object.celQuery?.startsWith(anyAncestorSays('True'))) return {};
  return {
    delay: "no controller has accepted it; check that its target exists, in the policy's own namespace",
  };
}

/** A policy with one of these reasons was never attached, so requests go on as they did without it. */
const NOT_ATTACHED: readonly (string | undefined)[] = ['Conflicted', 'TargetNotFound'];

/** Whether an Object holds such a policy. */
export function isDetached(object: ObjectView | undefined): boolean {
  const refusals = object?.snapshotAs(PolicyView)?.refusals ?? [];
  return refusals.some(({ condition }) => NOT_ATTACHED.includes(condition.reason));
}

/**
 * Whether Envoy Gateway answers requests with 500 while it finds a policy invalid. It skips a policy of any other kind,
 * such as an EnvoyPatchPolicy. This follows internal/gatewayapi in its source, at v1.9.1.
 */
function failsClosed(policy: PolicyView): boolean {
  switch (policy.kind ?? '') {
    case 'BackendTrafficPolicy':
    case 'ClientTrafficPolicy':
      return true;
    case 'SecurityPolicy':
      return !policy.failsOpen(['extAuth', 'jwt', 'oidc', 'basicAuth', 'apiKeyAuth', 'authorization']);
    case 'EnvoyExtensionPolicy':
      return !policy.failsOpen(['wasm', 'extProc', 'lua', 'dynamicModule']);
    default:
      return false;
  }
}

/** The controller's words, if an Object holds a policy whose refusal makes this Gateway fail requests. */
export function refusalThatFailsRequests(
  object: ObjectView | undefined,
  gateway: GatewayNames,
): string | undefined {
  if (!object || !isPolicy(object.manifest) || object.missesTarget) return undefined;
  const policy = object.snapshotAs(PolicyView);
  if (!policy?.targetsGateway || !failsClosed(policy)) return undefined;
  const refusal = policy.refusals.find(
    ({ name = gateway.name, namespace = gateway.namespace, condition }) =>
      name === gateway.name && namespace === gateway.namespace && !NOT_ATTACHED.includes(condition.reason),
  );
  return refusal && wordsOf(refusal);
}

function wordsOf({ condition }: Refusal): string {
  return quote(condition.message ?? condition.reason ?? 'Accepted is False');
}
