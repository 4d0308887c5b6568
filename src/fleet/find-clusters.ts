import type { LabelSelector } from '../api/fields.ts';
import type { Requirement } from '../function/plan.ts';
import { isTerminating, nameOf } from '../resources/observed.ts';
import type { Document } from '../util/document.ts';
import { byText } from '../util/text.ts';
import { type Cluster, readCluster } from './cluster.ts';
import { selects } from './selector.ts';
import { lookUp, type Tenant } from './tenant.ts';

export interface Fleet {
  /** Those that match, in order of name. One that is being deleted does not. */
  readonly clusters: readonly Cluster[];
  /** Clusters in use of which nothing is known yet. What is on them stays as it is. */
  readonly unknown: readonly string[];
  /** Whether every lookup has been answered. */
  readonly resolved: boolean;
}

/** Finds the clusters that a selector matches. `inUse` names those that already carry something of the tenant's. */
export function findClusters(
  tenant: Tenant,
  type: Pick<Requirement, 'apiVersion' | 'kind'>,
  selector: LabelSelector,
  inUse: readonly string[],
): Fleet {
  const byName = (answer: readonly Document[]): [string, Document][] =>
    answer.map((cluster) => [nameOf(cluster) ?? '', cluster]);
  const listed = lookUp(tenant, 'clusters', { ...type, match: { labels: selector.matchLabels ?? {} } });
  if (!listed) return { clusters: [], unknown: inUse, resolved: false };

  const found = new Map(byName(listed));
  const unknown: string[] = [];
  // To be missing from a list is not enough to lose a placement: the cluster is asked for by name.
  for (const name of inUse.filter((each) => !found.has(each))) {
    const answer = lookUp(tenant, 'cluster', { ...type, match: { name } });
    if (!answer) unknown.push(name);
    else if (answer[0]) found.set(name, answer[0]);
  }

  const clusters = [...found]
    .filter(
      ([name, cluster]) =>
        name !== '' && !isTerminating(cluster) && selects(selector, cluster.get('metadata', 'labels')),
    )
    .map(([name, cluster]) => readCluster(name, cluster, tenant.namespace))
    .sort((a, b) => byText(a.name, b.name));
  return { clusters, unknown, resolved: unknown.length === 0 };
}
