export interface ServerOptions {
  readonly address: Address;
  /** If this is `undefined`, no metrics are served. */
  readonly metricsAddress: Address | undefined;
  readonly transport: 'insecure' | { readonly certsDir: string };
  readonly maxRequestBytes: number;
  readonly shutdownSeconds: number;
  readonly debug: boolean;
}

export interface Address {
  /** `undefined` means every interface. An IPv6 address is given without brackets. */
  readonly host: string | undefined;
  readonly port: number;
}
