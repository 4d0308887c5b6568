// Builds the Inference Extension's InferencePool.
import type { PoolSpec } from '../api/fleet-spec.ts';
import type { JsonObject } from '../util/json.ts';

export const INFERENCE_GROUP = 'inference.networking.k8s.io';

export function inferencePoolOf(metadata: { name: string; namespace: string }, spec: PoolSpec): JsonObject {
  const { selector, targetPorts, appProtocol, endpointPickerRef } = spec;
  return {
    apiVersion: `${INFERENCE_GROUP}/v1`,
    kind: 'InferencePool',
    metadata,
    spec: { selector, targetPorts, appProtocol, endpointPickerRef },
  };
}
