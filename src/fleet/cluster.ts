import { bracketed } from '../gateway/address/url.ts';
import { conditionsOf, findCondition, type ObservedCondition } from '../resources/observed.ts';
import type { ProviderConfigRef } from '../resources/provider-config.ts';
import { type Reference, reference } from '../resources/usage.ts';
import type { Document } from '../util/document.ts';
import { asText, dig, isList } from '../util/json.ts';

/** An InferenceCluster, as one namespace's pools and routes see it. */
export interface Cluster {
  readonly name: string;
  readonly allowed: boolean;
  readonly scheduling: 'Allowed' | 'Cordoned' | 'Draining';
  readonly schedulable: ObservedCondition | undefined;
  /** Whether its components, and so the InferencePool CRD, are there. That may be before it has an address. */
  readonly installed: boolean;
  readonly config: ProviderConfigRef | undefined;
  readonly stack: Reference | undefined;
  readonly gateway: { readonly name: string; readonly namespace: string } | undefined;
  readonly gatewayReady: boolean;
  readonly url: string | undefined;
}

export function readCluster(name: string, cluster: Document, namespace: string): Cluster {
  const status = cluster.get('status');
  const text = (...path: string[]): string | undefined => asText(dig(status, path));
  const conditions = conditionsOf(cluster);
  const holds = (type: string): boolean => findCondition(conditions, type)?.status === true;
  const schedulable = findCondition(conditions, 'Schedulable');
  // An XRD of the user's own may keep `scheduling` elsewhere, and still shows it as the reason.
  const stated = [cluster.get('spec', 'scheduling'), schedulable?.reason];
  const allowedNamespaces = cluster.get('spec', 'allowedNamespaces');

  const [config, address] = [text('providerConfigRef', 'name'), text('gateway', 'address')];
  const [gatewayName, gatewayNamespace] = [text('gateway', 'name'), text('gateway', 'namespace')];
  const stack = reference(text('stackRef', 'apiVersion'), text('stackRef', 'kind'), text('stackRef', 'name'));
  return {
    name,
    allowed: !isList(allowedNamespaces) || allowedNamespaces.includes(namespace),
    scheduling:
      stated.find((each) => each === 'Allowed' || each === 'Cordoned' || each === 'Draining') ?? 'Allowed',
    schedulable,
    installed: holds('ComponentsReady') || holds('BackendReady'),
    config: config === undefined ? undefined : { kind: 'ClusterProviderConfig', name: config },
    stack: stack && { ...stack, namespace: text('stackRef', 'namespace') ?? '' },
    gateway: gatewayName && gatewayNamespace ? { name: gatewayName, namespace: gatewayNamespace } : undefined,
    gatewayReady: holds('GatewayReady'),
    url: text('gateway', 'url') ?? (address && `http://${bracketed(address)}`),
  };
}
