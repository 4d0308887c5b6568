// One pass of the Stack step:
//   1. components/ works out what the Input and the spec ask for.
//   2. install/ turns that into Objects and Releases, matches them with what is installed, and withholds those that must
//      wait, or that would make the stack too large. door/ admits the policies for keys, and exposure/ closes the load balancer.
//   3. src/gateway gates the Gateway and publishes its address.
//   4. teardown/ adds the Usages, and removes in stages what is no longer asked for.
import { stackInput } from '../../api/inputs.ts';
import type { Call } from '../../function/call.ts';
import { ANNOTATION, KEY } from '../../function/names.ts';
import type { Desired } from '../../function/plan.ts';
import { isGood, type Verdict } from '../../function/reasons.ts';
import { gate, type GateRequest } from '../../gateway/gate.ts';
import { GATEWAY_OBJECT } from '../../gateway/registry.ts';
import { type Parsed, problemsOf } from '../../input/problem.ts';
import { clusterUidObserver } from '../../ownership/cluster-uid.ts';
import { publisherTtl } from '../../resources/ttl.ts';
import { EnvoyProxyView } from '../../resources/views/envoy-proxy.ts';
import { GatewayView } from '../../resources/views/gateway.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { failed, ok } from '../../util/result.ts';
import { withObservedGeneration } from '../generation.ts';
import type { Step } from '../step.ts';
import { installedCharts } from './charts.ts';
import type { Component } from './components/component.ts';
import { type GatewayNames, gatewayNames } from './components/gateway-names.ts';
import { ignoredVersions } from './components/ignored-versions.ts';
import { resolveComponents } from './components/resolve.ts';
import { abilitiesOf } from './door/abilities.ts';
import { applyDoor, type Door } from './door/door.ts';
import { applyExposure, type Exposed } from './exposure/exposure.ts';
import { checkPublic } from './exposure/public.ts';
import { connect } from './install/connection.ts';
import { applyPatches } from './install/patches.ts';
import { componentStatuses } from './install/progress.ts';
import { render } from './install/render.ts';
import type { RenderedComponent } from './install/rendered.ts';
import { withinSizeLimit } from './install/size-limit.ts';
import { upkeepNotes } from './install/upkeep.ts';
import { withNamespaceSelectors } from './listeners.ts';
import { proxyVerdict } from './proxy.ts';
import { componentsVerdict, gatewayBlocked, gatewayVerdict } from './report.ts';
import { readStack, type Stack } from './stack.ts';
import { deletionPolicyStatus, withDeletionPolicy } from './teardown/deletion-policy.ts';
import { planTeardown } from './teardown/teardown.ts';
import { aboutTenants } from './tenants.ts';

