import { asObjects, asText } from '../../util/json.ts';
import type { GatewayAddress } from './gateway.ts';
import { ResourceView } from './resource.ts';

/** What a Service and an Ingress have in common. */
export class LoadBalancedView extends ResourceView {
  /** The load balancer's addresses, in the shape of a Gateway's. One entry can have both an IP address and a hostname. */
  get addresses(): GatewayAddress[] {
    return asObjects(this.document.get('status', 'loadBalancer', 'ingress'))
      .flatMap((entry) => [
        { type: 'IPAddress', value: asText(entry.ip) ?? '' },
        { type: 'Hostname', value: asText(entry.hostname) ?? '' },
      ])
      .filter(({ value }) => value !== '');
  }
}
