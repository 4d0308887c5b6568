// Which front doors a service is on. It goes to every one that it selects, and stays for as long as that is a front door.
import type { Cluster } from '../../fleet/cluster.ts';
import type { Fleet } from '../../fleet/find-clusters.ts';
import { clustersOf } from '../../fleet/keys.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { byText } from '../../util/text.ts';
import { roomForDoors } from './room.ts';

export interface Door {
  readonly name: string;
  /** Undefined if nothing is known of it. */
  readonly cluster: Cluster | undefined;
}

export interface Doors {
  /** In order of name. */
  readonly chosen: readonly Door[];
  /** The other front doors that the service selects, each with the reason. */
  readonly passedOver: readonly string[];
}

/** A cordon does not keep a service away, as that is how an administrator keeps routes off a cluster that is only a front door. */
export function chooseDoors(xr: NamespacedXr, fleet: Fleet, needsKeys: boolean): Doors {
  const inUse = clustersOf(xr.objects);
  const isNew = ({ name }: Cluster): boolean => !inUse.includes(name);
  const room = roomForDoors(xr);

  const chosen: Door[] = fleet.unknown.map((name) => ({ name, cluster: undefined }));
  const passedOver: string[] = [];
  const candidates = fleet.clusters
    .filter(
      (cluster) =>
        cluster.isFrontDoor || (!isNew(cluster) && cluster.whyOutOfSight !== undefined && !cluster.config),
    )
    .sort((a, b) => Number(isNew(a)) - Number(isNew(b)));
  for (const cluster of candidates) {
    const why =
      whyClosed(xr, cluster, needsKeys) ??
      (isNew(cluster) ? whyNotNew(cluster, chosen.length + 1 > room) : undefined);
    if (why === undefined) chosen.push({ name: cluster.name, cluster });
    else passedOver.push(`${cluster.name}: ${why}`);
  }
  return { chosen: chosen.sort((a, b) => byText(a.name, b.name)), passedOver };
}

/** A service that is there already is removed at once. */
function whyClosed({ namespace }: NamespacedXr, cluster: Cluster, needsKeys: boolean): string | undefined {
  if (!cluster.allowed) return `namespace ${namespace} is not in its allowedNamespaces`;
  return cluster.keysOnly && !needsKeys
    ? 'it is Public, and so takes only a service with access: Key'
    : undefined;
}

function whyNotNew(cluster: Cluster, isFull: boolean): string | undefined {
  if (cluster.scheduling === 'Draining') return 'it is Draining';
  return isFull
    ? 'the service has as many front doors as its models leave room for; narrow clusterSelector'
    : undefined;
}
