import { asObject, asObjects, fieldOf } from '../../util/json.ts';
import type { GatewayView } from './gateway.ts';
import { ResourceView } from './resource.ts';

const CHECKS = ['apiKeyAuth', 'authorization', 'basicAuth', 'extAuth', 'jwt', 'oidc'];

/** Envoy Gateway's SecurityPolicy. */
export class SecurityPolicyView extends ResourceView {
  /** Whether the resource really is a SecurityPolicy, and one that can refuse a client. One with only `cors` cannot. */
  get checksClients(): boolean {
    return (
      this.kind === 'SecurityPolicy' &&
      this.group === 'gateway.envoyproxy.io' &&
      CHECKS.some((check) => this.has('spec', check))
    );
  }

  /** Whether it targets this listener, or the whole Gateway. */
  appliesTo(gateway: GatewayView, listener: string): boolean {
    const { targetRef, targetRefs, targetSelectors } = this.spec ?? {};
    const byName = [asObject(targetRef), ...asObjects(targetRefs)].some(
      ({ kind, name, sectionName = listener }) =>
        kind === 'Gateway' && name === gateway.name && sectionName === listener,
    );
    // A selector with expressions is not evaluated, and so is taken not to match.
    const byLabels = asObjects(targetSelectors).some(
      ({ kind, matchLabels, matchExpressions }) =>
        kind === 'Gateway' &&
        asObjects(matchExpressions).length === 0 &&
        Object.entries(asObject(matchLabels)).every(([key, value]) => fieldOf(gateway.labels, key) === value),
    );
    return this.namespace === gateway.namespace && (byName || byLabels);
  }
}
