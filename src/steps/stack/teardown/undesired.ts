// Whose each resource is. The observed state also holds those of later steps, and of a function that ours replaced.
import { ANNOTATION } from '../../../function/names.ts';
import type { Call } from '../../../function/plan.ts';
import { composedName } from '../../../resources/naming.ts';
import { annotationOf } from '../../../resources/observed.ts';
import { USAGE } from '../../../resources/usage.ts';
import type { Document } from '../../../util/document.ts';
import { merge } from '../../../util/json-edit.ts';
import { asObject, type JsonObject } from '../../../util/json.ts';
import type { Stack } from '../components/component.ts';

/** An observed resource that nothing has asked for in this pass. */
export interface Spare {
  readonly key: string;
  readonly observed: Document;
  /** The component that it was composed for. Undefined for one that this step did not compose. */
  readonly owner: string | undefined;
  readonly isUsage: boolean;
}

/** Names a resource, and marks it as this step's. */
export function owned(
  { call, namespace, input }: Stack,
  key: string,
  owner: string,
  resource: JsonObject,
): JsonObject {
  const metadata = {
    name: composedName(call, key),
    namespace: input.namespace === undefined ? undefined : namespace,
    annotations: { [ANNOTATION.component]: owner },
  };
  return { ...resource, metadata: merge(asObject(resource.metadata), metadata) };
}

/** The observed resources that are not in `taken` and that no earlier step wants, in order of key. */
export function spareResources(call: Call, taken: { has(key: string): boolean }): Spare[] {
  const keys = [...call.observed.keys()].filter((key) => !taken.has(key) && !call.earlier.resources.has(key));
  return keys.sort().flatMap((key) => {
    const observed = call.observed.get(key);
    if (!observed) return [];
    const owner = annotationOf(observed, ANNOTATION.component);
    return [{ key, observed, owner, isUsage: observed.get('kind') === USAGE.kind }];
  });
}

/** Whether a key is of the form that one of this component's manifests would get. */
export function isNamedAfter(key: string, component: string): boolean {
  return key.startsWith(`${component}-`);
}

export function isKept({ input }: Stack, key: string): boolean {
  return (input.keep ?? []).some((pattern) =>
    pattern.endsWith('*') ? key.startsWith(pattern.slice(0, -1)) : key === pattern,
  );
}
