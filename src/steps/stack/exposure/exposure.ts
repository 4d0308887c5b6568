// Who can reach the Gateway. Unless the user has made it Public, or has decided that with source ranges or a SecurityPolicy,
// its load balancer takes only private addresses. This runs after the spec's patches, so it judges what would really be applied.
import type { Exposure } from '../../../api/statuses.ts';
import { ENVOY_CONTROLLER, KEY } from '../../../function/names.ts';
import { EnvoyProxyView } from '../../../resources/views/envoy-proxy.ts';
import { GatewayClassView } from '../../../resources/views/gateway-class.ts';
import { GatewayView } from '../../../resources/views/gateway.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import type { ViewClass } from '../../../resources/views/resource.ts';
import { formatFieldPath } from '../../../util/field-path.ts';
import { merge } from '../../../util/json-edit.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { RenderedComponent } from '../install/rendered.ts';
import type { Stack } from '../stack.ts';
import { internalAnnotations, internalAnnotationsToKeep } from './internal.ts';
import { asksForPublic, PUBLIC_ANNOTATIONS, whyNotOpenYet } from './public.ts';
import { isPrivate, PRIVATE_IPV4, PRIVATE_IPV6, RANGES_ANNOTATION, rangesIn } from './ranges.ts';
import { isGuardedByPolicy } from './security-policy.ts';

export interface Exposed {
  /** The components, with what closes the load balancer added to them. */
  readonly components: readonly RenderedComponent[];
  /** Undefined while the load balancer is to be Private, and the cluster shows that it is not closed yet. */
  readonly exposure: Exposure | undefined;
  /** A sentence for GatewayReady, where the address or the spec would mislead about who can connect. */
  readonly note?: string | undefined;
}

/** The manifest of a built-in component: as it is asked for, as it was last applied, and as it was last seen. */
interface BuiltIn<V> {
  readonly wanted: V;
  readonly installed: V | undefined;
  readonly live: V | undefined;
}

const OTHER_PROXY =
  "The Gateway does not use this stack's EnvoyProxy, so nothing under gateway.service limits who can connect.";

const NOT_CLOSED_YET =
  'The private source ranges are not on the workload cluster yet, so others can still connect. If this lasts, check ComponentsReady.';

export function applyExposure(stack: Stack, components: readonly RenderedComponent[]): Exposed {
  if (!asksForPublic(stack)) return closed(stack, components);
  const note = whyNotOpenYet(stack);
  return note === undefined ? opened(stack, components) : { ...closed(stack, components), note };
}

/** Source ranges and annotations that the user states still apply. */
function opened(stack: Stack, components: readonly RenderedComponent[]): Exposed {
  const proxy = builtIn(stack, components, KEY.proxy, EnvoyProxyView)?.wanted;
  const stated = stack.spec.gateway?.service?.loadBalancerSourceRanges ?? [];
  if (!proxy && stated.length > 0) return { components: withRanges(components, stated), exposure: 'Public' };
  if (!proxy || !isLoadBalancer(proxy)) return { components, exposure: 'Public' };
  const envoyService = { annotations: merge(PUBLIC_ANNOTATIONS, proxy.serviceAnnotations) };
  return {
    components: addToSpec(components, KEY.proxy, { provider: { kubernetes: { envoyService } } }),
    exposure: 'Public',
  };
}

function closed(stack: Stack, components: readonly RenderedComponent[]): Exposed {
  const gateway = builtIn(stack, components, KEY.gateway, GatewayView);
  const proxy = builtIn(stack, components, KEY.proxy, EnvoyProxyView);
  const gatewayClass = builtIn(stack, components, KEY.class, GatewayClassView)?.wanted;
  const ourClass = gatewayClass?.name === gateway?.wanted.className ? gatewayClass : undefined;
  // The EnvoyProxy that a Gateway names takes the place of the one that its class names.
  const proxyInUse = gateway?.wanted.parametersRef ?? ourClass?.parametersRef;

  if (gateway && proxy && proxyInUse === `${proxy.wanted.namespace ?? ''}/${proxy.wanted.name ?? ''}`)
    return withOurProxy(stack, components, gateway, proxy);
  if (gateway && proxyInUse === undefined && ourClass?.controllerName === ENVOY_CONTROLLER)
    return withNoProxy(stack, components, gateway);
  return { components, exposure: 'Custom', note: OTHER_PROXY };
}

