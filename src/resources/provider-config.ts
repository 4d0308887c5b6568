import { readsSecret, type Secret } from '../api/secrets.ts';
import type { StackSpec } from '../api/stack-spec.ts';
import { type Lookup, lookupOf } from '../function/lookup.ts';
import { asObject, asText, type Json, type JsonObject } from '../util/json.ts';

export interface ProviderConfigRef extends JsonObject {
  readonly kind: 'ProviderConfig' | 'ClusterProviderConfig';
  readonly name: string;
}

export const KUBERNETES_CONFIG = {
  apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
  kind: 'ProviderConfig',
} as const;
export const HELM_CONFIG = { apiVersion: 'helm.m.crossplane.io/v1beta1', kind: 'ProviderConfig' } as const;
export const CLUSTER_CONFIG = { ...KUBERNETES_CONFIG, kind: 'ClusterProviderConfig' } as const;

export const NO_CREDENTIALS = 'needs an entry of type Kubeconfig; add one, or set providerConfigRef';

/** The user's own provider configs, if the spec names any. */
export function existingConfig({ providerConfigRef: ref }: StackSpec): ProviderConfigRef | undefined {
  return ref?.name === undefined ? undefined : { kind: ref.kind ?? 'ClusterProviderConfig', name: ref.name };
}

export function readConfigRef(value: Json | undefined): ProviderConfigRef | undefined {
  const { kind = 'ClusterProviderConfig', name } = asObject(value);
  const text = asText(name);
  return text !== undefined && (kind === 'ProviderConfig' || kind === 'ClusterProviderConfig')
    ? { kind, name: text }
    : undefined;
}

/** The spec of a provider config, which both providers share. Undefined without a kubeconfig. */
export function configSpec(
  secrets: readonly Secret[] | undefined,
  namespace: string,
): JsonObject | undefined {
  const kubeconfig = secrets?.find(({ type }) => type === 'Kubeconfig');
  const identity = secrets?.find(({ type }) => type !== 'Kubeconfig');
  const from = (secret: Secret): JsonObject =>
    readsSecret(secret)
      ? {
          source: 'Secret',
          secretRef: { namespace: secret.namespace ?? namespace, name: secret.name, key: secret.key },
        }
      : { source: 'InjectedIdentity' };
  return (
    kubeconfig && {
      credentials: from(kubeconfig),
      identity: identity && { type: identity.type, ...from(identity) },
    }
  );
}

/** Finds out whether the config that a resource in `namespace` refers to exists. */
export function configLookup(
  apiVersion: string,
  { kind, name }: ProviderConfigRef,
  namespace?: string,
): Lookup {
  return lookupOf('provider-config', {
    apiVersion,
    kind,
    namespace: kind === 'ProviderConfig' ? namespace : undefined,
    match: { name },
  });
}
