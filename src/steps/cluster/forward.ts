// An InferenceCluster's spec, as its ServingStack gets it.
//
// The ServingStack refuses a spec that renames its Gateway or changes its provider config, but lets what is installed
// win over a Composition's new default. This step merges its own defaults into the spec that it forwards, where they
// would look like the user's. So it applies the same rule first: a name that only a default gives does not replace the
// one that the ServingStack already has.
import type { ClusterSpec } from '../../api/stack-spec.ts';
import type { Call } from '../../function/call.ts';
import { answerTo, foundNothing } from '../../function/lookup.ts';
import { ANNOTATION } from '../../function/names.ts';
import type { Problem } from '../../input/problem.ts';
import { providerConfigMoved } from '../../input/safeguards.ts';
import type { Settings } from '../../input/settings.ts';
import {
  configLookup,
  configSpec,
  existingConfig,
  KUBERNETES_CONFIG,
} from '../../resources/provider-config.ts';
import type { ServingStackView } from '../../resources/views/serving-stack.ts';
import { withField, without } from '../../util/json-edit.ts';
import { type JsonObject, sameJson } from '../../util/json.ts';

export interface Forwarded {
  readonly spec: JsonObject;
  readonly problems: readonly Problem[];
}

export function forward(
  call: Call,
  settings: Settings<unknown, ClusterSpec>,
  stack: ServingStackView | undefined,
): Forwarded {
  const merged = without(settings.spec, 'namespace', 'scheduling', 'forceDrain', 'allowedNamespaces');
  if (!stack?.spec) return { spec: merged, problems: [] };

  const spec = (['name', 'namespace', 'className'] as const)
    .filter((field) => settings.stated(['gateway', field]) === undefined)
    .reduce((result, field) => withField(result, ['gateway', field], stack.statedGateway(field)), merged);

  // Pools and routes follow the config that this XR publishes, so it must not move even if the ServingStack would refuse.
  const [wanted, inUse] = [existingConfig(settings.spec), stack.providerConfigRef];
  const hasCredentials = wanted !== undefined || configSpec(settings.spec.secrets, '') !== undefined;
  if (sameJson(wanted, inUse) || !hasCredentials || hasOnlyFailed(stack)) return { spec, problems: [] };

  const refused = { spec, problems: [providerConfigMoved(settings)] };
  if (!inUse) return refused;
  const staying = { ...without(spec, 'secrets'), providerConfigRef: stack.rawProviderConfigRef };
  if (wanted && settings.stated(['providerConfigRef', 'name']) === undefined)
    return { spec: staying, problems: [] };

  const lookup = configLookup(KUBERNETES_CONFIG.apiVersion, inUse, stack.namespace);
  if (answerTo(call, lookup)?.[0]) return refused;
  return { spec: foundNothing(call, lookup) ? spec : staying, problems: [] };
}

/** Whether the ServingStack is known to have installed something through its provider config. */
export function isInUse(stack: ServingStackView | undefined): boolean {
  if (!stack) return false;
  return (
    stack.annotation(ANNOTATION.inUse) !== undefined ||
    stack.holds('ComponentsReady') ||
    stack.address !== undefined
  );
}

/** Until something is installed, a wrong config can be put right. A ServingStack that says nothing may have lost its status. */
function hasOnlyFailed(stack: ServingStackView): boolean {
  const reason = stack.condition('ComponentsReady')?.reason;
  return !isInUse(stack) && (reason === 'ComponentFailed' || reason === 'InvalidInput');
}
