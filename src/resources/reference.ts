/** One end of a Usage. */
export interface Reference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  /** Undefined is the Usage's own namespace. A cluster-scoped resource needs '', or nothing is protected. */
  readonly namespace?: string | undefined;
}

export function referenceTo(
  resource:
    | Readonly<{ apiVersion: string | undefined; kind: string | undefined; name: string | undefined }>
    | undefined,
): Reference | undefined {
  const { apiVersion, kind, name } = resource ?? {};
  return apiVersion && kind && name ? { apiVersion, kind, name } : undefined;
}

/** A text that is the same for two references to one resource in one namespace. */
export function referenceId(reference: Reference | undefined): string | undefined {
  return reference && `${reference.apiVersion}/${reference.kind}/${reference.name}`;
}
