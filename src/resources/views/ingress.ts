import { asList, asObjects, asText } from '../../util/json.ts';
import { LoadBalancedView } from './load-balanced.ts';

export class IngressView extends LoadBalancedView {
  /** Controllers still read the annotation that came before the field. */
  get className(): string | undefined {
    return this.text('spec', 'ingressClassName') ?? this.annotation('kubernetes.io/ingress.class');
  }

  /** The host of each rule. Undefined stands for any host: a rule that names none, or the default backend. */
  get hosts(): (string | undefined)[] {
    const ofRules = asObjects(this.document.get('spec', 'rules')).map((rule) => asText(rule.host));
    return this.has('spec', 'defaultBackend') ? [...ofRules, undefined] : ofRules;
  }

  /** The hosts that it has a certificate for. Undefined stands for a certificate that names no host. */
  get tlsHosts(): (string | undefined)[] {
    return asObjects(this.document.get('spec', 'tls')).flatMap(({ hosts }) =>
      asList(hosts).length > 0 ? asList(hosts).flatMap((host) => asText(host) ?? []) : [undefined],
    );
  }
}
