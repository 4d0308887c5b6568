import { merge } from '../../util/json-edit.ts';
import { asObject, asText, isList, type Json, type JsonObject } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

const SERVICE = ['spec', 'provider', 'kubernetes', 'envoyService'];
/** A patch that Envoy Gateway applies to the Service last. */
const SERVICE_PATCH = [...SERVICE, 'patch', 'value'];

/** Envoy Gateway's EnvoyProxy, which describes the proxy pods and their Service. */
export class EnvoyProxyView extends ResourceView {
  get serviceType(): string | undefined {
    return asText(this.#ofService('type'));
  }

  get loadBalancerIP(): string | undefined {
    return asText(this.#ofService('loadBalancerIP'));
  }

  /** Empty if it states none, which Kubernetes takes to mean everyone. */
  get sourceRanges(): string[] {
    const ranges = this.#ofService('loadBalancerSourceRanges');
    return isList(ranges) ? ranges.flatMap((range) => asText(range) ?? []) : [];
  }

  /** Whether its patch of the Service overwrites any source ranges that it is given. */
  get patchesSourceRanges(): boolean {
    return this.has(...SERVICE_PATCH, 'spec', 'loadBalancerSourceRanges');
  }

  get serviceAnnotations(): JsonObject {
    return merge(
      asObject(this.document.get(...SERVICE, 'annotations')),
      asObject(this.document.get(...SERVICE_PATCH, 'metadata', 'annotations')),
    );
  }

  get hasIPv6(): boolean {
    return (this.text('spec', 'ipFamily') ?? 'IPv4') !== 'IPv4';
  }

  get drainTimeout(): string | undefined {
    return this.text('spec', 'shutdown', 'drainTimeout');
  }

  #ofService(field: string): Json | undefined {
    return this.document.get(...SERVICE_PATCH, 'spec', field) ?? this.document.get(...SERVICE, field);
  }
}
