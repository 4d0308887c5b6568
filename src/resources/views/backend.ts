import { asObject, asObjects, asText } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

/** Envoy Gateway's Backend: endpoints outside the cluster. */
export class BackendView extends ResourceView {
  /** The DNS names of its endpoints. */
  get dnsNames(): string[] {
    return asObjects(this.document.get('spec', 'endpoints')).flatMap(
      ({ fqdn }) => asText(asObject(fqdn).hostname) ?? [],
    );
  }

  /** The ConfigMaps that hold the certificates which it trusts. */
  get caNames(): string[] {
    return asObjects(this.document.get('spec', 'tls', 'caCertificateRefs')).flatMap(
      ({ name }) => asText(name) ?? [],
    );
  }
}
