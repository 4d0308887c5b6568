// The Input's `observe`: something that another tool makes, such as a chart's Gateway. Gate composes an Object that only
// reads it, and then gates that Object like any other.
import type { GateInput, Observe } from '../../api/inputs.ts';
import type { Call } from '../../function/call.ts';
import { listSome } from '../../function/message.ts';
import { addressSourceKey, observerKey } from '../../function/names.ts';
import { sourceOf } from '../../gateway/registry.ts';
import { type Parsed, type Problem, problem } from '../../input/problem.ts';
import { checkKeysAreFree } from '../../input/safeguards.ts';
import { earlierHealth } from '../../resources/health.ts';
import { observerOf } from '../../resources/observer.ts';
import type { ProviderConfigRef } from '../../resources/provider-config.ts';
import { asManaged } from '../../resources/views/as-managed.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ResourceView, xrOf } from '../../resources/views/resource.ts';
import { failed, ok } from '../../util/result.ts';
import { describeKind, KIND_NAMES, type Subject } from './subject.ts';

export function observedSubject(call: Call, input: GateInput, observe: Observe): Parsed<Subject> {
  const { apiVersion, kind, name, namespace, dependsOn = [] } = observe;
  const key = addressSourceKey(input.conditionPrefix ?? '');
  const observed = ObjectView.observed(call, key);
  const desired = observerOf({
    of: { apiVersion, kind, name, namespace },
    providerConfigRef:
      configOf(call, observe) ?? (dependsOn.length > 0 ? observed?.providerConfigRef : undefined),
    // The namespace in use wins over a new one, in which Crossplane would compose a second Object.
    namespace: input.namespace && (observed?.namespace ?? input.namespace),
  });

  const source = sourceOf(ObjectView.of(desired));
  const unreadable = `Gate cannot read ${describeKind(observe)}; it takes ${KIND_NAMES}`;
  const problems = [
    ...(source ? [] : [problem(['input', 'observe', 'kind'], unreadable)]),
    ...checkNamespace(call, input),
    ...checkKeysAreFree(call, [key, observerKey(key)]),
  ];
  if (!source || problems.length > 0) return failed(problems);

  // Only the first look waits. A chart that is being upgraded takes nothing away.
  const awaited = observed ? [] : dependsOn.flatMap((dependency) => whyUnready(call, dependency) ?? []);
  if (awaited.length === 0) return ok({ source, key, desired });
  const message = `The ${kind} waits for ${listSome(awaited, 3, ', ')}.`;
  return ok({ source, key, desired: undefined, blocked: { reason: 'WaitingForDependencies', message } });
}

/** An Input is the same for every XR, so by default the cluster is the one that the dependencies are on. */
function configOf(call: Call, { providerConfigRef, dependsOn = [] }: Observe): ProviderConfigRef | undefined {
  if (providerConfigRef)
    return { kind: providerConfigRef.kind ?? 'ClusterProviderConfig', name: providerConfigRef.name };
  return dependsOn.flatMap((key) => {
    const earlier = call.desired.resources.get(key);
    return asManaged(earlier && new ResourceView(earlier.document))?.providerConfigRef ?? [];
  })[0];
}

function whyUnready(call: Call, key: string): string | undefined {
  if (!call.desired.resources.has(key)) return `${key} (no earlier step composes it)`;
  const { ready, error = 'not ready' } = earlierHealth(call, key);
  return ready ? undefined : `${key} (${error})`;
}

function checkNamespace(call: Call, { namespace }: GateInput): Problem[] {
  const isNamespaced = xrOf(call).namespace !== undefined;
  if (isNamespaced === (namespace === undefined)) return [];
  const message = isNamespaced
    ? 'is only for a cluster-scoped XR; remove it'
    : 'is required, as the XR has no namespace to compose its Objects in';
  return [problem(['input', 'namespace'], message)];
}
