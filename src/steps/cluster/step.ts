import { clusterInput, type StatusPaths } from '../../api/inputs.ts';
import { clusterSpec, type ClusterSpec, DEFAULT_CLUSTER_NAMESPACE } from '../../api/stack-spec.ts';
import { KEY, XR_API_VERSION } from '../../function/names.ts';
import type { Call, Desired } from '../../function/plan.ts';
import type { Verdict } from '../../function/reasons.ts';
import { type Published, readPublished, statusFields } from '../../gateway/address/status.ts';
import { type Problem, problem } from '../../input/problem.ts';
import { checkKeysAreFree, checkUnchanged, providerConfigMoved } from '../../input/safeguards.ts';
import { readSettings, type Settings } from '../../input/settings.ts';
import { STACK_LAYERS } from '../../input/stack-layers.ts';
import { carryForward } from '../../resources/carry.ts';
import { unreadyEarlier } from '../../resources/health.ts';
import { composedName } from '../../resources/naming.ts';
import { conditionOf, nameOf, namespaceOf } from '../../resources/observed.ts';
import {
  CLUSTER_CONFIG,
  configSpec,
  NO_CREDENTIALS,
  readConfigRef,
} from '../../resources/provider-config.ts';
import { shortestTtl } from '../../resources/ttl.ts';
import { ResourceView, xrOf } from '../../resources/views/resource.ts';
import { documentOf } from '../../util/document.ts';
import { asText, type JsonObject } from '../../util/json.ts';
import { failed, ok } from '../../util/result.ts';
import type { Step } from '../step.ts';
import { forwardedSpec, isInUse } from './forward.ts';
import { lift } from './lift.ts';

const STACK = { apiVersion: XR_API_VERSION, kind: 'ServingStack' } as const;

const STACK_PATHS: StatusPaths = {
  addresses: ['status', 'gateway', 'addresses'],
  url: ['status', 'gateway', 'url'],
};

/** Composes a ServingStack and a ClusterProviderConfig, and lifts the address and the reason to the top. */
export const clusterStep: Step<'Schedulable' | 'GatewayReady' | 'ComponentsReady' | 'BackendReady'> = {
  input: clusterInput,
  conditionTypes: ['Schedulable', 'GatewayReady', 'ComponentsReady', 'BackendReady'],

  run(call) {
    const settings = readSettings(call, clusterInput, clusterSpec, STACK_LAYERS);
    if (!settings.ok) return settings;
    const { input, spec } = settings.value;
    const observed = call.observed.get(KEY.stack);
    const namespace =
      namespaceOf(observed) ?? namespaceOf(call.composite) ?? spec.namespace ?? DEFAULT_CLUSTER_NAMESPACE;
    const forwarded = forwardedSpec(settings.value, observed);
    const existing = readConfigRef(forwarded.providerConfigRef);
    const credentials = configSpec(spec.secrets, namespace);
    const connected = existing !== undefined || credentials !== undefined;
    const problems = check(call, settings.value, connected, existing?.name);
    if (problems.length > 0) return failed(problems);

    // While the credentials have not come, what exists stays as it is.
    const wanted = (key: string, resource: JsonObject | undefined): JsonObject | undefined => {
      const before = call.observed.get(key);
      return connected ? resource : before && carryForward(before);
    };
    const stack = wanted(KEY.stack, {
      ...STACK,
      metadata: { name: composedName(call, KEY.stack), namespace },
      spec: {
        ...forwarded,
        crossplane: input.compositionRef && { compositionRef: input.compositionRef },
      },
    });
    const configName = composedName(call, KEY.clusterConfig);
    const config = wanted(
      KEY.clusterConfig,
      credentials && { ...CLUSTER_CONFIG, metadata: { name: configName }, spec: credentials },
    );

    const paths = input.status ?? {};
    const published = addressOf(call, paths);
    const absent = stack
      ? 'The ServingStack has not reported yet.'
      : 'The ServingStack waits for a Kubeconfig in secrets.';
    const { gateway, components, backend } = lift(observed, published.address !== undefined, absent);
    const ready = backend.reason === 'Available';

    const resources = new Map<string, Desired>();
    if (stack) resources.set(KEY.stack, { resource: stack, ready });
    if (config) resources.set(KEY.clusterConfig, { resource: config, ready: true });
    const theirs = existing?.kind === 'ClusterProviderConfig' ? existing.name : undefined;

    return ok({
      resources,
      ready,
      status: statusFields(paths, {
        ...published,
        name: asText(observed?.get('status', 'gateway', 'name')),
        namespace: asText(observed?.get('status', 'gateway', 'namespace')),
        providerConfigName: config ? configName : theirs,
        stackRef: stack && { ...STACK, name: nameOf(documentOf(stack)), namespace },
      }),
      verdicts: {
        Schedulable: ready ? schedulable(call, spec) : backend,
        GatewayReady: gateway,
        ComponentsReady: components,
        BackendReady: backend,
      },
      ttlSeconds: shortestTtl(call),
    });
  },
};

function check(
  call: Call,
  settings: Settings<unknown, ClusterSpec>,
  connected: boolean,
  configName: string | undefined,
): Problem[] {
  const stack = call.observed.get(KEY.stack);
  const problems = checkUnchanged(settings, ['namespace'], namespaceOf(stack));
  if (!connected && !settings.mayComeLate) problems.push(problem(settings.pathOf('secrets'), NO_CREDENTIALS));
  // Routes follow the published config, so it must not move even though the ServingStack would refuse.
  const moved =
    stack?.get('spec') !== undefined && asText(stack.get('spec', 'providerConfigRef', 'name')) !== configName;
  if (connected && moved && isInUse(stack)) problems.push(providerConfigMoved(settings));
  return [...problems, ...checkKeysAreFree(call, [KEY.stack, KEY.clusterConfig])];
}

/** A ServingStack that has said nothing about its Gateway has not said that the address is gone. */
function addressOf(call: Call, paths: StatusPaths): Published {
  const stack = call.observed.get(KEY.stack);
  const below = stack ? readPublished(new ResourceView(stack), STACK_PATHS) : {};
  return below.address !== undefined || conditionOf(stack, 'GatewayReady')?.status === false
    ? below
    : readPublished(xrOf(call), paths);
}

/** Given that the backend is ready. */
function schedulable(call: Call, { scheduling = 'Allowed' }: ClusterSpec): Verdict<'Schedulable'> {
  const unready = unreadyEarlier(call);
  if (unready !== undefined || call.earlier.composite.ready === false) {
    return {
      reason: 'WaitingForDependencies',
      message: `An earlier step holds the XR back. ${unready ?? ''}`,
    };
  }
  if (scheduling === 'Allowed') return { reason: 'Available', message: 'The cluster takes new models.' };
  return {
    reason: scheduling,
    message: `scheduling is ${scheduling}, so the cluster takes no new models. Set it to Allowed to undo that.`,
  };
}
