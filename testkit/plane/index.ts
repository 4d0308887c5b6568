export { readManifests, shippedConfiguration } from './configuration.ts';
export { endpointPicker, modelServers, serversOf, TUTORIAL_MODEL } from './data-plane/manifests.ts';
export { consistently, eventually } from './eventually.ts';
export { tally, tallyBy } from './kube/audit.ts';
export type { Client } from './kube/client.ts';
export { ApiError } from './kube/connection.ts';
export {
  base64,
  condition,
  isTrue,
  kinds,
  type KubeObject,
  ref,
  type Ref,
  resourceKey,
} from './kube/objects.ts';
export { record } from './kube/recorder.ts';
export { type Plane, startPlane } from './plane.ts';
export { GUIDE_FLAGS, SMALL_BURST } from './programs/core.ts';
export { INFERENCE_POOL_CRD, WITHOUT_CONTROLLER, type Workload } from './workload.ts';