/** Composes provider configs, components and the Gateway, then does what Gate does. */
export const stackStep: Step<'GatewayReady' | 'ComponentsReady' | 'ProxyReady'> = {
  input: stackInput,
  conditionTypes: { GatewayReady: true, ComponentsReady: true, ProxyReady: true },
  ownsKey: (_, observed) => observed?.annotation(ANNOTATION.component) !== undefined,

  run(call) {
    const asked = readAsked(call);
    if (!asked.ok) return asked;
    const { stack, names, components, door, exposed } = asked.value;
    const { components: rendered, exposure } = exposed;

    const statuses = componentStatuses(stack, withinSizeLimit(stack, rendered));
    const abilities = abilitiesOf(stack, door, statuses);
    const gateway = statuses.find(({ name }) => name === KEY.gateway);
    const gatewayObject = gateway?.resources[0]?.resource;
    const gatewayManifest = gatewayObject && ObjectView.of(gatewayObject).manifestAs(GatewayView);
    const gated = gate(call, {
      source: GATEWAY_OBJECT,
      key: gateway?.resources[0]?.key ?? KEY.gateway,
      desired: gatewayObject,
      blocked: gatewayBlocked(gateway),
      options: stack.spec.gateway ?? {},
      ...proxyService(stack, rendered),
      paths: stack.input.status ?? {},
      statusOf: (published) => ({
        ...published,
        listeners: withNamespaceSelectors(published.listeners, gatewayManifest),
        name: names.name,
        namespace: names.namespace,
        exposure,
        charts: installedCharts(call, statuses),
        tenants: aboutTenants(stack, components, abilities, exposure),
      }),
      conditionType: 'GatewayReady',
    });

    const desired = new Map<string, Desired>();
    for (const { resources, required } of statuses)
      for (const { key, resource, ready } of resources)
        desired.set(key, { resource, ready: ready || !required });
    for (const [key, each] of gated.resources) desired.set(key, each);
    const composed = statuses.flatMap((status) => status.resources);
    const object = composed.map(({ resource }) => ObjectView.of(resource)).find(({ isObject }) => isObject);
    if (object) desired.set(KEY.clusterUid, { resource: clusterUidObserver(call, object), ready: true });
    const teardown = planTeardown(stack, { components, rendered, statuses, keys: new Set(desired.keys()) });
    for (const { key, resource } of teardown.resources) desired.set(key, { resource, ready: true });
    const resources = withDeletionPolicy(stack, desired);

    const componentsReady = componentsVerdict(
      statuses,
      teardown,
      ignoredVersions(stack, components),
      upkeepNotes(rendered, call.now),
      abilities.warnings,
    );
    const installed = isGood(componentsReady.reason);
    const result = {
      resources,
      ready: installed && gated.ready,
      status: gated.status,
      verdicts: {
        GatewayReady: withNote(gatewayVerdict(call, gated.verdict, names, statuses), exposed.note),
        ComponentsReady: componentsReady,
        ProxyReady: proxyVerdict(gated.live),
        DeletionPolicyApplied: deletionPolicyStatus(stack, resources, teardown.leavingComponents),
      },
      events: gated.events,
      ttlSeconds: Math.min(
        gated.ttlSeconds,
        publisherTtl(call, !installed || teardown.leavingComponents.length > 0),
        ...composed.flatMap(({ secondsToWake }) => secondsToWake ?? []),
      ),
    };
    return ok(withObservedGeneration(call, stack.input.status?.observedGeneration, result));
  },
};

/** While the Gateway is not available, its message is only about why not. */
function withNote(verdict: Verdict<'GatewayReady'>, note: string | undefined): Verdict<'GatewayReady'> {
  return note && verdict.reason === 'Available'
    ? { ...verdict, message: `${verdict.message} ${note}` }
    : verdict;
}

/** What the proxies' Service means for the URL. A patch can change it, so our EnvoyProxy knows better than the spec does. */
function proxyService(
  { spec }: Stack,
  rendered: readonly RenderedComponent[],
): Pick<GateRequest, 'onNodePort' | 'serviceAnnotations'> {
  const object = rendered.find(({ name }) => name === KEY.proxy)?.resources[0];
  const proxy = object && ObjectView.of(object.resource).manifestAs(EnvoyProxyView);
  const type = proxy ? proxy.serviceType : spec.gateway?.service?.type;
  return { onNodePort: type === 'NodePort', serviceAnnotations: proxy?.serviceAnnotations };
}

interface Asked {
  readonly stack: Stack;
  readonly names: GatewayNames;
  readonly components: readonly Component[];
  readonly door: Door;
  readonly exposed: Exposed;
}

/** All that can find a problem with the Input or the spec. What comes after it cannot fail. */
function readAsked(call: Call): Parsed<Asked> {
  const read = readStack(call);
  if (!read.ok) return read;
  const stack = read.value;

  const { names, problems } = gatewayNames(stack);
  const components = resolveComponents(stack, names);
  const connection = connect(stack, components.ok ? components.value : []);
  if (problems.length > 0 || !components.ok || !connection.ok)
    return failed([...problems, ...problemsOf(components, connection)]);

  const plain = render(stack, components.value, connection.value);
  if (!plain.ok) return plain;
  const rendered = applyPatches(stack, plain.value, components.value);
  if (!rendered.ok) return rendered;
  const unencrypted = checkPublic(stack, rendered.value);
  if (unencrypted.length > 0) return failed(unencrypted);
  const door = applyDoor(stack, rendered.value);
  return ok({
    stack,
    names,
    components: components.value,
    door,
    exposed: applyExposure(stack, door.components),
  });
}
