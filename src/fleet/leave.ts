// How a pool or a route leaves a cluster. First its Object is dropped, which deletes the Service, the InferencePool or
// the HTTPRoute. Then, once that Object has really gone, so are the Usages that kept the cluster's config and stack alive.
import { foundNothing, type Lookup } from '../function/lookup.ts';
import { KEY, LABEL } from '../function/names.ts';
import { guardLeaving } from '../ownership/leaving.ts';
import { carryForward } from '../resources/carry.ts';
import { newName } from '../resources/naming.ts';
import type { Reference } from '../resources/reference.ts';
import { usageKey, userLookup, withReplay } from '../resources/usage.ts';
import { ObjectView } from '../resources/views/object.ts';
import { ResourceView } from '../resources/views/resource.ts';
import { UsageView } from '../resources/views/usage.ts';
import type { ClusterType, Fleet } from './find-clusters.ts';
import { clustersWith, USED, type Used } from './keys.ts';
import { claimantOn, type DesiredEntry } from './place.ts';
import type { NamespacedXr } from './xr.ts';

export interface Leaving {
  /** The resources that are no longer wanted, and stay for now. */
  readonly resources: readonly DesiredEntry[];
  readonly lookups: readonly Lookup[];
}

/** `wanted` has the keys that the step composes in this pass. */
export function leave(
  xr: NamespacedXr,
  fleet: Fleet,
  type: ClusterType,
  prefixes: readonly string[],
  wanted: ReadonlySet<string>,
): Leaving {
  const all = prefixes.flatMap((prefix) => leavingWith(xr, fleet, type, prefix, wanted));
  return {
    resources: all.flatMap(({ resources }) => resources),
    lookups: all.flatMap(({ lookups }) => lookups),
  };
}

function leavingWith(
  xr: NamespacedXr,
  fleet: Fleet,
  type: ClusterType,
  prefix: string,
  wanted: ReadonlySet<string>,
): Leaving[] {
  const objects = clustersWith(xr, prefix)
    .filter((cluster) => !wanted.has(prefix + cluster))
    .map((cluster) => leavingObject(xr, fleet, prefix + cluster, cluster));
  const usages = USED.flatMap((used) =>
    clustersWith(xr, usageKey(used, prefix))
      .filter((cluster) => !wanted.has(usageKey(used, prefix + cluster)))
      .map((cluster) => {
        // A config that the user brought is not deleted with the cluster.
        const ownConfig = newName({ ...typeOf(type), name: cluster }, KEY.clusterConfig);
        const goesWithCluster = (of: Reference | undefined): boolean =>
          used === 'stack' || of?.name === ownConfig;
        return leavingUsage(
          xr,
          used,
          prefix + cluster,
          (of) => fleet.deleted.has(cluster) && goesWithCluster(of),
        );
      }),
  );
  return [...objects, ...usages];
}

function typeOf(type: ClusterType): Pick<ResourceView, 'group' | 'kind'> {
  const { group, kind } = ResourceView.of(type);
  return { group, kind };
}

const GONE: Leaving = { resources: [], lookups: [] };

function leavingObject(xr: NamespacedXr, { deleted }: Fleet, key: string, cluster: string): Leaving {
  const observed = ObjectView.observed(xr.call, key);
  if (!observed) return GONE;
  // The Object keeps its Delete policy while the cluster lives, so that a route which is deleted by itself cleans up.
  const leavesTarget =
    deleted.has(cluster) && (deleted.get(cluster) ?? observed.label(LABEL.deletionPolicy)) === 'Orphan';
  const { resource, canDrop } = guardLeaving(xr.call, claimantOn(xr, cluster), {
    key,
    observed,
    leavesTarget,
  });
  return canDrop ? GONE : { resources: [[key, { resource, ready: true }]], lookups: [] };
}

/** It replays a refused deletion only if what it protects is meant to go. That spares the garbage collector's backoff. */
function leavingUsage(
  { call }: NamespacedXr,
  used: Used,
  userKey: string,
  isMeantToGo: (of: Reference | undefined) => boolean,
): Leaving {
  const key = usageKey(used, userKey);
  const usage = UsageView.observed(call, key);
  if (!usage) return GONE;
  const replay = isMeantToGo(usage.of);
  const lookup = call.observed.has(userKey) ? undefined : userLookup(call, usage);
  const userIsGone = lookup ? foundNothing(call, lookup) : !call.observed.has(userKey);
  const stays = !userIsGone || usage.replaysDeletion !== replay;
  return {
    resources: stays ? [[key, { resource: withReplay(carryForward(usage), replay), ready: true }]] : [],
    lookups: lookup ? [lookup] : [],
  };
}
