// A pool publishes pods of the namespace that has its own namespace's name, on each cluster, and a service puts its routes
// there. A namespace of that name can be another team's, or the system's, so they enter only one that is meant for tenants.
import type { Cluster } from './cluster.ts';
import { keyOf } from './keys.ts';
import { type DesiredEntry, named } from './place.ts';
import { errorForTenant } from './tenant-errors.ts';
import type { NamespacedXr } from './xr.ts';
import { ANNOTATION, LABEL } from '../function/names.ts';
import { carryKey } from '../resources/carry.ts';
import { healthOf } from '../resources/health.ts';
import { annotated } from '../resources/metadata.ts';
import { objectOf } from '../resources/object.ts';
import type { ProviderConfigRef } from '../resources/provider-config.ts';
import { ObjectView } from '../resources/views/object.ts';
import { merge } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';

export interface Namespace {
  readonly resources: readonly DesiredEntry[];
  /** Whether the pool may put new objects into it. */
  readonly ready: boolean;
  /** Why the pool may not enter it, and the fix. What the pool has there already then stays as it is. */
  readonly refusal: string | undefined;
  /** Why what goes into the namespace is not ready, if that has no error of its own. */
  readonly whyWaiting: string;
}

/** With no `cluster`, nothing is known of it, and the namespace's Object is carried forward. */
export function namespaceOn(xr: NamespacedXr, clusterName: string, cluster: Cluster | undefined): Namespace {
  const { call, namespace } = xr;
  const key = keyOf('namespace', clusterName).text;
  const observed = ObjectView.observed(call, key);
  const isPlaced = (['pool', 'service', 'door'] as const).some((part) =>
    call.observed.has(keyOf(part, clusterName).text),
  );
  const isListed = cluster?.listsNamespace === true;
  const isReserved = !isListed && (namespace.startsWith('kube-') || cluster?.reservesNamespace === true);
  // A namespace that the pool has created has the label too.
  const hasLabel = observed?.snapshot?.label(LABEL.tenant) === 'true';
  const isForTenants = isListed || hasLabel || namespace === 'default';
  const mayEnter = !isReserved && (isForTenants || isPlaced);
  // The label lets other pools in too, so a pool that is merely there already waits to learn that it is not reserved.
  const mayLabel = isForTenants || (isPlaced && cluster?.reservesNamespace === false);
  const refusal = isReserved
    ? whyReserved(namespace)
    : !mayEnter && observed?.snapshot
      ? whyNotForTenants(namespace)
      : undefined;

  const started = cluster?.installed === true || isPlaced || observed !== undefined;
  const resource =
    cluster?.config && started && !isReserved
      ? named(call, key, namespaceObject(namespace, cluster.config, mayLabel))
      : carryKey(call, key);
  const health = healthOf(observed);
  const ready = mayEnter && health.ready;
  return {
    resources: resource ? [[key, { resource, ready }]] : [],
    ready,
    refusal,
    whyWaiting:
      refusal ?? (health.error === undefined ? whyWaiting(cluster, started) : errorForTenant(health.error)),
  };
}

/** Unless `mayLabel` is true, the Object may not update. So it creates a namespace with the label, and never adds the label. */
function namespaceObject(name: string, config: ProviderConfigRef, mayLabel: boolean): JsonObject {
  const metadata = { name, labels: { [LABEL.tenant]: 'true' } };
  // Routes read the namespace's labels from the snapshot, which would otherwise be up to ten minutes old.
  const object = annotated(objectOf({ apiVersion: 'v1', kind: 'Namespace', metadata }, config), {
    [ANNOTATION.pollInterval]: '60s',
  });
  return mayLabel ? object : merge(object, { spec: { managementPolicies: ['Observe', 'Create'] } });
}

function whyReserved(namespace: string): string {
  return `namespace ${namespace} is for the cluster's own components; use another, or have its administrator list this one in allowedNamespaces`;
}

function whyNotForTenants(namespace: string): string {
  return `namespace ${namespace} exists there and may be another team's; have the cluster's administrator label it ${LABEL.tenant}=true, or list it in allowedNamespaces`;
}

function whyWaiting(cluster: Cluster | undefined, started: boolean): string {
  if (cluster && !started)
    return `its components are not ready (${cluster.schedulable?.reason ?? 'no status yet'})`;
  return cluster && !cluster.config ? 'it publishes no ClusterProviderConfig' : 'not Ready yet';
}
