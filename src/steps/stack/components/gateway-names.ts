import { GATEWAY_DEFAULTS } from '../../../api/gateway-spec.ts';
import { KEY } from '../../../function/names.ts';
import type { Problem } from '../../../input/problem.ts';
import { checkUnchanged } from '../../../input/safeguards.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import type { ResourceView } from '../../../resources/views/resource.ts';
import type { Stack } from '../stack.ts';

export interface GatewayNames {
  readonly name: string;
  readonly namespace: string;
  readonly className: string;
  readonly proxyName: string;
}

/** The names on the workload cluster. Those that are installed win, as a rename would orphan the load balancer. */
export function gatewayNames(stack: Stack): { names: GatewayNames; problems: Problem[] } {
  const spec = stack.spec.gateway ?? {};
  const manifestOf = (component: string): ResourceView | undefined =>
    stack.installed.ofComponent(component)?.resource.as(ObjectView).manifest;
  const [gateway, proxy] = [manifestOf(KEY.gateway), manifestOf(KEY.proxy)];
  const installed = {
    name: gateway?.name,
    namespace: gateway?.namespace ?? proxy?.namespace ?? manifestOf(KEY.namespace)?.name,
    className: manifestOf(KEY.class)?.name,
  };

  const name = installed.name ?? spec.name ?? GATEWAY_DEFAULTS.name;
  return {
    names: {
      name,
      namespace: installed.namespace ?? spec.namespace ?? GATEWAY_DEFAULTS.namespace,
      className: installed.className ?? spec.className ?? GATEWAY_DEFAULTS.className,
      proxyName: proxy?.name ?? name,
    },
    problems: Object.entries(installed).flatMap(([field, value]) =>
      checkUnchanged(stack, ['gateway', field], value),
    ),
  };
}
