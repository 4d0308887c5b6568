import type { RouteInput } from '../../api/inputs.ts';
import { lookUp, type Tenant } from '../../fleet/tenant.ts';
import { isTerminating } from '../../resources/observed.ts';
import { asNumber, asObjects, asText } from '../../util/json.ts';

/** What a route knows of its ServingPool. */
export interface Pool {
  readonly state: 'unanswered' | 'missing' | 'found';
  isReadyOn(cluster: string): boolean;
  /** True only if the pool's status is whole and does not list the cluster. */
  hasLeft(cluster: string): boolean;
}

export function findPool(tenant: Tenant, type: RouteInput['pools'], name: string): Pool {
  const answer = lookUp(tenant, 'pool', { ...type, namespace: tenant.namespace, match: { name } });
  const pool = answer?.find((each) => !isTerminating(each));
  const clusters = new Map(
    asObjects(pool?.get('status', 'clusters')).map((entry) => [asText(entry.name), entry.ready === true]),
  );
  const whole =
    asNumber(pool?.get('status', 'observedGeneration')) !== undefined && !pool?.get('status', 'moreClusters');
  return {
    state: pool ? 'found' : answer ? 'missing' : 'unanswered',
    isReadyOn: (cluster) => clusters.get(cluster) === true,
    hasLeft: (cluster) => whole && !clusters.has(cluster),
  };
}
