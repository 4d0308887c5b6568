// Builds provider-kubernetes's Object: one manifest on a workload cluster.
import { merge } from '../util/json-edit.ts';
import { asText, type JsonObject } from '../util/json.ts';
import { WITHOUT_DELETE } from './policies.ts';
import type { ProviderConfigRef } from './provider-config.ts';

export const OBJECT = { apiVersion: 'kubernetes.m.crossplane.io/v1alpha1', kind: 'Object' } as const;

/** Deleting a namespace or a CRD deletes all that it holds. So XRs share these, and none ever deletes one. */
export function isSharedKind(kind: string | undefined): boolean {
  return kind === 'Namespace' || kind === 'CustomResourceDefinition';
}

export function celReadiness(celQuery: string): JsonObject {
  return { policy: 'DeriveFromCelQuery', celQuery };
}

export function objectOf(
  manifest: JsonObject,
  providerConfigRef: ProviderConfigRef,
  celQuery?: string,
): JsonObject {
  return {
    apiVersion: OBJECT.apiVersion,
    kind: OBJECT.kind,
    spec: {
      providerConfigRef,
      managementPolicies: isSharedKind(asText(manifest.kind)) ? WITHOUT_DELETE : undefined,
      forProvider: { manifest },
      readiness: celQuery?.trim() ? celReadiness(celQuery) : undefined,
    },
  };
}

/**
 * Has provider-kubernetes reconcile an Object whenever its target changes. A watch can die with no sign of it, as it keeps
 * the credentials that it started with. So whatever is watched must also be polled.
 */
export function watching(object: JsonObject): JsonObject {
  return merge(object, { spec: { watch: true } });
}

/** Adds to the metadata of the manifest in a desired Object. */
export function withManifestMetadata(object: JsonObject, metadata: JsonObject): JsonObject {
  return merge(object, { spec: { forProvider: { manifest: { metadata } } } });
}
