// How a pool or a route leaves a cluster. First its Object is dropped, which deletes the Service, the InferencePool or
// the HTTPRoute. Then, once that Object has really gone, so are the Usages that kept the cluster's config and stack alive.
import { foundNothing } from '../function/lookup.ts';
import { KEY, LABEL } from '../function/names.ts';
import type { ResourceType } from '../function/plan.ts';
import { retire } from '../ownership/lifecycle.ts';
import { carryForward } from '../resources/carry.ts';
import { newName } from '../resources/naming.ts';
import { userLookup, withReplay } from '../resources/usage.ts';
import { ObjectView } from '../resources/views/object.ts';
import { ResourceView } from '../resources/views/resource.ts';
import { UsageView } from '../resources/views/usage.ts';
import { withoutEntryCopy } from './entry-copy.ts';
import type { Fleet } from './find-clusters.ts';
import { type ClusterKey, keyOf, type Part } from './keys.ts';
import { claimantOn, type DesiredEntry } from './place.ts';
import type { NamespacedXr } from './xr.ts';

/** The resources that are no longer wanted, and stay for now. `wanted` has what the step composes in this pass. */
export function leave(
  xr: NamespacedXr,
  fleet: Fleet,
  type: ResourceType,
  placed: readonly Part[],
  wanted: ReadonlyMap<string, unknown>,
): DesiredEntry[] {
  const isLeaving = ({ part, text }: ClusterKey): boolean => placed.includes(part) && !wanted.has(text);
  return [
    ...xr.objects.filter(isLeaving).flatMap((key) => leavingObject(xr, fleet, key)),
    ...xr.usages.filter(isLeaving).flatMap((key) => leavingUsage(xr, fleet, type, key)),
  ];
}

function leavingObject(
  xr: NamespacedXr,
  { deleted }: Fleet,
  { text: key, cluster }: ClusterKey,
): DesiredEntry[] {
  const observed = ObjectView.observed(xr.call, key);
  if (!observed) return [];
  // The Object keeps its Delete policy while the cluster lives, so that a route which is deleted by itself cleans up.
  const leavesTarget =
    deleted.has(cluster) && (deleted.get(cluster) ?? observed.label(LABEL.deletionPolicy)) === 'Orphan';
  const { resource, canDrop } = retire(
    xr.call,
    claimantOn(xr, cluster),
    observed,
    leavesTarget ? 'LeaveMarked' : 'Delete',
  );
  return canDrop ? [] : [[key, { resource: withoutEntryCopy(resource), ready: true }]];
}

/** It replays a refused deletion only if what it protects is meant to go. That spares the garbage collector's backoff. */
function leavingUsage(
  { call }: NamespacedXr,
  { deleted }: Fleet,
  type: ResourceType,
  key: ClusterKey,
): DesiredEntry[] {
  const usage = UsageView.observed(call, key.text);
  if (!usage) return [];
  // A config that the user brought is not deleted with the cluster.
  const { group, kind } = ResourceView.of({ ...type });
  const ownConfig = newName({ group, kind, name: key.cluster }, KEY.clusterConfig);
  const replay = deleted.has(key.cluster) && (key.used === 'stack' || usage.of?.name === ownConfig);

  const userIsObserved = call.observed.has(keyOf(key.part, key.cluster).text);
  const lookup = userLookup(call, usage);
  const userIsGone = !userIsObserved && (!lookup || foundNothing(call, lookup));
  if (userIsGone && usage.replaysDeletion === replay) return [];
  return [[key.text, { resource: withReplay(carryForward(usage), replay), ready: true }]];
}
