import { asNumber, asObjects, asText } from '../../util/json.ts';
import { LoadBalancedView } from './load-balanced.ts';

export interface ServicePort {
  readonly name: string | undefined;
  readonly port: number | undefined;
  readonly protocol: string;
  readonly appProtocol: string | undefined;
}

export class ServiceView extends LoadBalancedView {
  /** Undefined for a manifest with no type and no ports, which only names a Service or adds to one. */
  get type(): string | undefined {
    return this.text('spec', 'type') ?? (this.has('spec', 'ports') ? 'ClusterIP' : undefined);
  }

  get ports(): number[] {
    return this.portSpecs.flatMap(({ port }) => port ?? []);
  }

  get portSpecs(): ServicePort[] {
    return asObjects(this.document.get('spec', 'ports')).map((entry) => ({
      name: asText(entry.name),
      port: asNumber(entry.port),
      protocol: asText(entry.protocol) ?? 'TCP',
      appProtocol: asText(entry.appProtocol),
    }));
  }
}
