// Which pool an HTTPRoute really sends requests to, whatever its route's spec says, and whether that pool can answer.
import { type Intent, podsOf } from '../intent.ts';
import type { Case, Owned } from './case.ts';

/** Undefined for a Service that no pool has on any cluster. */
export function poolBehind({ owned }: Case, httpRoute: any): string | undefined {
  const [{ kind, name }] = httpRoute.spec.rules[0].backendRefs;
  return kind === 'Service'
    ? owned('Service').find(({ live }) => live.metadata.name === name)?.owner.name
    : name;
}

/** Whether the pool behind an HTTPRoute has its backend and its pods on that HTTPRoute's cluster. */
export function serves(write: Case, { live, owner: route, workload }: Owned, intent: Intent): boolean {
  const pool = intent.pools[poolBehind(write, live) ?? ''];
  if (!pool || pool.deleted) return false;
  const { servers, pickers } = podsOf(intent, workload, pool.name);
  const isThere = write
    .owned(pool.noPicker ? 'Service' : 'InferencePool')
    .some(({ owner }) => owner.name === pool.name && owner.cluster === route.cluster);
  return isThere && servers > 0 && (pool.noPicker || pickers > 0);
}

/** The HTTPRoute that is being written, as it was before the write. */
export const httpRouteBefore = ({ owned, workload, live }: Case) =>
  owned('HTTPRoute').find(
    (each) => each.workload === workload && each.live.metadata.name === live.metadata.name,
  )!;
