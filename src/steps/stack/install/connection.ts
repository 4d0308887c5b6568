import { readsSecret } from '../../../api/secrets.ts';
import { KEY } from '../../../function/names.ts';
import { formatProblem, type Parsed, problem } from '../../../input/problem.ts';
import { carryForward } from '../../../resources/carry.ts';
import { composedName } from '../../../resources/naming.ts';
import { conditionOf, docHealth } from '../../../resources/observed.ts';
import {
  configSpec,
  existingConfig,
  HELM_CONFIG,
  KUBERNETES_CONFIG,
  NO_CREDENTIALS,
  type ProviderConfigRef,
  readConfigRef,
} from '../../../resources/provider-config.ts';
import { RELEASE } from '../../../resources/release.ts';
import type { Document } from '../../../util/document.ts';
import { merge } from '../../../util/json-edit.ts';
import { dig, type JsonObject, sameJson } from '../../../util/json.ts';
import { failed, ok } from '../../../util/result.ts';
import { BUILT_IN } from '../components/built-in.ts';
import type { Member, Stack, Trouble, Unit } from '../components/component.ts';

const CONFIG_REF = ['spec', 'providerConfigRef'] as const;

/** How the stack's resources reach the workload cluster. */
export interface Connection {
  readonly kubernetes: ProviderConfigRef;
  readonly helm: ProviderConfigRef;
  /** The provider configs to compose: none if the user brings their own. */
  readonly units: readonly Unit[];
  /** True while the credentials have not come. What is observed then keeps the config that it has. */
  readonly pending: boolean;
}

export function connect(stack: Stack, usesHelm: boolean): Parsed<Connection> {
  const { call } = stack;
  const named = existingConfig(stack.spec);
  const existing = named && (configInUse(stack) ?? named);
  if (existing) return ok({ kubernetes: existing, helm: existing, units: [], pending: false });

  const spec = configSpec(stack.spec.secrets, stack.namespace);
  const mayComeLate = stack.mayComeLate || (stack.input.dependsOn ?? []).length > 0;
  if (!spec && !mayComeLate) return failed([problem(stack.pathOf('secrets'), NO_CREDENTIALS)]);

  const unit = (key: string, type: JsonObject, unusable?: Trouble): Unit => {
    const observed = call.observed.get(key);
    const resource = spec ? { ...type, spec } : observed && carryForward(observed);
    const trouble = spec ? unusable : { failing: false, message: 'secrets has no Kubeconfig yet' };
    return {
      name: key,
      required: true,
      dependsOn: [],
      members: resource ? [{ key, resource }] : [],
      trouble,
    };
  };
  const ref = (key: string): ProviderConfigRef => ({ kind: 'ProviderConfig', name: composedName(call, key) });
  const helm =
    usesHelm || call.observed.has(KEY.helmConfig)
      ? [unit(KEY.helmConfig, HELM_CONFIG, usesHelm ? secretOutOfReach(stack) : undefined)]
      : [];
  return ok({
    kubernetes: ref(KEY.kubernetesConfig),
    helm: ref(KEY.helmConfig),
    units: [unit(KEY.kubernetesConfig, KUBERNETES_CONFIG), ...helm],
    pending: !spec,
  });
}

/**
 * provider-helm reads a namespaced config's Secrets from the Release's own namespace, whatever the config says.
 * A Release that syncs all the same shows that a copy is there.
 */
function secretOutOfReach(stack: Stack): Trouble | undefined {
  const { call, namespace, spec } = stack;
  const index = (spec.secrets ?? []).findIndex(
    (secret) => readsSecret(secret) && (secret.namespace ?? namespace) !== namespace,
  );
  const syncs = (resource: Document): boolean =>
    resource.get('kind') === RELEASE.kind && conditionOf(resource, 'Synced')?.status === true;
  if (index < 0 || [...call.observed.values()].some(syncs)) return undefined;
  const fix = `provider-helm reads Secrets only from the stack's own namespace; copy the Secret to ${namespace}, and remove this field`;
  return {
    failing: true,
    message: formatProblem(problem([...stack.pathOf('secrets'), index, 'namespace'], fix)),
  };
}

/** A config that only the Composition names is a default, and the one that is in use wins over it. */
function configInUse({ call, stated }: Stack): ProviderConfigRef | undefined {
  if (stated(['providerConfigRef', 'name']) !== undefined || call.observed.has(KEY.kubernetesConfig))
    return undefined;
  const installed = BUILT_IN.map((key) => call.observed.get(key)).find(
    (observed) => docHealth(observed).ready,
  );
  return readConfigRef(installed?.get(...CONFIG_REF));
}

export function keepConfig({ call }: Stack, { key, resource }: Member): Member {
  const providerConfigRef = readConfigRef(call.observed.get(key)?.get(...CONFIG_REF));
  return { key, resource: merge(resource, { spec: { providerConfigRef } }) };
}

/** Another config may lead to another cluster. Until something is installed, a misspelt one can be put right. */
export function movesConfig({ call }: Stack, { key, resource }: Member): boolean {
  const observed = call.observed.get(key);
  const before = readConfigRef(observed?.get(...CONFIG_REF));
  return before !== undefined && !sameJson(before, dig(resource, CONFIG_REF)) && docHealth(observed).ready;
}
