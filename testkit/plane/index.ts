export { readManifests, shippedConfiguration } from './configuration.ts';
export { consistently, eventually } from './eventually.ts';
export { tally, tallyBy } from './kube/audit.ts';
export type { Client } from './kube/client.ts';
export { ApiError } from './kube/connection.ts';
export { condition, isTrue, kinds, type KubeObject, ref, type Ref, resourceKey } from './kube/objects.ts';
export { record } from './kube/recorder.ts';
export { type Plane, startPlane } from './plane.ts';
export { INFERENCE_POOL_CRD, WITHOUT_CONTROLLER, type Workload } from './workload.ts';
