export interface ServerOptions {
  readonly address: Address;
  /** `undefined` serves no metrics. */
  readonly metricsAddress: Address | undefined;
  readonly transport: 'insecure' | { readonly certsDir: string };
  readonly maxRequestBytes: number;
  readonly shutdownSeconds: number;
  readonly debug: boolean;
}

export interface Address {
  /** `undefined` is every interface. An IPv6 address has no brackets. */
  readonly host: string | undefined;
  readonly port: number;
}
