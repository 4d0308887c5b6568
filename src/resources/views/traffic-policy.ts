import { PolicyView } from './policy.ts';

export const TRAFFIC_POLICY = { group: 'gateway.envoyproxy.io', kind: 'BackendTrafficPolicy' } as const;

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
