// A pool on one cluster.
import type { PoolSpec } from '../../api/fleet-spec.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import type { Fleet } from '../../fleet/find-clusters.ts';
import { carried, polled, PREFIX, protect, remoteObject } from '../../fleet/remote.ts';
import type { Tenant } from '../../fleet/tenant.ts';
import { listSome } from '../../function/message.ts';
import type { Desired } from '../../function/plan.ts';
import type { Verdict } from '../../function/reasons.ts';
import { docHealth } from '../../resources/observed.ts';
import { without } from '../../util/json-edit.ts';
import { INFERENCE_GROUP } from '../route/http-route.ts';

export interface PoolOnCluster {
  readonly name: string;
  readonly resources: readonly [string, Desired][];
  /** Why it is not ready, or undefined if it is. */
  readonly problem: string | undefined;
}

/** With no `cluster`, nothing is known of it, and what is there is carried forward. */
export function poolOn(
  tenant: Tenant,
  spec: PoolSpec,
  name: string,
  cluster: Cluster | undefined,
): PoolOnCluster {
  const { call, namespace } = tenant;
  const [namespaceKey, poolKey] = [PREFIX.namespace + name, PREFIX.pool + name];
  const [namespaceHealth, poolHealth] = [
    docHealth(call.observed.get(namespaceKey)),
    docHealth(call.observed.get(poolKey)),
  ];
  const config = cluster?.config;
  const started =
    call.observed.has(namespaceKey) || call.observed.has(poolKey) || cluster?.installed === true;

  const namespaceManifest = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } };
  const poolManifest = {
    apiVersion: `${INFERENCE_GROUP}/v1`,
    kind: 'InferencePool',
    metadata: { name: tenant.name, namespace },
    spec: without(spec, 'clusterSelector'),
  };
  const namespaceObject =
    config && started
      ? remoteObject(call, namespaceKey, namespaceManifest, config)
      : carried(call, namespaceKey);
  const due = namespaceHealth.ready || call.observed.has(poolKey);
  const poolObject =
    config && due ? polled(remoteObject(call, poolKey, poolManifest, config)) : carried(call, poolKey);

  const resources: [string, Desired][] = [];
  if (namespaceObject)
    resources.push([namespaceKey, { resource: namespaceObject, ready: namespaceHealth.ready }]);
  if (poolObject) resources.push([poolKey, { resource: poolObject, ready: poolHealth.ready }]);
  if (poolObject && config) resources.push(...protect(call, poolKey, config, cluster.stack));

  const failure = poolHealth.error ?? (poolHealth.ready ? undefined : namespaceHealth.error);
  const problem =
    failure === undefined ? (poolHealth.ready ? undefined : delay(cluster, started)) : `"${failure}"`;
  return { name, resources, problem };
}

function delay(cluster: Cluster | undefined, started: boolean): string {
  if (cluster && !started)
    return `its components are not ready (${cluster.schedulable?.reason ?? 'no status yet'})`;
  return cluster && !cluster.config ? 'it publishes no ClusterProviderConfig' : 'not Ready yet';
}

export function poolsVerdict(
  fleet: Fleet,
  pools: readonly PoolOnCluster[],
  namespace: string,
): Verdict<'PoolsReady'> {
  if (!fleet.resolved)
    return { reason: 'WaitingForLookup', message: 'Crossplane has not answered the lookup of clusters yet.' };
  if (pools.length === 0) {
    const closed = fleet.clusters.map(({ name }) => name);
    const message =
      closed.length > 0
        ? `Namespace ${namespace} is not in the allowedNamespaces of ${listSome(closed, 8, ', ')}.`
        : 'No InferenceCluster matches clusterSelector. Check it against their labels.';
    return { reason: 'NoMatchingClusters', message };
  }
  const unready = pools.flatMap(({ name, problem }) => (problem === undefined ? [] : `${name}: ${problem}`));
  const count = `The pool is ready on ${pools.length - unready.length} of ${pools.length} clusters.`;
  if (unready.length === 0) return { reason: 'Available', message: count };
  return {
    reason: unready.length < pools.length ? 'Degraded' : 'WaitingForPools',
    message: `${count} ${listSome(unready)}.`,
  };
}
