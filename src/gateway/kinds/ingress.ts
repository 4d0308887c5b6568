import { clip } from '../../function/message.ts';
import { IngressView } from '../../resources/views/ingress.ts';
import { DEFAULT_PORTS, type Listener } from '../address/url.ts';
import type { Kind } from './kind.ts';
import { loadBalancerRules } from './load-balancer.ts';

/** With one of these, the controller serves HTTPS with a certificate that is not under spec.tls. */
const CERTIFICATE_ANNOTATIONS = [
  'alb.ingress.kubernetes.io/certificate-arn',
  'appgw.ingress.kubernetes.io/appgw-ssl-certificate',
  'ingress.gcp.kubernetes.io/pre-shared-cert',
  'networking.gke.io/managed-certificates',
  'route.openshift.io/termination',
  'traefik.ingress.kubernetes.io/router.tls',
];

const MAX_ALB_LISTENERS = 50;

/** An AWS load balancer listens only on these, which are written as [{"HTTP": 80}, {"HTTPS": 443}]. */
function portsOfAlb(live: IngressView): Pick<Listener, 'scheme' | 'port'>[] {
  const text = live.annotation('alb.ingress.kubernetes.io/listen-ports') ?? '';
  return [...text.matchAll(/"HTTP(S?)"\s*:\s*(\d{1,5})/g)]
    .slice(0, MAX_ALB_LISTENERS)
    .map(([, secure, port]) => ({ scheme: secure ? 'https' : 'http', port: Number(port) }));
}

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
    const albPorts = portsOfAlb(live);
    const hasCertificate = CERTIFICATE_ANNOTATIONS.some(
      (key) => (live.annotation(key) ?? 'false') !== 'false',
    );
    return live.hosts.flatMap((hostname) => {
      // In a certificate, a wildcard stands for one label.
      const hasTls =
        secured.has(undefined) || secured.has(hostname) || secured.has(hostname?.replace(/^[^.]+/, '*'));
      const scheme = hasTls || hasCertificate ? 'https' : 'http';
      const ports = albPorts.length > 0 ? albPorts : [{ scheme, port: DEFAULT_PORTS[scheme] } as const];
      return ports.map((each) => ({ ...each, hostname, oneLabel: true, state: 'working' }));
    });
  },
  whyNoListeners: 'the Ingress has no rule and no default backend',
};
