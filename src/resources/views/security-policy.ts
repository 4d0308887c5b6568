import { ENVOY_GROUP } from '../../function/names.ts';
import { asObject, asList, asObjects, asText, fieldOf, isObject } from '../../util/json.ts';
import type { GatewayView } from './gateway.ts';
import { ResourceView } from './resource.ts';

/** Envoy Gateway's SecurityPolicy. Its other policies name their targets in the same way. */
export class SecurityPolicyView extends ResourceView {
  get isEnvoyGateways(): boolean {
    return this.group === ENVOY_GROUP;
  }

  get isSecurityPolicy(): boolean {
    return this.kind === 'SecurityPolicy' && this.isEnvoyGateways;
  }

  /** Whether it takes the Authorization header for a credential of its own. What an extAuth service reads is not known. */
  get readsAuthorization(): boolean {
    const { apiKeyAuth, basicAuth, jwt, oidc } = this.spec ?? {};
    const keyHeaders = asObjects(asObject(apiKeyAuth).extractFrom).flatMap(({ headers }) => asList(headers));
    const tokenHeaders = asObjects(asObject(jwt).providers).flatMap(({ extractFrom }) =>
      isObject(extractFrom) ? asObjects(extractFrom.headers).map(({ name }) => name) : ['Authorization'],
    );
    return (
      [basicAuth, oidc].some(isObject) ||
      [...keyHeaders, ...tokenHeaders].some((name) => asText(name)?.toLowerCase() === 'authorization')
    );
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
