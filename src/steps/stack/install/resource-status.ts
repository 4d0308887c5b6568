// How far each resource of a component has come, and so what it may do in this pass.
import { LABEL } from '../../../function/names.ts';
import { aboutTarget, OURS } from '../../../ownership/check.ts';
import { type Guarded, guardObject } from '../../../ownership/guard.ts';
import { type Health, healthOf } from '../../../resources/health.ts';
import { withLabel } from '../../../resources/metadata.ts';
import { OBJECT } from '../../../resources/object.ts';
import { withholdPolicies } from '../../../resources/set-policies.ts';
import type { ManagedView } from '../../../resources/views/managed.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { PolicyView } from '../../../resources/views/policy.ts';
import { ReleaseView } from '../../../resources/views/release.ts';
import { withWake } from '../../../resources/wake.ts';
import type { Stack } from '../stack.ts';
import { findOthersClaim, lateClaimHash } from './late-claim.ts';
import { policyRefusal } from './policy-gate.ts';
import { isConfigComponent } from './provider-configs.ts';
import { releaseProgress } from './release-progress.ts';
import { claimAndRelease, type ComposedResource, type RenderedComponent } from './rendered.ts';

export interface ResourceStatus extends ComposedResource, Health, Guarded {
  /** Whether the rest of its component must wait for it, as for a namespace, a CRD or a chart's claim. */
  readonly comesFirst: boolean;
  /** True for a claim whose Release is installed already. It waits for no dependency, as that Release is unprotected. */
  readonly isLate?: boolean;
  /** Whether it is meant to delete its target in the end, even if it may not do so yet. */
  readonly deletes: boolean;
  /** Names the object that is someone else's, and its owner. */
  readonly conflict?: string | undefined;
  /** True for a refused policy on a Gateway. Envoy Gateway then answers every request with a 500. */
  readonly breaksGateway?: boolean;
  /** What it waits for, if there is more to say than that it is not ready. */
  readonly delay?: string | undefined;
  readonly secondsToWake?: number | undefined;
}

export function resourceStatuses(stack: Stack, component: RenderedComponent): ResourceStatus[] {
  const { name, resources } = component;
  if (isConfigComponent(name)) return resources.map((each) => configStatus(stack, each));
  const chart = claimAndRelease(component);
  if (chart) return chartStatuses(stack, chart.claim, chart.release);
  return resources.map((each) => objectStatus(stack, each));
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
  mustWait = false,
): ResourceStatus {
  const desired = ObjectView.of(resource);
  const observed = ObjectView.observed(call, key);
  const guarded =
    desired.kind === OBJECT.kind
      ? guardObject(call, claimant, key, resource, mustWait)
      : { resource, ownership: OURS };
  const common = { key, ...guarded, comesFirst: desired.holdsSharedKind, deletes: desired.may('Delete') };
  const { target } = desired;
  const conflict = aboutTarget(target, guarded.ownership.conflict);
  // A conflict also outranks the provider's errors, which are then about someone else's object.
  if (conflict) return { ...common, ready: false, conflict };
  const { ready, error, advice } = healthWhileLooking(observed, desired);
  const isMissing = observed?.missesTarget && ObjectView.of(guarded.resource).may('Create');
  const delay = aboutTarget(target, isMissing ? 'is about to be created' : guarded.ownership.delay);
  if (delay !== undefined) return { ...common, ready: false, error, advice, delay };
  const refusal = ready || error !== undefined ? undefined : policyRefusal(observed);
  if (refusal === undefined) return { ready, error, advice, conflict, ...common };
  return {
    ...common,
    ready: false,
    error: refusal,
    breaksGateway: desired.manifestAs(PolicyView).targetsGateway,
  };
}

/** A resource that has only looked for its target, before it creates it, has not failed if there is none. */
function healthWhileLooking(observed: ManagedView | undefined, desired: ManagedView): Health {
  return observed?.missesTarget && desired.may('Create') ? { ready: false } : healthOf(observed);
}

/** A Release belongs to whoever owns its claim. */
function chartStatuses(
  stack: Stack,
  claim: ComposedResource,
  { key, resource }: ComposedResource,
): ResourceStatus[] {
  const desired = ReleaseView.of(resource);
  const observed = ReleaseView.observed(stack.call, key);
  const { whyWait } = findOthersClaim(stack.call, claim, observed);
  const mustWait = whyWait !== undefined;
  const claimStatus = objectStatus(stack, claim, mustWait);
  const { state } = claimStatus.ownership;
  const { target } = desired;
  const conflict = aboutTarget(target, claimStatus.ownership.conflict);

  // A Release from before there were claims goes on as it is, unless its claim turns out to be someone else's.
  const isLate = state === 'unchecked' && observed?.hasPassedCheck === true;
  const standsAside = state === 'conflict' || (state === 'unchecked' && (observed?.onlyObserves ?? mustWait));
  const { wake, secondsToWake, deadEnd } = standsAside ? {} : releaseProgress(stack.call, observed);
  const found = healthWhileLooking(observed, desired);
  const health = standsAside ? { ...(mustWait && found), ready: false } : found;
  return [
    {
      ...claimStatus,
      resource: withLabel(claimStatus.resource, LABEL.lateClaim, isLate ? lateClaimHash(claim) : undefined),
      comesFirst: true,
      ready: observed ? !standsAside : state === 'ours' && claimStatus.ready,
      conflict,
      isLate,
      delay: whyWait ?? aboutTarget(target, claimStatus.ownership.delay),
    },
    {
      key,
      ...health,
      resource: standsAside ? withholdPolicies(resource, ['Observe']) : withWake(resource, wake),
      ownership: claimStatus.ownership,
      comesFirst: mustWait,
      deletes: desired.may('Delete'),
      advice: deadEnd ?? health.advice,
      secondsToWake,
    },
  ];
}
