// How the stack's resources reach the workload cluster. Another provider config may lead to another cluster, where the
// providers would install everything afresh and orphan what they had. So once something is installed through a config,
// the stack moves away from it only if that config no longer exists.
import { answerTo } from '../../../function/lookup.ts';
import { KEY, LABEL } from '../../../function/names.ts';
import { type Parsed, problem } from '../../../input/problem.ts';
import { providerConfigMoved } from '../../../input/safeguards.ts';
import { healthOf } from '../../../resources/health.ts';
import { OBJECT } from '../../../resources/object.ts';
import {
  configLookup,
  configSpec,
  existingConfig,
  HELM_CONFIG,
  KUBERNETES_CONFIG,
  NO_CREDENTIALS,
  type ProviderConfigRef,
} from '../../../resources/provider-config.ts';
import { RELEASE } from '../../../resources/release.ts';
import { asManaged } from '../../../resources/views/as-managed.ts';
import type { ManagedView } from '../../../resources/views/managed.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { type JsonObject, sameJson } from '../../../util/json.ts';
import { failed, ok } from '../../../util/result.ts';
import type { Component } from '../components/component.ts';
import type { Stack } from '../stack.ts';
import { ownConfig, secretOutOfHelmsReach } from './provider-configs.ts';
import type { RenderedComponent } from './rendered.ts';

export interface Connection {
  readonly kubernetes: ProviderConfigRef;
  readonly helm: ProviderConfigRef;
  /** The provider configs to compose: none if the user brings their own. */
  readonly components: readonly RenderedComponent[];
}

export function connect(stack: Stack, components: readonly Component[]): Parsed<Connection> {
  const { call, input, namespace } = stack;
  const named = existingConfig(stack.spec);
  const spec = configSpec(stack.spec.secrets, namespace);
  const mayComeLate = stack.mayComeLate || (input.dependsOn ?? []).length > 0;
  if (!named && !spec && !mayComeLate) return failed([problem(stack.pathOf('secrets'), NO_CREDENTIALS)]);

  const usesHelm = components.some(({ enabled, content }) => enabled && content.type === 'chart');
  const wanted = named
    ? { kubernetes: named, helm: named, components: [] }
    : throughOwnConfigs(stack, spec, usesHelm);
  const inUse = configsInUse(stack, components, wanted);
  const lookups = [
    inUse.kubernetes && configLookup(KUBERNETES_CONFIG.apiVersion, inUse.kubernetes, namespace),
    inUse.helm && configLookup(HELM_CONFIG.apiVersion, inUse.helm, namespace),
  ].filter((lookup) => lookup !== undefined);
  if (lookups.length === 0) return ok(wanted);

  // The wanted config differs from the one in use.
  const hasOwnConfigs = stack.installed.ofComponent(KEY.kubernetesConfig) !== undefined;
  const staying: Connection = {
    kubernetes: inUse.kubernetes ?? inUse.helm ?? wanted.kubernetes,
    helm: inUse.helm ?? inUse.kubernetes ?? wanted.helm,
    components: hasOwnConfigs ? throughOwnConfigs(stack, spec, usesHelm).components : [],
  };
  const isOnlyDefault = named && stack.stated(['providerConfigRef', 'name']) === undefined && !hasOwnConfigs;
  if (isOnlyDefault || (!named && !spec)) return ok(staying);
  const answers = lookups.map((lookup) => answerTo(call, lookup));
  if (answers.some((answer) => answer?.[0])) return failed([providerConfigMoved(stack)]);
  return ok(answers.includes(undefined) ? staying : wanted);
}

function throughOwnConfigs(stack: Stack, spec: JsonObject | undefined, usesHelm: boolean): Connection {
  const kubernetes = ownConfig(stack, KEY.kubernetesConfig, spec);
  const helm = ownConfig(stack, KEY.helmConfig, spec);
  const unavailable = helm.component.unavailable ?? (usesHelm ? secretOutOfHelmsReach(stack) : undefined);
  const needsHelm = usesHelm || stack.installed.ofComponent(KEY.helmConfig) !== undefined;
  return {
    kubernetes: kubernetes.ref,
    helm: helm.ref,
    components: [kubernetes.component, ...(needsHelm ? [{ ...helm.component, unavailable }] : [])],
  };
}

/** For each provider, a config other than the wanted one through which one of the components is installed. */
function configsInUse(
  { installed }: Stack,
  components: readonly Component[],
  wanted: Connection,
): Partial<Pick<Connection, 'kubernetes' | 'helm'>> {
  const names = new Set(components.filter(({ enabled }) => enabled).map(({ name }) => name));
  const own = installed.all.flatMap(({ key, component, resource }) =>
    names.has(component ?? key) ? (asManaged(resource) ?? []) : [],
  );
  const inUse = (kind: string, config: ProviderConfigRef): ProviderConfigRef | undefined =>
    own.find(
      (each) =>
        each.kind === kind && !sameJson(each.providerConfigRef ?? config, config) && mayHaveInstalled(each),
    )?.providerConfigRef;
  return { kubernetes: inUse(OBJECT.kind, wanted.kubernetes), helm: inUse(RELEASE.kind, wanted.helm) };
}

/** False only for a resource that has done nothing but fail. Until one succeeds, a wrong config can be put right. */
function mayHaveInstalled(resource: ManagedView): boolean {
  const object = resource.as(ObjectView);
  const passedOwnershipCheck = resource.label(LABEL.owner) !== undefined && resource.may('Update');
  const hasFailed = healthOf(resource).error !== undefined;
  return (
    !hasFailed ||
    resource.isReady ||
    resource.hasCreated ||
    passedOwnershipCheck ||
    object.snapshot !== undefined
  );
}
