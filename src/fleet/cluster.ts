import type { DeletionPolicy } from '../api/stack-spec.ts';
import type { Ability } from '../api/statuses.ts';
import type { ProviderConfigRef } from '../resources/provider-config.ts';
import type { Reference } from '../resources/reference.ts';
import type { ObservedCondition } from '../resources/views/conditions.ts';
import type { Parent } from '../resources/views/http-route.ts';
import type { InferenceClusterView } from '../resources/views/inference-cluster.ts';
import type { JsonObject } from '../util/json.ts';
import { CANNOT_SYNC } from './tenant-errors.ts';

/** An InferenceCluster, as one pool or route sees it. */
export interface Cluster {
  readonly name: string;
  readonly labels: JsonObject;
  /** The hash of the clusterSelector under which the pool or the route is, or will be, on it. */
  readonly selectedBy: string;
  /** Whether its allowedNamespaces let the pool or the route in. */
  readonly allowed: boolean;
  /** Whether its allowedNamespaces are set, and name the namespace. */
  readonly listsNamespace: boolean;
  /** Whether its Gateway or one of its charts is in a namespace of that name. Undefined if its status does not say. */
  readonly reservesNamespace: boolean | undefined;
  /** Whether its stack has the policy that raises the traffic limits of routes. */
  readonly hasTrafficLimits: boolean;
  /** Whether gateway.apiKeys is on, whether or not that works now. Undefined if its status does not say. */
  readonly checksKeys: boolean | undefined;
  /** Why its Gateway does not check keys now, with the fix. Undefined if it does. */
  readonly whyNoKeys: string | undefined;
  /** Whether its administrator has made it a front door, whether or not that works now. */
  readonly isFrontDoor: boolean;
  /** Why it cannot serve a ModelService now, with the fix. Undefined if it can, and then it also checks keys. */
  readonly whyNoFrontDoor: string | undefined;
  /** Whether it takes no route or service without a key, because it faces the internet or is about to. */
  readonly keysOnly: boolean;
  /** The CA certificates that verify its HTTPS listeners. Undefined if the system's do. */
  readonly caBundle: string | undefined;
  readonly scheduling: InferenceClusterView['scheduling'];
  readonly forceDrain: boolean;
  readonly schedulable: ObservedCondition | undefined;
  /** Whether its components, and so the InferencePool CRD, are there. That may be before it has an address. */
  readonly installed: boolean;
  readonly config: ProviderConfigRef | undefined;
  readonly stack: Reference | undefined;
  readonly gateway: Parent | undefined;
  /** Undefined while the cluster's XR is frozen and cannot tell. Its endpoints then stay as they were. */
  readonly gatewayReady: boolean | undefined;
  /** True only if its Gateway's controller has said that no proxy pod is available. */
  readonly hasNoProxy: boolean;
  /** Why its XR knows nothing of the workload cluster, if that is so. */
  readonly whyOutOfSight: string | undefined;
  readonly address: string | undefined;
  readonly url: string | undefined;
  readonly listeners: InferenceClusterView['listeners'];
  readonly deletionPolicy: DeletionPolicy;
  readonly adoptOrphans: boolean;
}

export function readCluster(cluster: InferenceClusterView, namespace: string, selectedBy: string): Cluster {
  const { gatewayName, gatewayNamespace, tenants } = cluster;
  return {
    name: cluster.name ?? '',
    labels: cluster.labels,
    selectedBy,
    allowed: cluster.allows(namespace),
    listsNamespace: cluster.lists(namespace),
    reservesNamespace: namespace === gatewayNamespace || tenants?.reservedNamespaces?.includes(namespace),
    hasTrafficLimits: tenants?.trafficLimits === true,
    checksKeys: tenants && tenants.apiKeys !== undefined,
    whyNoKeys: whyNot(tenants?.apiKeys, 'apiKeys', 'it does not check keys'),
    isFrontDoor: tenants?.frontDoor !== undefined || cluster.statesFrontDoor,
    whyNoFrontDoor: whyNot(tenants?.frontDoor, 'frontDoor', 'it does not work as a front door'),
    // The spec counts only if the status is silent. One that the stack refuses must not drive routes away.
    keysOnly: tenants ? tenants.keysOnly === true : cluster.statesPublic,
    caBundle: tenants?.caBundle,
    scheduling: cluster.scheduling,
    forceDrain: cluster.forcesDrain,
    schedulable: cluster.condition('Schedulable'),
    installed: cluster.holds('ComponentsReady') || cluster.holds('BackendReady'),
    config: cluster.publishedConfig,
    stack: cluster.stackRef,
    gateway: gatewayName && gatewayNamespace ? { name: gatewayName, namespace: gatewayNamespace } : undefined,
    gatewayReady: gatewayIsReady(cluster),
    hasNoProxy: cluster.condition('ProxyReady')?.reason === 'NoProxy',
    whyOutOfSight: whyOutOfSight(cluster),
    address: cluster.address,
    url: cluster.url,
    listeners: cluster.listeners,
    deletionPolicy: cluster.deletionPolicy,
    adoptOrphans: cluster.adoptsOrphans,
  };
}

function whyNot(ability: Ability | undefined, field: string, lack: string): string | undefined {
  if (!ability) return `${lack}; its administrator should set gateway.${field} to true`;
  return ability.ready ? undefined : `${lack}: ${ability.message ?? 'its status does not say why'}`;
}

/** A typo in the cluster's spec, or a paused ServingStack, turns GatewayReady False but changes nothing on the cluster. */
function gatewayIsReady(cluster: InferenceClusterView): boolean | undefined {
  if (cluster.holds('GatewayReady') || cluster.holds('Ready')) return true;
  const condition = cluster.condition('GatewayReady');
  return condition && (condition.status === undefined || condition.reason === 'InvalidInput')
    ? undefined
    : false;
}

function whyOutOfSight(cluster: InferenceClusterView): string | undefined {
  if (cluster.conditions.length === 0) return 'its InferenceCluster has no status yet';
  const failed = cluster.condition('GatewayReady')?.reason === 'SyncFailed';
  return failed && gatewayIsReady(cluster) === false ? CANNOT_SYNC : undefined;
}

/** Why no request can come in through the cluster's own Gateway, if that is known to be so. */
export function whyNoWayIn({
  gatewayReady,
  hasNoProxy,
  schedulable,
  address,
  url,
}: Cluster): string | undefined {
  if (gatewayReady === false || (address ?? url) === undefined)
    return `its Gateway is not ready (${schedulable?.reason ?? 'no status yet'})`;
  if (hasNoProxy)
    return 'its Gateway has no proxy pod; its administrator should read its ProxyReady condition';
  return url === undefined
    ? 'it has an address but no URL; its administrator should read its GatewayReady condition, and check that its Compositions set status.url'
    : undefined;
}
