import type * as z from 'zod';
import { apiKeySpec } from './api-key.ts';
import { clusterSetSpec } from './cluster-set.ts';
import { poolSpec, routeSpec } from './fleet-spec.ts';
import { serviceSpec } from './model-service.ts';
import { clusterSpec, stackSpec } from './stack-spec.ts';

/** The spec of each XR that the Configuration defines, by kind. The XRDs are generated from these, and `plan` checks files by them. */
export const XR_SPECS = {
  InferenceCluster: clusterSpec,
  ServingStack: stackSpec,
  ServingPool: poolSpec,
  ModelRoute: routeSpec,
  ApiKey: apiKeySpec,
  ModelService: serviceSpec,
  ClusterSet: clusterSetSpec,
} as const satisfies Record<string, z.ZodType>;
