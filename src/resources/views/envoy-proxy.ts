import { ResourceView } from './resource.ts';

/** Envoy Gateway's EnvoyProxy, which describes the proxy pods. */
export class EnvoyProxyView extends ResourceView {
  get serviceType(): string | undefined {
    return this.text('spec', 'provider', 'kubernetes', 'envoyService', 'type');
  }

  get drainTimeout(): string | undefined {
    return this.text('spec', 'shutdown', 'drainTimeout');
  }
}
