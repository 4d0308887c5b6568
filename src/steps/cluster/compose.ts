// The two resources of an InferenceCluster: its ServingStack, and the ClusterProviderConfig that pools and routes use.
import type { ClusterInput } from '../../api/inputs.ts';
import { type ClusterSpec, DEFAULT_CLUSTER_NAMESPACE } from '../../api/stack-spec.ts';
import type { Call } from '../../function/call.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { ANNOTATION, KEY, XR_API_VERSION } from '../../function/names.ts';
import { type Parsed, type Problem, problem } from '../../input/problem.ts';
import { checkKeysAreFree, checkUnchanged } from '../../input/safeguards.ts';
import type { Settings } from '../../input/settings.ts';
import { carryKey } from '../../resources/carry.ts';
import { annotated } from '../../resources/metadata.ts';
import { composedName } from '../../resources/naming.ts';
import {
  CLUSTER_CONFIG,
  configSpec,
  NO_CREDENTIALS,
  readConfigRef,
} from '../../resources/provider-config.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { ServingStackView } from '../../resources/views/serving-stack.ts';
import type { JsonObject } from '../../util/json.ts';
import { failed, ok } from '../../util/result.ts';
import { forward, isInUse } from './forward.ts';

const SERVING_STACK = { apiVersion: XR_API_VERSION, kind: 'ServingStack' } as const;

export interface ClusterResources {
  readonly stack: JsonObject | undefined;
  /** Undefined also if the user brings a config of their own. */
  readonly config: JsonObject | undefined;
  readonly stackRef: JsonObject | undefined;
  readonly providerConfigName: string | undefined;
}

export function compose(
  call: Call,
  settings: Settings<ClusterInput, ClusterSpec>,
  observed: ServingStackView | undefined,
): Parsed<ClusterResources> {
  const { input, spec } = settings;
  const namespace =
    observed?.namespace ?? xrOf(call).namespace ?? spec.namespace ?? DEFAULT_CLUSTER_NAMESPACE;
  const [stackName, configName] = [composedName(call, KEY.stack), composedName(call, KEY.clusterConfig)];
  const current = observed ?? findLeftover(call, stackName, namespace);
  const forwarded = forward(call, settings, current);
  const existing = readConfigRef(forwarded.spec.providerConfigRef);
  const credentials = existing ? undefined : configSpec(spec.secrets, namespace);
  const connected = existing !== undefined || credentials !== undefined;

  const problems = [
    ...checkUnchanged(settings, ['namespace'], observed?.namespace),
    ...(connected || settings.mayComeLate ? [] : [problem(settings.pathOf('secrets'), NO_CREDENTIALS)]),
    ...forwarded.problems.map((each) => (observed ? each : differsFromLeftover(each, stackName, namespace))),
    ...checkKeysAreFree(call, [KEY.stack, KEY.clusterConfig]),
  ];
  if (problems.length > 0) return failed(problems);

  const wantedStack = annotated(
    {
      ...SERVING_STACK,
      metadata: { name: stackName, namespace },
      spec: {
        ...forwarded.spec,
        crossplane: input.compositionRef && { compositionRef: input.compositionRef },
      },
    },
    { [ANNOTATION.inUse]: isInUse(current) ? 'true' : undefined },
  );
  const wantedConfig = credentials && {
    ...CLUSTER_CONFIG,
    metadata: { name: configName },
    spec: credentials,
  };

  // While the credentials have not come, what exists stays as it is.
  const stack = connected ? wantedStack : carryKey(call, KEY.stack);
  const config = connected ? wantedConfig : carryKey(call, KEY.clusterConfig);
  return ok({
    stack,
    config,
    stackRef: stack && { ...SERVING_STACK, name: stackName, namespace },
    providerConfigName: config
      ? configName
      : existing?.kind === 'ClusterProviderConfig'
        ? existing.name
        : undefined,
  });
}

/**
 * The ServingStack of a deleted InferenceCluster stays until its pools and routes have let go. A new InferenceCluster of the
 * same name takes it back without having observed it, and must keep to its names and its provider config all the same.
 */
function findLeftover(call: Call, name: string, namespace: string): ServingStackView | undefined {
  // An XR with no UID comes from a file, as in `plan`.
  if (xrOf(call).uid === undefined) return undefined;
  const lookup = lookupOf('leftover-stack', { ...SERVING_STACK, namespace, match: { name } });
  return answerTo(call, lookup)
    ?.map((document) => new ServingStackView(document))
    .find((stack) => !stack.isBeingDeleted);
}

/** The usual advice is to create a new XR, which the user has just done. While this one exists, the old stack may never go. */
function differsFromLeftover(refusal: Problem, name: string, namespace: string): Problem {
  const message = `differs from that of the previous XR of this name, which is still installed; change it back, or delete this XR, and create it again once ServingStack ${namespace}/${name} has gone`;
  return { ...refusal, message };
}
