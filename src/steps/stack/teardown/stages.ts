// The order of deletion within one component. Most manifests can go together, so a component has only a few stages.
// Namespaces and CRDs are in none, as they are never deleted.
import { RELEASE } from '../../../resources/release.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import type { ResourceView } from '../../../resources/views/resource.ts';
import { ServiceView } from '../../../resources/views/service.ts';

/** In order of deletion. A resource is deleted only after all of its component's resources in earlier stages have gone. */
const STAGE = {
  /** What a controller of the same component may have to clean up or to serve, such as a custom resource or a webhook. */
  needsController: 0,
  /** Its controller holds a GatewayClass until its Gateways have gone. */
  gatewayClass: 1,
  /** Workloads, and what they run with. A chart's claim is here too, and so outlasts its Release. */
  workload: 2,
  /** Kubernetes holds a PersistentVolumeClaim until its pods have gone, and a PersistentVolume until its claim has. */
  volumeClaim: 3,
  volume: 4,
} as const;

const STAGE_OF_KIND: ReadonlyMap<string | undefined, number> = new Map([
  ['Ingress', STAGE.needsController],
  ['GatewayClass', STAGE.gatewayClass],
  ['PersistentVolumeClaim', STAGE.volumeClaim],
  ['PersistentVolume', STAGE.volume],
]);

/** Kubernetes's own API groups, without those of webhooks and APIServices. A CRD's group always has a dot. */
const WORKLOAD_GROUP = /^[^.]*$|^(rbac\.authorization|networking|scheduling|storage|node)\.k8s\.io$/;

/** The stage of a composed resource. A lower one is deleted first. */
export function stageOf(resource: ResourceView): number {
  const object = resource.as(ObjectView);
  if (object.kind === RELEASE.kind) return STAGE.needsController;
  const { kind, group } = object.manifest;
  if (kind === 'Service' && object.manifestAs(ServiceView).type === 'LoadBalancer')
    return STAGE.needsController;
  return STAGE_OF_KIND.get(kind) ?? (WORKLOAD_GROUP.test(group) ? STAGE.workload : STAGE.needsController);
}
