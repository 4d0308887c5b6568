import { GATEWAY_DEFAULTS } from '../../api/gateway-spec.ts';
import { clusterInput } from '../../api/inputs.ts';
import { clusterSpec, type ClusterSpec } from '../../api/stack-spec.ts';
import type { Call } from '../../function/call.ts';
import { clip } from '../../function/message.ts';
import { KEY } from '../../function/names.ts';
import type { Desired, Event } from '../../function/plan.ts';
import type { Verdict } from '../../function/reasons.ts';
import { fitToXrd } from '../../gateway/address/fit.ts';
import { historyOf } from '../../gateway/address/history.ts';
import { liftAddress } from '../../gateway/address/lift-address.ts';
import { isFrozenWhileReady } from '../../gateway/readiness/lift-condition.ts';
import { readSettings } from '../../input/settings.ts';
import { STACK_LAYERS } from '../../input/stack-layers.ts';
import { unreadyEarlier } from '../../resources/health.ts';
import { recoveryTtl, shortestTtl } from '../../resources/ttl.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { ServingStackView } from '../../resources/views/serving-stack.ts';
import { ok } from '../../util/result.ts';
import { withObservedGeneration } from '../generation.ts';
import type { Step } from '../step.ts';
import { compose } from './compose.ts';
import { clusterDeletionPolicy } from './deletion-policy.ts';
import { drainedVerdict } from './drained.ts';
import { lift, rootCause } from './stack-conditions.ts';

/** Composes a ServingStack and a ClusterProviderConfig, and lifts the address and the reason to the top. */
export const clusterStep: Step<
  'Schedulable' | 'GatewayReady' | 'ComponentsReady' | 'BackendReady' | 'ProxyReady'
> = {
  input: clusterInput,
  conditionTypes: {
    Schedulable: true,
    GatewayReady: true,
    ComponentsReady: true,
    BackendReady: true,
    ProxyReady: true,
  },
  ownsKey: (key) => key === KEY.stack || key === KEY.clusterConfig,

  run(call) {
    const settings = readSettings(call, clusterInput, clusterSpec, STACK_LAYERS);
    if (!settings.ok) return settings;
    const { input, spec } = settings.value;
    const observed = ServingStackView.observed(call, KEY.stack);
    const composed = compose(call, settings.value, observed);
    if (!composed.ok) return composed;
    const { stack, config, stackRef, providerConfigName } = composed.value;

    const paths = input.status ?? {};
    const lifted = lift(
      observed,
      stack
        ? 'The ServingStack has not reported yet.'
        : 'The ServingStack waits for a Kubeconfig in secrets.',
    );
    const holdSeconds = spec.gateway?.address?.holdSeconds ?? GATEWAY_DEFAULTS.holdSeconds;
    const {
      verdict,
      values,
      secondsLeft = Infinity,
    } = liftAddress(
      { kind: 'ServingStack', composed: observed, verdict: lifted.gateway, holdSeconds },
      historyOf(call, 'GatewayReady', paths),
    );
    const names = { name: observed?.gatewayName, namespace: observed?.gatewayNamespace };
    const { verdict: gateway, ...fitted } = fitToXrd(
      call,
      paths,
      {
        ...values,
        ...names,
        exposure: observed?.exposure,
        // A ServingStack that has lost its status still has its namespaces.
        tenants: observed?.tenants ?? xrOf(call).as(ServingStackView).tenants,
        charts: observed?.charts,
        providerConfigName,
        stackRef,
      },
      verdict,
    );
    const backend = rootCause(gateway, lifted.components, observed?.isReady === true);
    const available = backend.reason === 'Available';
    // With a frozen ServingStack, this XR only stops being Schedulable.
    const ready = available || isFrozenWhileReady(observed);
    const noUrl = paths.url && !values.url ? gateway : undefined;
    const scheduling = available ? schedulable(call, spec, noUrl) : backend;

    const resources = new Map<string, Desired>();
    if (stack) resources.set(KEY.stack, { resource: stack, ready });
    if (config) resources.set(KEY.clusterConfig, { resource: config, ready: true });
    const result = {
      resources,
      ready,
      ...fitted,
      verdicts: {
        Schedulable: scheduling,
        GatewayReady: gateway,
        ComponentsReady: lifted.components,
        BackendReady: backend,
        ProxyReady: lifted.proxy,
        Drained: drainedVerdict(call, spec),
        DeletionPolicyApplied: clusterDeletionPolicy(call, spec, observed),
      },
      events: warnings(call, scheduling),
      ttlSeconds: Math.min(shortestTtl(call), recoveryTtl(call, observed), Math.ceil(secondsLeft)),
    };
    return ok(withObservedGeneration(call, paths.observedGeneration, result));
  },
};

/** Only in the pass in which the cluster stops being Schedulable, as Crossplane would repeat the event in every pass. */
function warnings(call: Call, { reason, message }: Verdict<'Schedulable'>): Event[] {
  if (reason === 'Available' || !xrOf(call).holds('Schedulable')) return [];
  return [{ severity: 'Warning', reason, message: clip(`The cluster is no longer Schedulable. ${message}`) }];
}

/** For a cluster whose ServingStack is Ready. If it has no URL, `noUrl` says why. */
function schedulable(
  call: Call,
  { scheduling = 'Allowed' }: ClusterSpec,
  noUrl: Verdict | undefined,
): Verdict<'Schedulable'> {
  const unready = unreadyEarlier(call);
  if (unready !== undefined || call.desired.composite.ready === false)
    return {
      reason: 'WaitingForDependencies',
      message: `An earlier step holds the XR back. ${unready ?? ''}`,
    };
  if (scheduling === 'Allowed')
    return { reason: 'Available', message: `The cluster takes new models. ${noUrl?.message ?? ''}` };
  return {
    reason: scheduling,
    message: `scheduling is ${scheduling}, so the cluster takes no new models. Set it to Allowed to undo that.`,
  };
}
