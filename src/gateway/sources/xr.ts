// A composed XR that publishes `status.gateway`. Its address and its GatewayReady are lifted.
import { type GateOptions, GATEWAY_DEFAULTS } from '../../api/gateway-spec.ts';
import { quote } from '../../function/message.ts';
import { OBJECT } from '../../resources/object.ts';
import { ResourceView } from '../../resources/views/resource.ts';
import { ServingStackView } from '../../resources/views/serving-stack.ts';
import { asText } from '../../util/json.ts';
import { chooseAddress } from '../address/choose.ts';
import { liftAddress } from '../address/lift-address.ts';
import type { Published } from '../address/status.ts';
import { bracketed } from '../address/url.ts';
import { usableKind } from '../address/usable.ts';
import type { Kind } from '../kinds/kind.ts';
import { available } from '../readiness/assess.ts';
import { unmetQueryAlone } from '../readiness/diagnose.ts';
import { isFrozenWhileReady, liftCondition } from '../readiness/lift-condition.ts';
import type { GatewayVerdict } from '../readiness/rules.ts';
import type { Followed, Source, SourceRequest } from './source.ts';

const KUBERNETES_GROUP = /^[^.]*$|\.(x-)?k8s\.io$/;

/**
 * An XR can be of any kind, and a desired one need have no field that gives it away. So this takes whatever is not
 * plainly something else, such as another project's resource that has the name of one of `kinds`.
 */
export function composedXr(kinds: readonly Kind[]): Source {
  const isLookalike = ({ kind }: ResourceView): boolean =>
    [OBJECT, ...kinds].some((each) => each.kind === kind);
  return {
    name: 'XR',
    takes: (resource) =>
      !KUBERNETES_GROUP.test(resource.group) &&
      (resource.hasXrFields || !(resource.isManaged || isLookalike(resource))),
    follow,
  };
}

function follow({ key, desired, observed, criteria, options, history }: SourceRequest): Followed {
  const xr = observed?.as(ServingStackView);
  const kind = (desired && ResourceView.of(desired).kind) ?? 'XR';
  const holdSeconds = options.address?.holdSeconds ?? GATEWAY_DEFAULTS.holdSeconds;
  const lifted = liftAddress({ kind, composed: xr, verdict: verdictOf(kind, xr), holdSeconds }, history);

  const unmet = xr && unmetQueryAlone(xr, criteria, history);
  const verdict = lifted.verdict.reason === 'Available' ? (unmet ?? lifted.verdict) : lifted.verdict;
  const ready = verdict.reason === 'Available' || (isFrozenWhileReady(xr) && !unmet);
  return {
    ...lifted,
    verdict,
    values:
      xr?.address === undefined
        ? lifted.values
        : adjusted(lifted.values, xr, options.address, history.published),
    live: xr,
    resources: new Map(desired && [[key, { resource: desired, ready: ready && xr?.isReady === true }]]),
    ready,
  };
}

function verdictOf(kind: string, xr: ServingStackView | undefined): GatewayVerdict {
  const waiting = (message: string): GatewayVerdict => ({ reason: 'WaitingForDependencies', message });
  const verdict = liftCondition(xr, 'GatewayReady');
  const components = xr?.condition('ComponentsReady');
  if (verdict?.reason === 'Available' && components?.status === false)
    return {
      ...verdict,
      message: `${verdict.message} Its components are not ready. ${components.message ?? ''}`,
    };
  if (verdict) return verdict;

  // Another function may set the condition, with reasons of its own, or nothing may set it.
  const { status, reason = '', message = '' } = xr?.condition('GatewayReady') ?? {};
  if (status === false) return waiting(`The ${kind} says "${quote(`${reason}: ${message}`)}".`);
  if (status ?? (xr?.isReady && xr.address !== undefined)) return available(kind);
  if (!xr?.isSynced)
    return waiting(`The ${kind} has not reported yet. If this lasts, check that it is an XR.`);
  return waiting(
    `The ${kind} is not Ready with an address, and has no GatewayReady to say why. Add Gate to its Composition.`,
  );
}

/** Applies the outer XR's own choice, override and port to what the composed XR has published. */
function adjusted(
  values: Published,
  xr: ServingStackView,
  options: GateOptions['address'],
  published: Published,
): Published {
  const { addresses, address: own, url } = xr;
  if (own === undefined || values.address !== own) return values;
  // An address that is not in the list is the composed XR's override, and stands.
  const preferred = addresses.some(({ value }) => value === own)
    ? addresses.filter((entry) => usableKind(entry) === options?.prefer)
    : [];
  const address = asText(options?.override) ?? chooseAddress(preferred, undefined, published.address) ?? own;
  if ((address === own && !options?.port) || url === undefined || !URL.canParse(url))
    return { ...values, address };

  const move = (from: string): string => {
    const moved = new URL(from);
    // A URL with another host has a listener's hostname, which is the only one that the listener answers for.
    if (moved.hostname === bracketed(own).toLowerCase()) moved.hostname = bracketed(address);
    if (options?.port) moved.port = String(options.port);
    return moved.origin;
  };
  // A given port leads to one listener only.
  const listeners = xr.listeners?.filter(
    (each) => URL.canParse(each.url) && (!options?.port || each.url === url),
  );
  return {
    ...values,
    address,
    url: move(url),
    listeners: listeners?.map((each) => ({ ...each, url: move(each.url) })),
  };
}
