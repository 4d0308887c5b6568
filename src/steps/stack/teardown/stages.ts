// The order of deletion within one component. Most manifests can go together, so a component has only two stages.
// Namespaces and CRDs are in none, as they are never deleted.
import { RELEASE } from '../../../resources/release.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import type { ResourceView } from '../../../resources/views/resource.ts';
import { ServiceView } from '../../../resources/views/service.ts';

/** In order of deletion. A resource is deleted only after all of its component's resources in earlier stages have gone. */
const STAGE = {
  /** What a controller of the same component may have to clean up or to serve, such as a custom resource or a webhook. */
  needsController: 0,
  /** Workloads, and what they run with. A chart's claim is here too, and so outlasts its Release. */
  workload: 1,
} as const;

/**
 * A finalizer holds a GatewayClass until its Gateways have gone, a PersistentVolumeClaim until its pods have, and a
 * PersistentVolume until its claim has. So these need no stage of their own, which would cost two more passes.
 */
const HELD_KINDS: readonly (string | undefined)[] = [
  'GatewayClass',
  'PersistentVolumeClaim',
  'PersistentVolume',
];

/** Kubernetes's own API groups, without those of webhooks and APIServices. A CRD's group always has a dot. */
const WORKLOAD_GROUP = /^[^.]*$|^(rbac\.authorization|networking|scheduling|storage|node)\.k8s\.io$/;

/** The stage of a composed resource. A lower one is deleted first. */
export function stageOf(resource: ResourceView): number {
  const object = resource.as(ObjectView);
  if (object.kind === RELEASE.kind) return STAGE.needsController;
  const { kind, group } = object.manifest;
  if (kind === 'Service' && object.manifestAs(ServiceView).type === 'LoadBalancer')
    return STAGE.needsController;
  return kind !== 'Ingress' && WORKLOAD_GROUP.test(group) ? STAGE.workload : STAGE.needsController;
}

/** Within a stage, nothing may wait for a resource of a higher rank, as the cluster may hold that one until it has gone. */
export function rankOf(resource: ResourceView): number {
  return HELD_KINDS.indexOf(resource.as(ObjectView).manifest.kind);
}
