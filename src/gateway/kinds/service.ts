import { clip } from '../../function/message.ts';
import { type ServicePort, ServiceView } from '../../resources/views/service.ts';
import { byText } from '../../util/text.ts';
import type { Listener } from '../address/url.ts';
import { controllerSays } from '../readiness/rules.ts';
import type { Kind } from './kind.ts';
import { loadBalancerRules } from './load-balancer.ts';

const USUAL_PORTS = { https: [443, 8443], http: [80, 8000, 8080] };

/** A port with one of these words in its name is a sidecar's or an operator's. */
const NOT_FOR_CLIENTS = [
  'admin',
  'debug',
  'health',
  'healthz',
  'metrics',
  'monitoring',
  'pprof',
  'reloader',
  'webhook',
];

/** A Service need not say what a port speaks. Its appProtocol is the best sign, then its name, and then its number. */
function schemeOf({ protocol, appProtocol, name, port = 0 }: ServicePort): Listener['scheme'] | undefined {
  if (protocol !== 'TCP') return undefined;
  const schemes = ['https', 'http'] as const;
  if (appProtocol !== undefined) return schemes.find((scheme) => scheme === appProtocol.toLowerCase());
  const words = name?.split('-') ?? [];
  if (words.some((word) => NOT_FOR_CLIENTS.includes(word))) return undefined;
  return (
    schemes.find((scheme) => scheme === (name === 'web' ? 'http' : words[0])) ??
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
    const [cause] = live.conditions
      .filter(({ status }) => status === false)
      .sort((a, b) => byText(a.type ?? '', b.type ?? ''));
    const words =
      controllerSays(cause) || ' Check its events, and that the cluster has a load balancer controller.';
    return `The Service has no usable address.${words}`;
  }),
  addresses: (live) => live.addresses,
  listeners: (live) =>
    live.portSpecs.flatMap((entry) => {
      const [scheme, { port, name }] = [schemeOf(entry), entry];
      return scheme && port ? { scheme, port, portName: name, state: 'working' } : [];
    }),
  serviceAnnotations: (live) => live.annotations,
  whyNoListeners: 'no port is known to speak HTTP; set its appProtocol to http or https',
  whyNever: wrongType,
};
