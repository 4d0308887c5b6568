// The labels by which XRs find each other's Objects. A name may be too long for a label, so most are hashes.
import type { DeletionPolicy } from '../api/stack-spec.ts';
import { LABEL } from '../function/names.ts';
import { labelValueOf } from '../resources/naming.ts';
import { digest } from '../util/text.ts';

export function poolLabel(namespace: string, pool: string): Record<string, string> {
  return { [LABEL.pool]: digest(32, namespace, pool) };
}

/**
 * For a pool that a route sends requests to, though its poolRef names another. `service` is the name of that pool's
 * Service. It is part of the key, so that one Object can have this label for several pools.
 */
export function otherPoolLabel(service: string): Record<string, string> {
  return { [`${LABEL.otherPoolPrefix}${service}`]: 'true' };
}

export function modelLabel(namespace: string, pool: string, model: string): Record<string, string> {
  return { [LABEL.model]: digest(32, namespace, pool, model) };
}

/** Once a cluster has been deleted, these are the only record of its deletionPolicy. */
export function clusterLabels(cluster: string, policy: DeletionPolicy): Record<string, string> {
  return { [LABEL.cluster]: labelValueOf(cluster), [LABEL.deletionPolicy]: policy };
}
