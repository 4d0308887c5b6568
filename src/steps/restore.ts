// A backup is restored one resource at a time, in any order, while Crossplane runs. Its resources come back with no owner,
// and only the XR's resourceRefs say that they are the XR's. Crossplane rewrites that list on every pass, so an XR that
// ran before they were back would forget them, and would choose its clusters, its keys and its chart versions anew.
//
// So a restored XR waits until all that it had is back. It waits with a Fatal result, as no other keeps the list.
import type { Call } from '../function/call.ts';
import { listSome } from '../function/message.ts';
import { XR_GROUP } from '../function/names.ts';
import type { Desired } from '../function/plan.ts';
import { carryForward } from '../resources/carry.ts';
import { secondsSince } from '../resources/ttl.ts';
import { CompositeView } from '../resources/views/composite.ts';
import { ResourceView, xrOf } from '../resources/views/resource.ts';
import type { AnyStep } from './step.ts';

/** A backup can lack a resource that its XR names, so the wait has an end. */
const WAIT_MINUTES = 30;

/**
 * Whether the XR was created from a backup a short while ago, and the step with these conditions has yet to run for it.
 * Crossplane edits a new XR twice, to choose a revision and to list its resources. A restored XR has the list sooner.
 */
export function isJustRestored(call: Call, conditionTypes: readonly string[]): boolean {
  const xr = xrOf(call).as(CompositeView);
  return (
    (hasWaited(call) || (xr.generation ?? Infinity) <= 2) &&
    xr.createdAt !== undefined &&
    secondsSince(call, xr.creationTimestamp) < WAIT_MINUTES * 60 &&
    !xr.hasVerdict(conditionTypes) &&
    xr.resourceRefs.length > 0
  );
}

/** Whether the XR's last pass waited for a restore. */
export function hasWaited(call: Call): boolean {
  return xrOf(call).conditions.some(({ reason }) => reason === 'Restoring');
}

/** What the XR had composed that is not back yet. One of our own XRs is back once it has ended its own wait. */
export function missingResources(call: Call): string[] {
  const title = ({ kind = '', name = '' }: ResourceView): string => `${kind} ${name}`;
  const back = new Set(
    [...call.observed.values()]
      .map((document) => new CompositeView(document))
      .filter((each) => each.group !== XR_GROUP || each.hasVerdict())
      .map((each) => `${each.group} ${title(each)}`),
  );
  const { resourceRefs } = xrOf(call).as(CompositeView);
  return resourceRefs.filter((each) => each.name && !back.has(`${each.group} ${title(each)}`)).map(title);
}

export function waitingMessage(missing: readonly string[]): string {
  return `This XR was restored from a backup, and changes nothing for up to ${WAIT_MINUTES} minutes, until these are back too: ${listSome(missing.toSorted(), 4, ', ')}. If it is a new XR that was copied from another, remove its resourceRefs.`;
}

/**
 * Crossplane deletes only what the XR owns, and the XR comes to own a restored resource by composing it. So the first pass
 * also composes those of the step's resources that are no longer wanted, and a later pass deletes them.
 */
export function withOwnerless(
  call: Call,
  step: AnyStep,
  wanted: ReadonlyMap<string, Desired>,
): ReadonlyMap<string, Desired> {
  const resources = new Map(wanted);
  for (const [key, document] of call.observed) {
    const resource = new ResourceView(document);
    const isDropped = !wanted.has(key) && !call.desired.resources.has(key);
    if (isDropped && resource.controllerUid === undefined && step.ownsKey(key, resource))
      resources.set(key, { resource: carryForward(resource), ready: true });
  }
  return resources;
}
