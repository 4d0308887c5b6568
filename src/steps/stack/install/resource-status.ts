// How far each resource of a component has come, and so what it may do in this pass.
import type { Call } from '../../../function/call.ts';
import { KEY, observerKey } from '../../../function/names.ts';
import { findClaim, findRelease } from '../../../ownership/finding.ts';
import { advance, type Standing, type Subject } from '../../../ownership/lifecycle.ts';
import { whyNameIsTaken } from '../../../ownership/lock.ts';
import { ownerLabel } from '../../../ownership/mark.ts';
import { labelled } from '../../../resources/metadata.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { ReleaseView } from '../../../resources/views/release.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { wakeOf, withWake } from '../../../resources/wake.ts';
import type { Stack } from '../stack.ts';
import { policyProgress } from './policy-gate.ts';
import { isConfigComponent } from './provider-configs.ts';
import { releaseProgress } from './release-progress.ts';
import { claimAndRelease, type ComposedResource, type RenderedComponent } from './rendered.ts';

export interface ResourceStatus extends ComposedResource, Standing {
  /** Whether it is meant to delete its target in the end, even if it may not do so yet. */
  readonly deletes: boolean;
  readonly secondsToWake?: number | undefined;
}

/** Leaves out the new resources that are not due yet. None is due unless `mayStart` is true. */
export function resourceStatuses(
  stack: Stack,
  component: RenderedComponent,
  mayStart: boolean,
): ResourceStatus[] {
  const { call } = stack;
  const { name, resources } = component;
  const chart = claimAndRelease(component);
  if (chart) {
    if (mayStart || exists(call, chart.release.key)) return chartStatuses(stack, chart.claim, chart.release);
    return exists(call, chart.claim.key) ? chartStatuses(stack, chart.claim, chart.release).slice(0, 1) : [];
  }

  // An Object whose CRD or namespace is missing backs off for up to a minute, so it is better to let it wait.
  const comesFirst = ({ resource }: ComposedResource): boolean => ObjectView.of(resource).holdsSharedKind;
  const firstAreReady = resources
    .filter(comesFirst)
    .every(({ key }) => ResourceView.observed(call, key)?.isReady);
  return resources
    .filter((each) => exists(call, each.key) || (mayStart && (firstAreReady || comesFirst(each))))
    .map((each) => (isConfigComponent(name) ? configStatus(stack, each) : objectStatus(stack, each)));
}

/** An observer shows that its Gateway was composed before, even if someone has since deleted the Gateway's Object. */
function exists(call: Call, key: string): boolean {
  return call.observed.has(key) || (key === KEY.gateway && call.observed.has(observerKey(key)));
}

/** A provider config has no conditions: it works once it exists. */
function configStatus({ call, claimant }: Stack, { key, resource }: ComposedResource): ResourceStatus {
  const ready = call.observed.has(key);
  const why = ready ? undefined : whyNameIsTaken(call, claimant, ResourceView.of(resource));
  const delay = why && `the provider config is Withheld: ${why}`;
  const own = labelled(resource, ownerLabel(claimant.owner));
  return { key, resource: own, phase: why ? 'Withheld' : 'Owned', ready, delay, deletes: true };
}

function managedStatus(
  { call, claimant }: Stack,
  { key, resource }: ComposedResource,
  more?: Pick<Subject, 'finding' | 'waitsFor'>,
): ResourceStatus {
  const standing = advance(call, claimant, { resource, observed: ResourceView.observed(call, key), ...more });
  return { key, deletes: ObjectView.of(resource).may('Delete'), ...standing };
}

function objectStatus(stack: Stack, composed: ComposedResource): ResourceStatus {
  const status = managedStatus(stack, composed);
  if (status.error !== undefined || status.phase !== 'Owned') return status;
  return { ...status, ...policyProgress(ObjectView.observed(stack.call, composed.key)) };
}

/** The claim is made last, so that it never bears our mark for a Helm release that is someone else's. */
function chartStatuses(stack: Stack, claim: ComposedResource, release: ComposedResource): ResourceStatus[] {
  const { call, claimant } = stack;
  const observed = ReleaseView.observed(call, release.key);
  const finding = findClaim(call, claimant, ObjectView.observed(call, claim.key));
  const ofRelease = managedStatus(stack, release, {
    finding: findRelease(call, claimant, observed, finding),
  });
  const isOwned = ofRelease.phase === 'Owned';
  const waitsFor = isOwned ? undefined : 'it waits for its Release';
  const ofClaim = managedStatus(stack, claim, { finding, waitsFor });

  // provider-helm loses what it has first observed as it adds its finalizer, and would next reconcile in ten minutes.
  const hasLostStatus = observed?.onlyObserves && observed.isSynced && observed.state === undefined;
  const { wake, secondsToWake, deadEnd } = isOwned ? releaseProgress(call, observed) : {};
  // The chart works without its claim, and waits for it only while it is being adopted.
  const isAdopting = isOwned && finding.is === 'adoptable';
  return [
    {
      ...ofClaim,
      ready: !isAdopting,
      conflict: undefined,
      delay: isAdopting || ofClaim.phase === 'Withheld' ? ofClaim.delay : undefined,
    },
    {
      ...ofRelease,
      resource: withWake(ofRelease.resource, hasLostStatus ? wakeOf({ state: undefined }) : wake),
      advice: deadEnd ?? ofRelease.advice,
      secondsToWake,
    },
  ];
}
