// Which URL is published: one that a client could use, or none.
import { clip } from '../../function/message.ts';
import { addressKind } from '../../util/host.ts';
import { failed, ok, type Result } from '../../util/result.ts';
import type { Published } from './status.ts';

export const DEFAULT_PORTS = { https: 443, http: 80 } as const;

/** Somewhere that a client can send HTTP requests: a Gateway's listener, a Service's port or an Ingress's host. */
export interface Listener {
  /** A Gateway's listeners have names, by which a route can attach to them. */
  readonly name?: string | undefined;
  readonly scheme: keyof typeof DEFAULT_PORTS;
  readonly port: number;
  /** The name of a Service's port. */
  readonly portName?: string | undefined;
  /** The only host that it answers for. This may be a wildcard. */
  readonly hostname?: string | undefined;
  /** Whether a wildcard stands for one label only, as an Ingress's does. */
  readonly oneLabel?: boolean;
  /** `unreported` means that the controller has not said yet whether the listener works as it is now specified. */
  readonly state: 'working' | 'unreported' | 'broken';
}

/** The URL of the best listener, or else why there is none. `port` is the one that clients use, if that is given. */
export function chooseUrl(
  address: string,
  listeners: readonly Listener[],
  port: number | undefined,
  published: Published,
): Result<string> {
  const candidates = usable(address, listeners, port);
  // A listener that has yet to report keeps the URL if it has it, but does not take it from one that works.
  const isPublished = (listener: Listener): boolean =>
    published.url !== undefined && urlOf(listener, published.address ?? address, port) === published.url;
  const best = candidates.find((each) => each.state === 'working' || isPublished(each)) ?? candidates[0];
  const url = best && urlOf(best, address, port);
  if (url !== undefined) return ok(url);

  const wildcard = listeners.find(
    (each) => each.state !== 'broken' && hostOf(each, address) === undefined,
  )?.hostname;
  return failed(
    wildcard === undefined
      ? 'no HTTP or HTTPS listener works'
      : `the address does not match the host ${clip(wildcard, 253)}; set address.override to a name that does`,
  );
}

/** The URL of each named listener that a client could use, the best first. With one listener, the main URL says it all. */
export function listenerUrls(
  address: string,
  listeners: readonly Listener[],
  port: number | undefined,
): { name: string; url: string }[] | undefined {
  if (listeners.filter(({ name }) => name !== undefined).length < 2) return undefined;
  return usable(address, listeners, port).flatMap((listener) => {
    const [name, url] = [listener.name, urlOf(listener, address, port)];
    return name !== undefined && url !== undefined ? { name, url } : [];
  });
}

/**
 * HTTPS before HTTP, and otherwise in their own order. A given port leads to the listeners that have it. A node port or
 * a NAT's port is taken to lead to the best. If those cannot be used, the URL cannot fall back to another.
 */
function usable(address: string, listeners: readonly Listener[], port: number | undefined): Listener[] {
  const answering = (['https', 'http'] as const).flatMap((scheme) =>
    listeners.filter((listener) => listener.scheme === scheme && hostOf(listener, address) !== undefined),
  );
  const behindPort = listeners.some((listener) => listener.port === port) ? port : answering[0]?.port;
  return answering.filter(
    (each) => each.state !== 'broken' && (port === undefined || each.port === behindPort),
  );
}

function urlOf(listener: Listener, address: string, port = listener.port): string | undefined {
  const [{ scheme }, host] = [listener, hostOf(listener, address)];
  return host && `${scheme}://${host}${port === DEFAULT_PORTS[scheme] ? '' : `:${port}`}`;
}

/** The host that a client must ask this listener for. Undefined if no such host is known. */
function hostOf({ hostname, oneLabel }: Listener, address: string): string | undefined {
  if (hostname === undefined) return bracketed(address);
  if (addressKind(hostname) === 'Hostname') return hostname;
  const [name, suffix] = [address.toLowerCase(), hostname.slice(1)];
  const matches =
    hostname.startsWith('*.') && (oneLabel ? name.replace(/^[^.]+/, '') === suffix : name.endsWith(suffix));
  return matches && addressKind(address) === 'Hostname' ? address : undefined;
}

/** An address as the host of a URL. */
export function bracketed(address: string): string {
  return addressKind(address) === 'IPv6' ? `[${address}]` : address;
}
