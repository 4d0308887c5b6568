// provider-kubernetes's Object: one manifest on a workload cluster.
import type { Document } from '../util/document.ts';
import { asText, dig, isList, type Json, type JsonObject } from '../util/json.ts';
import type { ProviderConfigRef } from './provider-config.ts';

export const OBJECT = { apiVersion: 'kubernetes.m.crossplane.io/v1alpha1', kind: 'Object' } as const;
const CLUSTER_SCOPED_API_VERSION = 'kubernetes.crossplane.io/v1alpha2';

export const WITHOUT_DELETE = ['Observe', 'Create', 'Update'] as const;

export const MANIFEST = ['spec', 'forProvider', 'manifest'] as const;
/** The live resource, as the provider last saw it. */
export const SNAPSHOT = ['status', 'atProvider', 'manifest'] as const;

export function isObjectResource(resource: Document): boolean {
  const apiVersion = resource.get('apiVersion');
  return (
    resource.get('kind') === OBJECT.kind &&
    (apiVersion === OBJECT.apiVersion || apiVersion === CLUSTER_SCOPED_API_VERSION)
  );
}

/** Deleting one of these deletes all that it holds, so none is ever deleted. */
export function isContainer(kind: Json | undefined): boolean {
  return kind === 'Namespace' || kind === 'CustomResourceDefinition';
}

export function celReadiness(celQuery: string): JsonObject {
  return { policy: 'DeriveFromCelQuery', celQuery };
}

/** The query that an Object's readiness is derived from, if any. */
export function queryOf(object: Document | undefined): string | undefined {
  if (object?.get('spec', 'readiness', 'policy') !== 'DeriveFromCelQuery') return undefined;
  return asText(asText(object.get('spec', 'readiness', 'celQuery'))?.trim());
}

/** Whether deleting a managed resource with these policies also deletes what it manages. */
export function deletesRemote(managementPolicies: Json | undefined): boolean {
  return (
    !isList(managementPolicies) || managementPolicies.includes('*') || managementPolicies.includes('Delete')
  );
}

export function objectOf(
  manifest: JsonObject,
  providerConfigRef: ProviderConfigRef,
  celQuery?: string,
): JsonObject {
  return {
    ...OBJECT,
    spec: {
      providerConfigRef,
      managementPolicies: isContainer(manifest.kind) ? WITHOUT_DELETE : undefined,
      forProvider: { manifest },
      readiness: celQuery?.trim() ? celReadiness(celQuery) : undefined,
    },
  };
}

export function manifestNameOf(object: Document | undefined): {
  name?: string | undefined;
  namespace?: string | undefined;
} {
  const metadata = object?.get(...MANIFEST, 'metadata');
  return { name: asText(dig(metadata, ['name'])), namespace: asText(dig(metadata, ['namespace'])) };
}
