import { ENVOY_GROUP } from '../../function/names.ts';
import { PolicyView } from './policy.ts';

export const TRAFFIC_POLICY = { group: ENVOY_GROUP, kind: 'BackendTrafficPolicy' } as const;

/** Envoy Gateway's BackendTrafficPolicy. */
export class TrafficPolicyView extends PolicyView {
  get targetsRoutes(): boolean {
    return this.targets.some(({ kind }) => kind === 'HTTPRoute');
  }

  get setsCircuitBreaker(): boolean {
    return this.has('spec', 'circuitBreaker');
  }

  get setsIdleTimeout(): boolean {
    return this.has('spec', 'timeout', 'http', 'connectionIdleTimeout');
  }
}
