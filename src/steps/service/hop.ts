// The hop from a front door to one endpoint of a route. The front door connects to the endpoint's address, and asks there
// for the host in its URL. So the hop needs no DNS record, and reaches the right cluster when several share a hostname.
import type { ServiceSpec } from '../../api/model-service.ts';
import type { Endpoint } from '../../api/statuses.ts';
import { selects } from '../../fleet/selector.ts';
import { DEFAULT_PORTS } from '../../gateway/address/url.ts';
import type { InferenceClusterView } from '../../resources/views/inference-cluster.ts';
import { type AddressKind, addressKind } from '../../util/host.ts';
import { failed, ok, type Result } from '../../util/result.ts';

export interface Hop {
  readonly cluster: string;
  readonly address: string;
  readonly kind: AddressKind;
  readonly port: number;
  /** The host to ask for. Undefined if the URL has an IP address, and so the listener takes any. */
  readonly host: string | undefined;
  readonly isHttps: boolean;
  /** The certificates to trust, in place of the system's. */
  readonly caBundle: string | undefined;
  readonly weight: number;
  readonly isFallback: boolean;
}

/**
 * Fails with the reason and the fix. One bad address in a Backend can stop all updates to the Gateway, for every tenant,
 * so whatever is not plainly a remote IP address or a full DNS name is refused here.
 */
export function hopTo(
  endpoint: Endpoint,
  cluster: InferenceClusterView | undefined,
  { traffic = [] }: ServiceSpec,
): Result<Hop> {
  const url = URL.canParse(endpoint.url ?? '') ? new URL(endpoint.url ?? '') : undefined;
  const isHttps = url?.protocol === 'https:';
  if (!url || (!isHttps && url.protocol !== 'http:')) return failed('its URL is not an HTTP URL');

  const inUrl = bare(url.hostname);
  const address = bare(endpoint.address ?? inUrl);
  const kind = addressKind(address);
  if (!kind || !isRemote(address) || !isRemote(inUrl))
    return failed(
      'its address or its host is neither a remote IP address nor a DNS name with a dot; its administrator can set gateway.address.override',
    );
  const host = addressKind(inUrl) === 'Hostname' ? inUrl : undefined;
  if (isHttps && host === undefined)
    return failed(
      'its certificate cannot be verified for an IP address; its HTTPS listener needs a hostname',
    );

  const { weight = 1, fallback = false } =
    traffic.find(({ clusterSelector = {} }) => selects(clusterSelector, cluster?.labels ?? {})) ?? {};
  return ok({
    cluster: endpoint.cluster,
    address: kind === 'IPv6' ? inFull(address) : address,
    kind,
    port: Number(url.port) || DEFAULT_PORTS[isHttps ? 'https' : 'http'],
    host,
    isHttps,
    caBundle: isHttps ? cluster?.tenants?.caBundle : undefined,
    weight,
    isFallback: fallback,
  });
}

function bare(host: string): string {
  return host.toLowerCase().replace(/^\[|\]$|\.$/g, '');
}

/** Envoy Gateway refuses a loopback address and a name of one label, and Kubernetes a link-local address. */
function isRemote(host: string): boolean {
  switch (addressKind(host)) {
    case 'Hostname':
      return host.includes('.');
    case 'IPv4':
      return !/^(127|169\.254)\./.test(host);
    case 'IPv6':
      return !/^(0:|fe[89ab].:)/.test(inFull(host));
    case undefined:
      return false;
  }
}

/** With all eight groups, as a Backend's schema refuses some short forms. */
function inFull(ipv6: string): string {
  const [head = [], tail = []] = bare(new URL(`http://[${ipv6}]`).hostname)
    .split('::')
    .map((half) => half.split(':').filter(Boolean));
  return [...head, ...Array.from({ length: 8 - head.length - tail.length }, () => '0'), ...tail].join(':');
}
