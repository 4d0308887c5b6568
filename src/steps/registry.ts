import { apiKeyStep } from './api-key/step.ts';
import { clusterSetStep } from './cluster-set/step.ts';
import { clusterStep } from './cluster/step.ts';
import { gateStep } from './gate/step.ts';
import { poolStep } from './pool/step.ts';
import { routeStep } from './route/step.ts';
import { serviceStep } from './service/step.ts';
import { stackStep } from './stack/step.ts';
import type { AnyStep } from './step.ts';

/** Every step, by the kind of its Input. The server, the generated CRDs and reference, and the invariants all read this. */
export const STEPS: ReadonlyMap<string, AnyStep> = new Map<string, AnyStep>([
  ['Gate', gateStep],
  ['Stack', stackStep],
  ['Cluster', clusterStep],
  ['Pool', poolStep],
  ['Route', routeStep],
  ['ApiKey', apiKeyStep],
  ['Service', serviceStep],
  ['ClusterSet', clusterSetStep],
]);
