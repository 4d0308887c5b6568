import { type LabelSelector, labelSelector } from '../../api/fields.ts';
import type { DeletionPolicy } from '../../api/stack-spec.ts';
import { type ChartStatus, stackStatus, type TenantsStatus, tenantsStatus } from '../../api/statuses.ts';
import { asObjects, asText, isList, type Json } from '../../util/json.ts';
import { type ProviderConfigRef, readConfigRef } from '../provider-config.ts';
import { type GatewayAddress, readAddresses } from './gateway.ts';
import { ResourceView } from './resource.ts';

/** Where its status has what comes and goes with the address. */
export const PUBLISHED_PATHS = {
  addresses: ['status', 'gateway', 'addresses'],
  url: ['status', 'gateway', 'url'],
  listeners: ['status', 'gateway', 'listeners'],
};

export interface PublishedListener {
  readonly name: string;
  readonly url: string;
  /** Undefined if it admits routes from every namespace. */
  readonly namespaceSelector: LabelSelector | undefined;
}

/** A ServingStack, or an InferenceCluster, whose spec and status have the same fields and more. */
export class ServingStackView extends ResourceView {
  get providerConfigRef(): ProviderConfigRef | undefined {
    return readConfigRef(this.document.get('spec', 'providerConfigRef'));
  }

  /** The same as it is written, to be copied. */
  get rawProviderConfigRef(): Json | undefined {
    return this.document.get('spec', 'providerConfigRef');
  }

  get deletionPolicy(): DeletionPolicy {
    return this.text('spec', 'deletionPolicy') === 'Orphan' ? 'Orphan' : 'Delete';
  }

  get adoptsOrphans(): boolean {
    return this.document.get('spec', 'adoptOrphans') === true;
  }

  /** One of the names that its spec gives the Gateway. */
  statedGateway(field: 'name' | 'namespace' | 'className'): string | undefined {
    return this.text('spec', 'gateway', field);
  }

  get statesFrontDoor(): boolean {
    return this.document.get('spec', 'gateway', 'frontDoor') === true;
  }

  get statesPublic(): boolean {
    return this.text('spec', 'gateway', 'exposure') === 'Public';
  }

  get gatewayName(): string | undefined {
    return this.text('status', 'gateway', 'name');
  }

  get gatewayNamespace(): string | undefined {
    return this.text('status', 'gateway', 'namespace');
  }

  get exposure(): string | undefined {
    return this.text('status', 'gateway', 'exposure');
  }

  get tenants(): TenantsStatus | undefined {
    return tenantsStatus.safeParse(this.document.get('status', 'tenants')).data;
  }

  get charts(): ChartStatus[] | undefined {
    return stackStatus.shape.charts.safeParse(this.document.get('status', 'charts')).data;
  }

  get address(): string | undefined {
    return this.text('status', 'gateway', 'address');
  }

  get addresses(): GatewayAddress[] {
    return readAddresses(this.document.get('status', 'gateway', 'addresses'));
  }

  get url(): string | undefined {
    return this.text('status', 'gateway', 'url');
  }

  /** Each listener that works. Undefined if the Gateway has only one, or the Composition does not publish them. */
  get listeners(): PublishedListener[] | undefined {
    const listeners = this.document.get('status', 'gateway', 'listeners');
    if (!isList(listeners)) return undefined;
    return asObjects(listeners).map(({ name, url, namespaceSelector }) => ({
      name: asText(name) ?? '',
      url: asText(url) ?? '',
      namespaceSelector:
        namespaceSelector === undefined ? undefined : labelSelector.safeParse(namespaceSelector).data,
    }));
  }
}
