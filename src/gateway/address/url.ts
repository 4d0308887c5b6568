import type { ListenerSpec } from '../../resources/views/gateway.ts';
import { addressKind } from '../../util/host.ts';

const DEFAULT_PORTS = [
  ['HTTPS', 443],
  ['HTTP', 80],
] as const;

/** The URL of the first HTTPS listener, or else of the first HTTP one. */
export function urlOf(address: string, listeners: readonly ListenerSpec[]): string | undefined {
  for (const [protocol, defaultPort] of DEFAULT_PORTS) {
    const listener = listeners.find((each) => each.protocol === protocol);
    if (!listener) continue;
    // A listener's hostname is the one that its certificate carries, so it is preferred, unless it is a wildcard.
    const { hostname = '', port = defaultPort } = listener;
    const host = addressKind(hostname) === 'Hostname' ? hostname : bracketed(address);
    return `${protocol.toLowerCase()}://${host}${port === defaultPort ? '' : `:${port}`}`;
  }
  return undefined;
}

/** An address as the host of a URL. */
export function bracketed(address: string): string {
  return addressKind(address) === 'IPv6' ? `[${address}]` : address;
}