/** The usual case, in which the stack's own EnvoyProxy describes the Service. */
function withOurProxy(
  stack: Stack,
  components: readonly RenderedComponent[],
  gateway: BuiltIn<GatewayView>,
  { wanted, installed, live }: BuiltIn<EnvoyProxyView>,
): Exposed {
  // Source ranges do not apply to a NodePort, so whoever can reach a node can connect.
  if (!isLoadBalancer(wanted))
    return { components, exposure: wanted.serviceType === 'ClusterIP' ? 'Private' : 'Custom' };

  const annotations = merge(gateway.wanted.infrastructureAnnotations, wanted.serviceAnnotations);
  const sourceRanges = [...wanted.sourceRanges, ...rangesIn(annotations)];
  const stated = { annotations, sourceRanges, loadBalancerIP: wanted.loadBalancerIP };
  const isClosed = installed !== undefined && installed.sourceRanges.length > 0;
  const isCustom =
    sourceRanges.length > 0 ||
    wanted.patchesSourceRanges ||
    isGuardedByPolicy(stack.call, components, gateway.wanted, isClosed);

  const hasLoadBalancer = installed ? isLoadBalancer(installed) : gateway.installed !== undefined;
  const internal =
    isCustom || hasLoadBalancer
      ? internalAnnotationsToKeep(stated, installed?.serviceAnnotations ?? {})
      : internalAnnotations(stated);
  const privateRanges = [...PRIVATE_IPV4, ...(wanted.hasIPv6 ? PRIVATE_IPV6 : [])];
  const envoyService = {
    annotations: Object.keys(internal).length > 0 ? internal : undefined,
    loadBalancerSourceRanges: isCustom ? undefined : privateRanges,
  };
  return {
    components: addToSpec(components, KEY.proxy, { provider: { kubernetes: { envoyService } } }),
    ...(isCustom ? { exposure: 'Custom' } : reportPrivate(stack, gateway, live?.sourceRanges)),
  };
}

/**
 * With no EnvoyProxy at all, Envoy Gateway makes a load balancer that is open to everyone. But it copies the Gateway's
 * infrastructure annotations to the Service, so the source ranges can go there.
 */
function withNoProxy(
  stack: Stack,
  components: readonly RenderedComponent[],
  gateway: BuiltIn<GatewayView>,
): Exposed {
  const hasRanges = (each: GatewayView | undefined): boolean =>
    rangesIn(each?.infrastructureAnnotations ?? {}).length > 0;

  const stated = stack.spec.gateway?.service?.loadBalancerSourceRanges ?? [];
  if (hasRanges(gateway.wanted)) return { components, exposure: 'Custom' };
  if (stated.length > 0) return { components: withRanges(components, stated), exposure: 'Custom' };
  if (isGuardedByPolicy(stack.call, components, gateway.wanted, hasRanges(gateway.installed)))
    return { components, exposure: 'Custom' };
  const liveRanges = gateway.live && rangesIn(gateway.live.infrastructureAnnotations);
  return { components: withRanges(components, PRIVATE_IPV4), ...reportPrivate(stack, gateway, liveRanges) };
}

function withRanges(
  components: readonly RenderedComponent[],
  ranges: readonly string[],
): RenderedComponent[] {
  return addToSpec(components, KEY.gateway, {
    infrastructure: { annotations: { [RANGES_ANNOTATION]: ranges.join(',') } },
  });
}

function isLoadBalancer({ serviceType = 'LoadBalancer' }: EnvoyProxyView): boolean {
  return serviceType === 'LoadBalancer';
}

/** `liveRanges` are those on the workload cluster. They are undefined if nothing is there yet, and so nothing is open. */
function reportPrivate(
  stack: Stack,
  { live }: BuiltIn<GatewayView>,
  liveRanges: readonly string[] | undefined,
): Omit<Exposed, 'components'> {
  if (liveRanges && (liveRanges.length === 0 || !liveRanges.every(isPrivate)))
    return { exposure: undefined, note: NOT_CLOSED_YET };

  // A public IP address or a hostname looks as if anyone could call it.
  const override = stack.spec.gateway?.address?.override;
  const addresses = [...(live?.addresses ?? []).map(({ value }) => value), ...(override ? [override] : [])];
  if (addresses.every(isPrivate)) return { exposure: 'Private' };
  const field = formatFieldPath(stack.pathOf('gateway', 'service', 'loadBalancerSourceRanges'));
  const note = `Only clients with private IP addresses can connect. To let in others, list their ranges in ${field}.`;
  return { exposure: 'Private', note };
}

function builtIn<V>(
  { call }: Stack,
  components: readonly RenderedComponent[],
  name: string,
  View: ViewClass<V>,
): BuiltIn<V> | undefined {
  const object = components.find((each) => each.name === name)?.resources[0];
  if (!object) return undefined;
  const observed = ObjectView.observed(call, object.key);
  return {
    wanted: ObjectView.of(object.resource).manifestAs(View),
    installed: observed?.installedAs(View),
    live: observed?.snapshotAs(View),
  };
}

function addToSpec(
  components: readonly RenderedComponent[],
  name: string,
  spec: JsonObject,
): RenderedComponent[] {
  const addition = { spec: { forProvider: { manifest: { spec } } } };
  return components.map((component) => {
    if (component.name !== name) return component;
    const resources = component.resources.map(({ key, resource }) => ({
      key,
      resource: merge(resource, addition),
    }));
    return { ...component, resources };
  });
}
