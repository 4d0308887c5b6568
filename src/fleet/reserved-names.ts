// AI Gateway takes a route with a certain text in its name for one of its own, and can then remove its authentication. So a
// new pool or route with such a name is refused. One that is on clusters already is still reconciled there, as to freeze it
// would also keep it from being drained or from closing its paths, but it goes on no further cluster.
import { RESERVED_IN_NAMES } from '../api/fleet-spec.ts';
import { type Problem, problem } from '../input/problem.ts';
import type { Fleet } from './find-clusters.ts';
import { clustersOf } from './keys.ts';
import type { NamespacedXr } from './xr.ts';

const IS_RESERVED = `must not hold "${RESERVED_IN_NAMES}", by which AI Gateway knows its own routes; create this again without that, and delete this one`;

export function checkNames({ name, namespace }: NamespacedXr): Problem[] {
  return Object.entries({ name, namespace })
    .filter(([, text]) => text.includes(RESERVED_IN_NAMES))
    .map(([field]) => problem(['metadata', field], IS_RESERVED));
}

export function withoutNewClusters(xr: NamespacedXr, fleet: Fleet): Fleet {
  const inUse = clustersOf(xr.objects);
  return { ...fleet, clusters: fleet.clusters.filter(({ name }) => inUse.includes(name)) };
}
