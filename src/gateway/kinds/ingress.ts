import { clip } from '../../function/message.ts';
import { IngressView } from '../../resources/views/ingress.ts';
import { DEFAULT_PORTS } from '../address/url.ts';
import type { Kind } from './kind.ts';
import { loadBalancerRules } from './load-balancer.ts';

export const ingress: Kind<IngressView> = {
  group: 'networking.k8s.io',
  kind: 'Ingress',
  View: IngressView,
  rules: loadBalancerRules(({ className }) => {
    const itsClass = className ? `IngressClass ${clip(className, 253)}` : 'a default IngressClass';
    return `The Ingress has no usable address. Check its events, and that ${itsClass} exists and its controller runs.`;
  }),
  addresses: (live) => live.addresses,
  listeners(live) {
    const secured = new Set(live.tlsHosts);
    return live.hosts.map((hostname) => {
      // In a certificate, a wildcard stands for one label.
      const hasTls =
        secured.has(undefined) || secured.has(hostname) || secured.has(hostname?.replace(/^[^.]+/, '*'));
      const scheme = hasTls ? 'https' : 'http';
      return { scheme, port: DEFAULT_PORTS[scheme], hostname, oneLabel: true, state: 'working' };
    });
  },
  whyNoListeners: 'the Ingress has no rule and no default backend',
};
