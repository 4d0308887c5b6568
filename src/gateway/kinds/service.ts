import { clip } from '../../function/message.ts';
import { type ServicePort, ServiceView } from '../../resources/views/service.ts';
import type { Listener } from '../address/url.ts';
import type { Kind } from './kind.ts';
import { loadBalancerRules } from './load-balancer.ts';

const USUAL_PORTS = { https: [443, 8443], http: [80, 8000, 8080] };

/** A Service need not say what a port speaks. Its appProtocol is the best sign, then its name, and then its number. */
function schemeOf({ protocol, appProtocol, name, port = 0 }: ServicePort): Listener['scheme'] | undefined {
  if (protocol !== 'TCP') return undefined;
  const schemes = ['https', 'http'] as const;
  if (appProtocol !== undefined) return schemes.find((scheme) => scheme === appProtocol.toLowerCase());
  return (
    schemes.find((scheme) => scheme === name?.split('-')[0]) ??
    schemes.find((scheme) => USUAL_PORTS[scheme].includes(port))
  );
}

function wrongType({ type = 'LoadBalancer' }: ServiceView): string | undefined {
  return type === 'LoadBalancer'
    ? undefined
    : `is of type ${clip(type, 63)}, and only a LoadBalancer gets an address`;
}

export const service: Kind<ServiceView> = {
  group: '',
  kind: 'Service',
  View: ServiceView,
  rules: loadBalancerRules((live) => {
    const wrong = wrongType(live);
    if (wrong !== undefined) return `The Service ${wrong}. Change its type.`;
    return 'The Service has no usable address. Check its events, and that the cluster has a load balancer controller.';
  }),
  addresses: (live) => live.addresses,
  listeners: (live) =>
    live.portSpecs.flatMap((entry) => {
      const [scheme, { port }] = [schemeOf(entry), entry];
      return scheme && port ? { scheme, port, state: 'working' } : [];
    }),
  whyNoListeners: 'no port is known to speak HTTP; set its appProtocol to http or https',
  whyNever: wrongType,
};
