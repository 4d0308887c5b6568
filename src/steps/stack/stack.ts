import { type StackInput, stackInput } from '../../api/inputs.ts';
import { type StackSpec, stackSpec } from '../../api/stack-spec.ts';
import type { Call } from '../../function/call.ts';
import { KEY, LABEL } from '../../function/names.ts';
import { type Parsed, problem } from '../../input/problem.ts';
import { readSettings, type Settings } from '../../input/settings.ts';
import { STACK_LAYERS } from '../../input/stack-layers.ts';
import { type Claimant, ownerOf } from '../../ownership/mark.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { type ResourceView, xrOf } from '../../resources/views/resource.ts';
import { failed, ok } from '../../util/result.ts';
import { Budget } from './components/budget.ts';
import { Installed } from './installed.ts';

/** All that the parts of the Stack step need to know about one call. */
export interface Stack extends Settings<StackInput, StackSpec> {
  readonly call: Call;
  /** Where the composed resources live, on the control plane. */
  readonly namespace: string;
  readonly claimant: Claimant;
  readonly installed: Installed;
  readonly budget: Budget;
}

export function readStack(call: Call): Parsed<Stack> {
  const settings = readSettings(call, stackInput, stackSpec, STACK_LAYERS);
  if (!settings.ok) return settings;

  const xr = xrOf(call);
  const installed = new Installed(call);
  const namespace = namespaceOf(xr, settings.value.input, installed);
  if (!namespace.ok) return namespace;
  const claimant: Claimant = {
    owner: ownerOf(xr, xr.label(LABEL.composite) ?? xr.name ?? ''),
    role: 'administrator',
    adopts: settings.value.spec.adoptOrphans ? 'AnyOrphan' : 'Nothing',
    // An XR with no UID comes from a file, as in `plan`, and has no rivals.
    clusterObserver: () => (xr.uid === undefined ? 'none' : ObjectView.observed(call, KEY.clusterUid)),
  };
  return ok({
    call,
    namespace: namespace.value,
    claimant,
    installed,
    budget: new Budget(),
    ...settings.value,
  });
}

function namespaceOf(xr: ResourceView, input: StackInput, installed: Installed): Parsed<string> {
  const wrong = (message: string): Parsed<string> => failed([problem(['input', 'namespace'], message)]);
  if (xr.namespace !== undefined)
    return input.namespace === undefined
      ? ok(xr.namespace)
      : wrong('is only for a cluster-scoped XR; remove it');
  if (input.namespace === undefined)
    return wrong('is required, as the XR has no namespace to compose its resources in');
  // The namespace in use wins over a new one, in which Crossplane would compose a second set of resources.
  const inUse = installed.ofComponent(KEY.gateway) ?? installed.ofComponent(KEY.kubernetesConfig);
  return ok(inUse?.resource.namespace ?? input.namespace);
}
