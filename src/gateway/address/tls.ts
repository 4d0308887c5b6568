// A load balancer can end TLS itself, and pass plain HTTP on. Clients must then use https for a listener that speaks HTTP.
// The load balancers of the common clouds are told to do that in the annotations of the Service.
import { asText, fieldOf, type JsonObject } from '../../util/json.ts';
import { DEFAULT_PORTS, type Listener } from './url.ts';

const PREFIX = 'service.beta.kubernetes.io/';

/** The ports on which the load balancer ends TLS, by number or by name. `*` stands for all. */
function tlsPortsIn(annotations: JsonObject): string[] {
  const read = (key: string): string | undefined => asText(fieldOf(annotations, key));
  const list = (key: string): string[] | undefined => read(PREFIX + key)?.match(/[^\s,]+/g) ?? undefined;

  const onDigitalOcean = list('do-loadbalancer-certificate-id') ?? list('do-loadbalancer-certificate-name');
  return [
    list('aws-load-balancer-ssl-cert') ? (list('aws-load-balancer-ssl-ports') ?? '*') : [],
    onDigitalOcean ? (list('do-loadbalancer-tls-ports') ?? '443') : [],
    list('oci-load-balancer-ssl-ports') ?? [],
    // Alibaba's entries are such as https:443.
    list('alibaba-cloud-loadbalancer-protocol-port')?.flatMap(
      (entry) => /^(?:https|tcpssl):(\d+)$/.exec(entry)?.[1] ?? [],
    ) ?? [],
    read('load-balancer.hetzner.cloud/protocol') === 'https' ? '*' : [],
  ].flat();
}

/** The listeners as clients see them from outside the load balancer that these annotations of a Service ask for. */
export function behindLoadBalancer(listeners: readonly Listener[], annotations: JsonObject): Listener[] {
  const ports = tlsPortsIn(annotations);
  const endsTls = ({ port, portName }: Listener): boolean =>
    ports.some((each) => each === '*' || each === String(port) || each === portName);
  const seen = listeners.map((each): Listener => (endsTls(each) ? { ...each, scheme: 'https' } : each));
  // If TLS ends on port 80 too, 443 is still the one that is meant.
  const isUsual = ({ port }: Listener): number => Number(port === DEFAULT_PORTS.https);
  return ports.length > 0 ? seen.sort((a, b) => isUsual(b) - isUsual(a)) : seen;
}

/** For `address.scheme`. It is for the listeners on the given port, or on the scheme's own, or else for all of them. */
export function withScheme(
  listeners: readonly Listener[],
  scheme: Listener['scheme'],
  port: number = DEFAULT_PORTS[scheme],
): Listener[] {
  const hasPort = listeners.some((each) => each.port === port);
  return listeners.map((each) => (!hasPort || each.port === port ? { ...each, scheme } : each));
}
