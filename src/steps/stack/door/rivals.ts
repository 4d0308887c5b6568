// The administrator's policies, among the components, that do not work beside ours.
import { KEY } from '../../../function/names.ts';
import { GatewayView } from '../../../resources/views/gateway.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { SecurityPolicyView } from '../../../resources/views/security-policy.ts';
import type { RenderedComponent } from '../install/rendered.ts';
import { BUFFER_POLICY, SCRIPT_POLICY } from './components.ts';

/** Each is a policy's kind and name, for a message. */
export interface Rivals {
  /** A Gateway or a listener takes only one policy of a kind. */
  readonly ofScript: string | undefined;
  readonly ofBuffer: string | undefined;
  /** It would refuse an ApiKey before the script sees it. */
  readonly forAuthorization: string | undefined;
}

export function findRivals(components: readonly RenderedComponent[]): Rivals {
  const object = components.find(({ name }) => name === KEY.gateway)?.resources[0];
  const gateway = ObjectView.of(object?.resource ?? {}).manifestAs(GatewayView);
  const sections = [undefined, ...gateway.listeners.map(({ name }) => name)];
  const policies = components
    .filter(({ name }) => name !== KEY.keyScript && name !== KEY.requestBuffer)
    .flatMap(({ resources }) => resources)
    .map(({ resource }) => ObjectView.of(resource).manifestAs(SecurityPolicyView))
    .filter((each) => each.isEnvoyGateways && sections.some((section) => each.appliesTo(gateway, section)));
  const first = (test: (policy: SecurityPolicyView) => boolean): string | undefined => {
    const policy = policies.find(test);
    return policy && `${policy.kind ?? ''} ${policy.name ?? ''}`;
  };
  return {
    ofScript: first(({ kind }) => kind === SCRIPT_POLICY),
    ofBuffer: first(({ kind }) => kind === BUFFER_POLICY),
    forAuthorization: first((each) => each.isSecurityPolicy && each.readsAuthorization),
  };
}
