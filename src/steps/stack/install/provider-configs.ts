// The provider configs that the stack composes from `secrets`, one for each provider.
import { readsSecret } from '../../../api/secrets.ts';
import { KEY } from '../../../function/names.ts';
import { formatProblem, problem } from '../../../input/problem.ts';
import { carryForward } from '../../../resources/carry.ts';
import { composedName, pythonChildName } from '../../../resources/naming.ts';
import {
  HELM_CONFIG,
  KUBERNETES_CONFIG,
  type ProviderConfigRef,
} from '../../../resources/provider-config.ts';
import { RELEASE } from '../../../resources/release.ts';
import { ProviderConfigView } from '../../../resources/views/provider-config.ts';
import { xrOf } from '../../../resources/views/resource.ts';
import { type JsonObject, sameJson } from '../../../util/json.ts';
import type { Unavailable } from '../components/config-map.ts';
import type { InstalledResource } from '../installed.ts';
import type { Stack } from '../stack.ts';
import type { RenderedComponent } from './rendered.ts';

const CONFIG_TYPES = { [KEY.kubernetesConfig]: KUBERNETES_CONFIG, [KEY.helmConfig]: HELM_CONFIG };
type ConfigComponent = keyof typeof CONFIG_TYPES;

export function isConfigComponent(name: string): boolean {
  return Object.hasOwn(CONFIG_TYPES, name);
}

export interface OwnConfig {
  readonly ref: ProviderConfigRef;
  readonly component: RenderedComponent;
}

/** With no `spec`, the credentials have not come yet, and a config that exists is carried forward. */
export function ownConfig(stack: Stack, name: ConfigComponent, spec: JsonObject | undefined): OwnConfig {
  const type = CONFIG_TYPES[name];
  const installed = stack.installed.ofComponent(name) ?? (spec && leftByAnotherFunction(stack, type, spec));
  const key = installed?.key ?? name;
  const configName = installed?.resource.name ?? newConfigName(stack, key);
  const resource = spec
    ? { metadata: { name: configName }, spec, ...type }
    : installed && carryForward(installed.resource);
  const waiting = { isError: false, message: 'secrets has no Kubeconfig yet' };
  return {
    ref: { kind: 'ProviderConfig', name: configName },
    component: {
      name,
      required: true,
      dependsOn: [],
      resources: resource ? [{ key, resource }] : [],
      unavailable: spec ? undefined : waiting,
    },
  };
}

function newConfigName({ call, input }: Stack, key: string): string {
  const suffix = input.providerConfigSuffix;
  return suffix === undefined ? composedName(call, key) : pythonChildName(xrOf(call).name ?? '', suffix);
}

/** A config under some other key that reads the same kubeconfig. */
function leftByAnotherFunction(
  { input, installed }: Stack,
  type: (typeof CONFIG_TYPES)[ConfigComponent],
  spec: JsonObject,
): InstalledResource | undefined {
  if (!input.keepUnclaimed) return undefined;
  const { kubeconfigRef } = ProviderConfigView.of({ spec });
  return installed.all.find(
    ({ resource }) =>
      resource.kind === type.kind &&
      resource.apiVersion === type.apiVersion &&
      sameJson(resource.as(ProviderConfigView).kubeconfigRef, kubeconfigRef),
  );
}

/**
 * provider-helm reads a namespaced config's Secrets from the Release's own namespace, whatever the config says. If a
 * Release syncs all the same, a copy of the Secret must be there.
 */
export function secretOutOfHelmsReach(stack: Stack): Unavailable | undefined {
  const { installed, namespace, spec } = stack;
  const index = (spec.secrets ?? []).findIndex(
    (secret) => readsSecret(secret) && (secret.namespace ?? namespace) !== namespace,
  );
  if (
    index < 0 ||
    installed.all.some(({ resource }) => resource.kind === RELEASE.kind && resource.holds('Synced'))
  )
    return undefined;
  const fix = `provider-helm reads Secrets only from the stack's own namespace; copy the Secret to ${namespace}, and remove this field`;
  return {
    isError: true,
    message: formatProblem(problem([...stack.pathOf('secrets'), index, 'namespace'], fix)),
  };
}
