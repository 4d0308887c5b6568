// Whether the Gateway has a proxy. By default a Gateway is ready once it has an address, which its load balancer keeps
// while no proxy pod runs. Pools and routes need to know more than that, so it is a condition of its own.
import type { Verdict } from '../../function/reasons.ts';
import { controllerSays } from '../../gateway/readiness/rules.ts';
import type { ResourceView } from '../../resources/views/resource.ts';

const PROXY_NOT_REPORTED: Verdict<'ProxyReady'> = {
  reason: 'WaitingForController',
  message: 'Envoy Gateway reports on the proxies once the Gateway has an address. See GatewayReady.',
};

/** `gateway` is the Gateway as it was last seen. An edit to it starts no pod, so a report on an older generation counts. */
export function proxyVerdict(gateway: ResourceView | undefined): Verdict<'ProxyReady'> {
  const programmed = gateway?.condition('Programmed');
  if (programmed?.status === true) return { reason: 'Available', message: 'The Gateway has a proxy.' };
  if (programmed?.reason !== 'NoResources') return PROXY_NOT_REPORTED;
  return {
    reason: 'NoProxy',
    message: `The Gateway has no proxy, so no request is answered.${controllerSays(programmed)} Check its proxy pods.`,
  };
}
