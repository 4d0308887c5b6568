import type { LabelSelector } from '../api/fields.ts';
import type { DeletionPolicy } from '../api/stack-spec.ts';
import { answerTo, lookupOf } from '../function/lookup.ts';
import { ANNOTATION } from '../function/names.ts';
import type { ResourceType } from '../function/plan.ts';
import { CompositeView } from '../resources/views/composite.ts';
import { InferenceClusterView } from '../resources/views/inference-cluster.ts';
import { ObjectView } from '../resources/views/object.ts';
import type { Document } from '../util/document.ts';
import { byText } from '../util/text.ts';
import { type Cluster, readCluster } from './cluster.ts';
import { clustersOf, keyOf, type Part } from './keys.ts';
import { selectorHash, selects } from './selector.ts';
import type { NamespacedXr } from './xr.ts';

/** The clusters that concern one pool or route. */
export interface Fleet {
  /** Those that it may be on, in order of name. One that is being deleted is not among them. */
  readonly clusters: readonly Cluster[];
  /** True if its clusterSelector was edited and now matches nothing. `clusters` then has those that it is on already. */
  readonly ignoresEdit: boolean;
  /** Clusters in use of which nothing is known yet. What is on them stays as it is. */
  readonly unknown: readonly string[];
  /** Clusters in use that have been deleted, each with its deletionPolicy if the cluster is still there to be read. */
  readonly deleted: ReadonlyMap<string, DeletionPolicy | undefined>;
  /** Clusters in use that are not there, or have no status. After a restore, these may be still to come. */
  readonly absent: readonly string[];
  /** Whether every lookup that placement needs has been answered. */
  readonly resolved: boolean;
}

/** What a pool or a route looks for. */
export interface ClusterQuery {
  readonly xr: NamespacedXr;
  readonly type: ResourceType;
  readonly selector: LabelSelector;
  /** The parts whose Objects own something on a cluster. */
  readonly placed: readonly Part[];
  /** Set if only some of the matching clusters can take the XR. */
  readonly suits?: ((cluster: Cluster) => boolean) | undefined;
}

/** Lists the clusters. Crossplane then runs the XR whenever any cluster with the selector's matchLabels changes. */
export function findClusters(query: ClusterQuery): Fleet {
  const { xr, type, selector } = query;
  const listing = lookupOf('clusters', { ...type, match: { labels: selector.matchLabels ?? {} } });
  const listed = answerTo(xr.call, listing);
  if (listed) return fleetOf(query, listed);
  const unknown = clustersOf(xr.objects);
  return { clusters: [], ignoresEdit: false, unknown, deleted: new Map(), absent: [], resolved: false };
}

/**
 * Only the clusters that the XR is on, asked for by name, so that a change to any other cluster does not run it.
 *
 * If one of them no longer matches, this lists the clusters, as the others decide whether the XR leaves. It also lists them
 * while one is unanswered: Crossplane allows a step six calls, and one that has to choose has none to spare.
 */
export function findOwnClusters(query: ClusterQuery): Fleet {
  const own = ownClusterNames(query).map((name) => clusterNamed(query, name)?.[0]);
  const matches = (each: Document | undefined): each is Document =>
    each !== undefined && selects(query.selector, new InferenceClusterView(each).labels);
  return own.every(matches) ? fleetOf(query, own) : findClusters(query);
}

function ownClusterNames({ xr }: ClusterQuery): string[] {
  return clustersOf([...xr.objects, ...xr.usages]);
}

function clusterNamed({ xr, type }: ClusterQuery, name: string): readonly Document[] | undefined {
  return answerTo(xr.call, lookupOf('cluster', { ...type, match: { name } }));
}

function fleetOf(query: ClusterQuery, listed: readonly Document[]): Fleet {
  const { xr, selector, placed, suits = () => true } = query;
  const { namespace } = xr;
  const inUse = clustersOf(xr.objects);
  const found = new Map(
    listed.map((each) => new InferenceClusterView(each)).map((each) => [each.name ?? '', each]),
  );
  found.delete('');
  // To be missing from a list is not enough to lose a placement, so such a cluster is also asked for by name.
  const unlisted = ownClusterNames(query).filter((name) => !found.has(name));
  const deleted = new Map<string, DeletionPolicy | undefined>();
  const unknown: string[] = [];
  for (const name of unlisted) {
    const answer = clusterNamed(query, name);
    if (answer?.[0]) found.set(name, new InferenceClusterView(answer[0]));
    else if (answer) deleted.set(name, undefined);
    else if (inUse.includes(name)) unknown.push(name);
  }
  for (const [name, cluster] of found) if (cluster.isBeingDeleted) deleted.set(name, cluster.deletionPolicy);

  const hash = selectorHash(selector);
  const live = [...found.values()].filter((cluster) => !cluster.isBeingDeleted);
  const matching = live
    .filter(({ labels }) => selects(selector, labels))
    .map((each) => readCluster(each, namespace, hash));
  const others = live.filter(({ labels }) => !selects(selector, labels));
  const kept = matching.some((each) => each.allowed && suits(each))
    ? []
    : keptDespiteEdit(xr, others, hash, placed);
  return {
    clusters: [...matching, ...kept].sort((a, b) => byText(a.name, b.name)),
    ignoresEdit: kept.length > 0,
    unknown,
    deleted,
    absent: inUse.filter(
      (name) => !unknown.includes(name) && !found.get(name)?.as(CompositeView).hasVerdict(),
    ),
    resolved: unknown.length === 0,
  };
}

/**
 * An edit to the selector that leaves no cluster at all is most likely a typo, so the XR stays where it is. If the
 * selector is still the one that placed it, then it is the cluster that was relabelled, and the XR does leave.
 */
function keptDespiteEdit(
  { call, namespace }: NamespacedXr,
  clusters: readonly InferenceClusterView[],
  hash: string,
  parts: readonly Part[],
): Cluster[] {
  return clusters.flatMap((cluster) => {
    const [object] = parts.flatMap(
      (part) => ObjectView.observed(call, keyOf(part, cluster.name ?? '').text) ?? [],
    );
    const placedBy = object?.annotation(ANNOTATION.clusterSelector) ?? 'unknown';
    const stays = object && placedBy !== hash && cluster.allows(namespace);
    return stays ? readCluster(cluster, namespace, placedBy) : [];
  });
}
