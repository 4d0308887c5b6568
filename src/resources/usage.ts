// Crossplane's Usage: `of` cannot be deleted until `by` is gone.
import { USAGE_PREFIX } from '../function/names.ts';
import type { Call, Requirement } from '../function/plan.ts';
import type { Document } from '../util/document.ts';
import { asText, dig, type Json, type JsonObject } from '../util/json.ts';
import { nameOf, namespaceOf } from './observed.ts';

export const USAGE = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' } as const;

export interface Reference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  /** Undefined is the Usage's own namespace. A cluster-scoped resource needs '', or nothing is protected. */
  readonly namespace?: string | undefined;
}

export function usageKey(of: string, by: string): string {
  return `${USAGE_PREFIX}${of}-by-${by}`;
}

export function usageOf(of: Reference, by: Reference): JsonObject {
  return {
    ...USAGE,
    spec: {
      of: {
        apiVersion: of.apiVersion,
        kind: of.kind,
        resourceRef: { name: of.name, namespace: of.namespace },
      },
      by: { apiVersion: by.apiVersion, kind: by.kind, resourceRef: { name: by.name } },
      // Otherwise the garbage collector's backoff delays each link of a chain by minutes.
      replayDeletion: true,
    },
  };
}

export function referenceTo(resource: Document | undefined): Reference | undefined {
  return reference(resource?.get('apiVersion'), resource?.get('kind'), nameOf(resource));
}

export function usageEnd(usage: Document, end: 'of' | 'by'): Reference | undefined {
  const value = usage.get('spec', end);
  return reference(dig(value, ['apiVersion']), dig(value, ['kind']), dig(value, ['resourceRef', 'name']));
}

export function reference(
  apiVersion: Json | undefined,
  kind: Json | undefined,
  name: Json | undefined,
): Reference | undefined {
  const [a, k, n] = [asText(apiVersion), asText(kind), asText(name)];
  return a && k && n ? { apiVersion: a, kind: k, name: n } : undefined;
}

export function referenceId(ref: Reference | undefined): string | undefined {
  return ref && `${ref.apiVersion}/${ref.kind}/${ref.name}`;
}

/**
 * Whether the user of a Usage that is no longer wanted has really gone. A dropped resource leaves the
 * observed state at once, but needs what it uses until its finalizer has run, so this takes a lookup.
 */
export function userIsGone(
  call: Call,
  key: string,
  usage: Document,
  requirements: Map<string, Requirement>,
): boolean {
  const user = usageEnd(usage, 'by');
  if (!user) return true;
  const name = `user-of-${key}`;
  const namespace = namespaceOf(usage) ?? namespaceOf(call.composite);
  requirements.set(name, {
    apiVersion: user.apiVersion,
    kind: user.kind,
    namespace,
    match: { name: user.name },
  });
  return call.required.get(name)?.length === 0;
}
