// What a pool needs to know of a cluster, as a ClusterSet stores it. It holds no address, message or time, so it stays the
// same while those change.
import * as z from 'zod';
import { CLUSTER_CONFIG } from '../resources/provider-config.ts';
import { digest } from '../util/text.ts';
import type { Cluster } from './cluster.ts';
import type { ClusterQuery } from './find-clusters.ts';
import { selectorHash } from './selector.ts';

const name = z.string().min(1);

/** These fields are the same in a Cluster. */
const shared = z.object({
  name,
  allowed: z.boolean(),
  listsNamespace: z.boolean(),
  reservesNamespace: z.boolean().optional(),
  hasTrafficLimits: z.boolean(),
  checksKeys: z.boolean().optional(),
  installed: z.boolean(),
  stack: z.object({ apiVersion: name, kind: name, name, namespace: z.string().optional() }).optional(),
  gateway: z.object({ name, namespace: name }).optional(),
  gatewayReady: z.boolean().optional(),
  hasNoProxy: z.boolean(),
  whyOutOfSight: z.string().optional(),
  deletionPolicy: z.enum(['Delete', 'Orphan']),
  adoptOrphans: z.boolean(),
});

export const summary = shared.extend({
  configName: name.optional(),
  /** That of the condition Schedulable. */
  reason: z.string().optional(),
  hasAddress: z.boolean(),
  hasUrl: z.boolean(),
});
export type Summary = z.infer<typeof summary>;

/** A pool asks only whether a cluster has an address and a URL. */
const WITHHELD = '(not in the ClusterSet)';

/** What a list is of. It changes with the selector, and with the kind of cluster. */
export function subjectOf({ type, selector }: Pick<ClusterQuery, 'type' | 'selector'>): string {
  return digest(10, type.apiVersion, type.kind, selectorHash(selector));
}

/** Undefined if the cluster's status is too malformed to be summed up. */
export function summaryOf(cluster: Cluster): Summary | undefined {
  return summary.safeParse({
    ...cluster,
    configName: cluster.config?.name,
    reason: cluster.schedulable?.reason,
    hasAddress: cluster.address !== undefined,
    hasUrl: cluster.url !== undefined,
  }).data;
}

/** Only for a pool: the fields that a pool does not read have neutral values. To read one, add it to the summary. */
export function clusterFrom(
  { configName, reason, hasAddress, hasUrl, ...known }: Summary,
  selectedBy: string,
): Cluster {
  const { reservesNamespace, checksKeys, stack, gateway, gatewayReady, whyOutOfSight } = known;
  const unset = {
    status: undefined,
    message: undefined,
    observedGeneration: undefined,
    lastTransitionTime: undefined,
  };
  return {
    ...known,
    ...{ reservesNamespace, checksKeys, stack, gateway, gatewayReady, whyOutOfSight },
    selectedBy,
    config: configName === undefined ? undefined : { kind: CLUSTER_CONFIG.kind, name: configName },
    schedulable: { type: 'Schedulable', reason, ...unset },
    address: hasAddress ? WITHHELD : undefined,
    url: hasUrl ? WITHHELD : undefined,

    labels: {},
    whyNoKeys: undefined,
    isFrontDoor: false,
    whyNoFrontDoor: undefined,
    keysOnly: false,
    caBundle: undefined,
    scheduling: 'Allowed',
    forceDrain: false,
    listeners: undefined,
  };
}
