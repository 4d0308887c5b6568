// Crossplane runs an XR whenever a resource that it has looked up changes, and each pass of a pool applies all its resources
// on all its clusters. So a large pool does not look the clusters up. It composes a ClusterSet, which does, and whose status
// changes only with what a pool reads. Whenever that list is in doubt, the pool looks the clusters up as a small one does.
import type { LabelSelector } from '../../api/fields.ts';
import type { ClusterQuery, Fleet } from '../../fleet/find-clusters.ts';
import { clustersOf } from '../../fleet/keys.ts';
import { type DesiredEntry, named } from '../../fleet/place.ts';
import { selectorHash } from '../../fleet/selector.ts';
import { clusterFrom, subjectOf, summary } from '../../fleet/summary.ts';
import type { Call } from '../../function/call.ts';
import { KEY, XR_API_VERSION } from '../../function/names.ts';
import { ClusterSetView } from '../../resources/views/cluster-set.ts';
import { xrOf } from '../../resources/views/resource.ts';

const summaries = summary.array();

/** `from` is the Input's clusterSetFrom. A pool keeps its list if it shrinks again. */
export function composeClusterSet(
  call: Call,
  from: number | undefined,
  { clusters }: Fleet,
  clusterSelector: LabelSelector | undefined,
): DesiredEntry[] {
  if (from === undefined || (clusters.length < from && !call.observed.has(KEY.clusterSet))) return [];
  const list = { apiVersion: XR_API_VERSION, kind: 'ClusterSet', spec: { clusterSelector } };
  return [[KEY.clusterSet, { resource: named(call, KEY.clusterSet, list), ready: true }]];
}

/** Undefined if the pool has to look the clusters up. */
export function fleetFromList(query: ClusterQuery): Fleet | undefined {
  const { call, objects, usages } = query.xr;
  const list = ClusterSetView.observed(call, KEY.clusterSet);
  // A list that is paused or failing keeps its old status. A restored pool has no status, and must learn which clusters are back.
  const isRunning = list?.holds('Synced') && list.holds('ClustersListed') && !list.isBeingDeleted;
  if (!list || !isRunning || list.listedFor !== subjectOf(query) || !xrOf(call).holds('Synced'))
    return undefined;

  const listed = summaries.safeParse(list.clusters).data;
  const names = new Set(listed?.map(({ name }) => name));
  // Only the cluster itself says whether the pool leaves it, and how.
  if (!listed || !clustersOf([...objects, ...usages]).every((name) => names.has(name))) return undefined;
  const selectedBy = selectorHash(query.selector);
  const clusters = listed.map((each) => clusterFrom(each, selectedBy));
  return { clusters, ignoresEdit: false, unknown: [], deleted: new Map(), absent: [], resolved: true };
}
