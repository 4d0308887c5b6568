// A pool on one cluster: first the namespace, then the InferencePool.
import type { PoolSpec } from '../../api/fleet-spec.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { PREFIX } from '../../fleet/keys.ts';
import { type DesiredEntry, named, place } from '../../fleet/place.ts';
import { errorForTenant } from '../../fleet/tenant-errors.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import type { Lookup } from '../../function/lookup.ts';
import { carryKey } from '../../resources/carry.ts';
import { healthOf } from '../../resources/health.ts';
import { inferencePoolOf } from '../../resources/inference-pool.ts';
import { objectOf } from '../../resources/object.ts';
import { ObjectView } from '../../resources/views/object.ts';

export interface PoolOnCluster {
  readonly name: string;
  readonly resources: readonly DesiredEntry[];
  /** Undefined if it is ready. */
  readonly whyNotReady: string | undefined;
  readonly inConflict: boolean;
  readonly lookups: readonly Lookup[];
}

/** With no `cluster`, nothing is known of it, and what is there is carried forward. */
export function poolOn(
  xr: NamespacedXr,
  spec: PoolSpec,
  name: string,
  cluster: Cluster | undefined,
): PoolOnCluster {
  const { call, namespace } = xr;
  const [namespaceKey, key] = [PREFIX.namespace + name, PREFIX.pool + name];
  const config = cluster?.config;

  const started = call.observed.has(namespaceKey) || call.observed.has(key) || cluster?.installed === true;
  const namespaceManifest = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } };
  const namespaceObject =
    config && started
      ? named(call, namespaceKey, objectOf(namespaceManifest, config))
      : carryKey(call, namespaceKey);
  const namespaceHealth = healthOf(ObjectView.observed(call, namespaceKey));

  const due = namespaceHealth.ready || call.observed.has(key);
  const object =
    config && due ? objectOf(inferencePoolOf({ name: xr.name, namespace }, spec), config) : undefined;
  const pool = place(xr, { key, clusterName: name, cluster, object, uses: ['config', 'stack'] });

  const namespaceError = namespaceHealth.error && errorForTenant(namespaceHealth.error);
  const delay = pool?.ready ? undefined : (namespaceError ?? whyWaiting(cluster, started));
  const namespaceEntries: DesiredEntry[] = namespaceObject
    ? [[namespaceKey, { resource: namespaceObject, ready: namespaceHealth.ready }]]
    : [];
  return {
    name,
    resources: [...namespaceEntries, ...(pool?.resources ?? [])],
    whyNotReady: pool?.conflict ?? pool?.error ?? delay,
    inConflict: pool?.conflict !== undefined,
    lookups: pool?.lookups ?? [],
  };
}

function whyWaiting(cluster: Cluster | undefined, started: boolean): string {
  if (cluster && !started)
    return `its components are not ready (${cluster.schedulable?.reason ?? 'no status yet'})`;
  return cluster && !cluster.config ? 'it publishes no ClusterProviderConfig' : 'not Ready yet';
}
