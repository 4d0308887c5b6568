// An InferenceCluster's spec, as its ServingStack gets it.
import type { ClusterSpec } from '../../api/stack-spec.ts';
import type { Settings } from '../../input/settings.ts';
import { conditionOf } from '../../resources/observed.ts';
import type { Document } from '../../util/document.ts';
import { withField, without } from '../../util/json-edit.ts';
import type { JsonObject } from '../../util/json.ts';

const NAMES = ['name', 'namespace', 'className'].map((field) => ['gateway', field]);
const CONFIG_REF = ['providerConfigRef'];

/** Whether the ServingStack has installed something through its provider config. */
export function isInUse(stack: Document | undefined): boolean {
  return (
    conditionOf(stack, 'ComponentsReady')?.status === true ||
    stack?.get('status', 'gateway', 'address') !== undefined
  );
}

/** To the ServingStack a default looks stated, and it would refuse a new one. So the names that it has win here. */
export function forwardedSpec(
  { spec, stated }: Settings<unknown, ClusterSpec>,
  stack: Document | undefined,
): JsonObject {
  const forwarded = without(spec, 'namespace', 'scheduling', 'allowedNamespaces');
  if (stack?.get('spec') === undefined) return forwarded;
  const keepsConfig =
    isInUse(stack) && spec.providerConfigRef && stack.get('spec', ...CONFIG_REF) !== undefined;
  return [...NAMES, ...(keepsConfig ? [CONFIG_REF] : [])]
    .filter((path) => stated(path === CONFIG_REF ? [...path, 'name'] : path) === undefined)
    .reduce((result, path) => withField(result, path, stack.get('spec', ...path)), forwarded);
}
