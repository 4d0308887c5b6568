// Which address and URL go into the XR's status, and for how long they outlive the source's own.
import { GATEWAY_DEFAULTS } from '../../api/gateway-spec.ts';
import { CAPS } from '../../api/statuses.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import { failed, type Result } from '../../util/result.ts';
import type { Kind } from '../kinds/kind.ts';
import type { Assessment } from '../readiness/assess.ts';
import type { GatewayVerdict } from '../readiness/rules.ts';
import type { Publication, SourceRequest } from '../sources/source.ts';
import { chooseAddress } from './choose.ts';
import type { History } from './history.ts';
import { behindLoadBalancer, withScheme } from './tls.ts';
import { chooseUrl, type Listener, listenerUrls } from './url.ts';

export function publish(kind: Kind, { verdict, live }: Assessment, request: SourceRequest): Publication {
  const addresses = live ? kind.addresses(live) : [];
  const address = chooseAddress(addresses, request.options.address, request.history.published.address);
  if (!live || address === undefined) return hold(kind, verdict, request);

  const listeners = listenersForClients(kind, live, request);
  const url = urlOf(kind, listeners, address, request);
  const values = {
    address,
    addresses: addresses.slice(0, CAPS.addresses),
    url: url.ok ? url.value : undefined,
    listeners: url.ok
      ? listenerUrls(address, listeners, request.options.address?.port)?.slice(0, CAPS.listeners)
      : undefined,
  };
  if (verdict.reason !== 'Available') return { verdict, values };
  // The gate can pass while clients still cannot get through, and then the message must say so.
  const noUrl = !url.ok && request.wantsUrl ? [`There is no URL, as ${url.error}.`] : [];
  const message = [verdict.message, ...noUrl, ...(kind.warnings?.(live) ?? [])].join(' ');
  return { verdict: { reason: 'Available', message }, values };
}

function listenersForClients(kind: Kind, live: ResourceView, request: SourceRequest): Listener[] {
  const { scheme, port } = request.options.address ?? {};
  const annotations = { ...kind.serviceAnnotations?.(live), ...request.serviceAnnotations };
  const listeners = behindLoadBalancer(kind.listeners(live), annotations);
  return scheme ? withScheme(listeners, scheme, port) : listeners;
}

function urlOf(
  kind: Kind,
  listeners: readonly Listener[],
  address: string,
  request: SourceRequest,
): Result<string> {
  const { scheme, port } = request.options.address ?? {};
  if (request.onNodePort && port === undefined)
    return failed("a node does not serve the listener's port; set address.port to the Service's node port");
  if (listeners.length === 0) return failed(kind.whyNoListeners);
  const url = chooseUrl(address, listeners, port, request.history.published);
  // Plain HTTP on the port of HTTPS most often means that something in front ends TLS, in a way that we cannot see.
  // A URL that is published already stays, as clients may rely on it.
  const isDoubtful = url.ok && !scheme && /^http:.*:443$/.test(url.value);
  return isDoubtful && url.value !== request.history.published.url
    ? failed(
        'port 443 speaks plain HTTP; set address.scheme to https if a load balancer ends TLS, or else to http',
      )
    : url;
}

/**
 * For a source that shows no address. Consumers delete their endpoints when the address goes, while Ready=False only
 * stops new placements. So the last address is held for a while, in case it comes back.
 */
function hold(
  kind: Kind,
  verdict: GatewayVerdict,
  { options, history, blocked }: SourceRequest,
): Publication {
  const { published } = history;
  // While the provider cannot look, nothing is known, so the address stays with no limit.
  if (published.address === undefined || verdict.reason === 'SyncFailed')
    return { verdict, values: published };

  const holdSeconds = options.address?.holdSeconds ?? GATEWAY_DEFAULTS.holdSeconds;
  const holding = blocked ?? addressHeld(kind, holdSeconds, verdict, history);
  const secondsLeft = secondsToHold(holdSeconds, holding.reason, history);
  return secondsLeft > 0 ? { verdict: holding, values: published, secondsLeft } : { verdict, values: {} };
}

/**
 * Crossplane stores an XR's status one write before its conditions. An address that went in the same pass as Ready would
 * leave a stored version that is Ready with no address. So even a hold of no seconds lasts for one pass.
 */
export function secondsToHold(
  holdSeconds: number,
  reason: GatewayVerdict['reason'],
  history: History,
): number {
  const least = history.wasReady && history.reason !== reason ? 1 : 0;
  return Math.max(least, holdSeconds - history.secondsUnder(reason));
}

/**
 * The hold is timed from the condition's lastTransitionTime, which a new message would reset. So the message keeps the
 * cause that it began with.
 */
function addressHeld(
  { kind }: Kind,
  seconds: number,
  cause: GatewayVerdict,
  history: History,
): GatewayVerdict {
  const lost = `The ${kind} has lost its address. The last one stays published for ${seconds} s, in case it returns.`;
  const message = history.message?.startsWith(lost) ? history.message : `${lost} ${cause.message}`;
  return { reason: 'AddressHeld', message };
}
