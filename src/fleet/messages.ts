// What the conditions of pools and routes have in common.

export const IGNORED_EDIT =
  'The edited clusterSelector matches no InferenceCluster that allows this namespace, so nothing has been removed. Check it against their labels.';

/** A message lists only a few clusters, and a conflict must be among them. */
export function conflictsFirst<T extends { readonly inConflict: boolean }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => Number(b.inConflict) - Number(a.inConflict));
}
