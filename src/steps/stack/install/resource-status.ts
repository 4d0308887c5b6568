// How far each resource of a component has come, and so what it may do in this pass.
import { ANNOTATION } from '../../../function/names.ts';
import { conflictOver, OURS } from '../../../ownership/check.ts';
import { type Guarded, guardObject, predatesMarks } from '../../../ownership/guard.ts';
import { type Health, healthOf } from '../../../resources/health.ts';
import { annotated } from '../../../resources/metadata.ts';
import { OBJECT } from '../../../resources/object.ts';
import { withholdPolicies } from '../../../resources/set-policies.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { PolicyView } from '../../../resources/views/policy.ts';
import { ReleaseView } from '../../../resources/views/release.ts';
import type { Stack } from '../stack.ts';
import { policyRefusal } from './policy-gate.ts';
import { isConfigComponent } from './provider-configs.ts';
import { releaseProgress } from './release-progress.ts';
import { claimAndRelease, type ComposedResource, type RenderedComponent } from './rendered.ts';

export interface ResourceStatus extends ComposedResource, Health, Guarded {
  /** Whether the rest of its component must wait for it, as for a namespace, a CRD or a chart's claim. */
  readonly comesFirst: boolean;
  /** Whether it is meant to delete its target in the end, even if it may not do so yet. */
  readonly deletes: boolean;
  /** Names the object that is someone else's, and its owner. */
  readonly conflict?: string | undefined;
  /** True for a refused policy on a Gateway. Envoy Gateway then answers every request with a 500. */
  readonly breaksGateway?: boolean;
  readonly secondsToWake?: number | undefined;
}

export function resourceStatuses(stack: Stack, component: RenderedComponent): ResourceStatus[] {
  const { name, resources, room } = component;
  if (isConfigComponent(name)) return resources.map((each) => configStatus(stack, each));
  const chart = claimAndRelease(component);
  if (chart) return chartStatuses(stack, chart.claim, chart.release);
  return resources.map((each) => objectStatus(stack, each, room === undefined));
}

/** A provider config has no conditions: it works once it exists. */
function configStatus({ call }: Stack, { key, resource }: ComposedResource): ResourceStatus {
  return {
    key,
    resource,
    ready: call.observed.has(key),
    ownership: OURS,
    comesFirst: false,
    deletes: true,
  };
}

function objectStatus(
  { call, claimant }: Stack,
  { key, resource }: ComposedResource,
  hasRoom = true,
): ResourceStatus {
  const desired = ObjectView.of(resource);
  const observed = ObjectView.observed(call, key);
  const staysUnmarked = !hasRoom && observed !== undefined && predatesMarks(observed);
  const guarded =
    desired.kind === OBJECT.kind && !staysUnmarked
      ? guardObject(call, claimant, key, resource)
      : { resource, ownership: OURS };
  const common = { key, ...guarded, comesFirst: desired.holdsSharedKind, deletes: desired.may('Delete') };
  const conflict = conflictOver(desired.target, guarded.ownership);
  // A conflict also outranks the provider's errors, which are then about someone else's object.
  if (conflict) return { ...common, ready: false, conflict };
  const { ready, error, advice } = healthOf(observed);
  const refusal = ready || error !== undefined ? undefined : policyRefusal(observed);
  if (refusal === undefined) return { ready, error, advice, conflict, ...common };
  return {
    ...common,
    ready: false,
    error: refusal,
    breaksGateway: desired.manifestAs(PolicyView).targetsGateway,
  };
}

/** A Release belongs to whoever owns its claim. */
function chartStatuses(
  stack: Stack,
  claim: ComposedResource,
  { key, resource }: ComposedResource,
): ResourceStatus[] {
  const desired = ReleaseView.of(resource);
  const observed = ReleaseView.observed(stack.call, key);
  const claimStatus = objectStatus(stack, claim);
  const { state } = claimStatus.ownership;
  const conflict = conflictOver(desired.target, claimStatus.ownership);

  // A Release from before there were claims goes on as it is, unless its claim turns out to be someone else's.
  const standsAside = state === 'conflict' || (state === 'unchecked' && observed?.onlyObserves === true);
  const { wake, secondsToWake, deadEnd } = standsAside ? {} : releaseProgress(stack.call, observed);
  const health = standsAside ? { ready: false } : healthOf(observed);
  return [
    {
      ...claimStatus,
      comesFirst: true,
      ready: observed ? !standsAside : state === 'ours' && claimStatus.ready,
      conflict,
    },
    {
      key,
      ...health,
      resource: standsAside
        ? withholdPolicies(resource, ['Observe'])
        : annotated(resource, { [ANNOTATION.wake]: wake }),
      ownership: { ...claimStatus.ownership, lookups: [] },
      comesFirst: false,
      deletes: desired.may('Delete'),
      advice: deadEnd ?? health.advice,
      secondsToWake,
    },
  ];
}
