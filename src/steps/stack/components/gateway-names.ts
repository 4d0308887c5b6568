import { GATEWAY_DEFAULTS as DEFAULTS } from '../../../api/gateway-spec.ts';
import { KEY } from '../../../function/names.ts';
import type { Problem } from '../../../input/problem.ts';
import { checkUnchanged } from '../../../input/safeguards.ts';
import { manifestNameOf } from '../../../resources/object.ts';
import type { Stack } from './component.ts';

export interface GatewayNames {
  readonly name: string;
  readonly namespace: string;
  readonly className: string;
  readonly proxyName: string;
}

/** The names on the workload cluster. Those that are observed win: a rename would orphan the load balancer. */
export function gatewayNames(stack: Stack): { names: GatewayNames; problems: Problem[] } {
  const spec = stack.spec.gateway ?? {};
  const observed = (key: string): ReturnType<typeof manifestNameOf> =>
    manifestNameOf(stack.call.observed.get(key));
  const [gateway, proxy] = [observed(KEY.gateway), observed(KEY.proxy)];
  const name = gateway.name;
  const namespace = gateway.namespace ?? proxy.namespace ?? observed(KEY.namespace).name;
  const className = observed(KEY.class).name;

  const problems = Object.entries({ name, namespace, className }).flatMap(([field, value]) =>
    checkUnchanged(stack, ['gateway', field], value),
  );
  const chosen = name ?? spec.name ?? DEFAULTS.name;
  const names = {
    name: chosen,
    namespace: namespace ?? spec.namespace ?? DEFAULTS.namespace,
    className: className ?? spec.className ?? DEFAULTS.className,
    proxyName: proxy.name ?? chosen,
  };
  return { names, problems };
}
