import { asObject, asObjects, fieldOf, isObject } from '../../util/json.ts';
import type { GatewayView } from './gateway.ts';
import { ResourceView } from './resource.ts';

/** Envoy Gateway's SecurityPolicy. */
export class SecurityPolicyView extends ResourceView {
  get isSecurityPolicy(): boolean {
    return this.kind === 'SecurityPolicy' && this.group === 'gateway.envoyproxy.io';
  }

  /** Whether it refuses a client that it does not know. One with only `cors`, or with only a list to deny, does not. */
  get checksClients(): boolean {
    const { apiKeyAuth, authorization, basicAuth, extAuth, jwt, oidc } = this.spec ?? {};
    return (
      [apiKeyAuth, basicAuth, extAuth, oidc].some(isObject) ||
      (isObject(jwt) && jwt.optional !== true) ||
      (isObject(authorization) && authorization.defaultAction !== 'Allow')
    );
  }

  /** Whether it targets this listener by name or, with no listener given, the whole Gateway. */
  appliesTo(gateway: GatewayView, listener?: string): boolean {
    const { targetRef, targetRefs, targetSelectors } = this.spec ?? {};
    const byName = [asObject(targetRef), ...asObjects(targetRefs)].some(
      ({ kind, name, sectionName }) =>
        kind === 'Gateway' && name === gateway.name && sectionName === listener,
    );
    // A selector with expressions is not evaluated, and so is taken not to match.
    const byLabels = asObjects(targetSelectors).some(
      ({ kind, matchLabels, matchExpressions }) =>
        kind === 'Gateway' &&
        asObjects(matchExpressions).length === 0 &&
        Object.entries(asObject(matchLabels)).every(([key, value]) => fieldOf(gateway.labels, key) === value),
    );
    return this.namespace === gateway.namespace && (byName || (byLabels && listener === undefined));
  }
}
