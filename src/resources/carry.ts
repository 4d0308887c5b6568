import type { Call } from '../function/call.ts';
import { ANNOTATION } from '../function/names.ts';
import { withField, without } from '../util/json-edit.ts';
import { asObject, type JsonObject } from '../util/json.ts';
import { neverDeleting } from './set-policies.ts';
import { ObjectView } from './views/object.ts';
import { ResourceView } from './views/resource.ts';

const OURS_TO_SET: readonly string[] = [ANNOTATION.externalName, ANNOTATION.pollInterval];

/**
 * An observed resource as a desired one. Crossplane deletes whatever a pipeline omits, so this is how a step leaves a
 * resource as it is. The one change is that a namespace or a CRD loses the Delete policy, if another function gave it that.
 */
export function carryForward(observed: ResourceView): JsonObject {
  const { apiVersion, kind, name, namespace, spec } = observed;
  const resource = {
    ...(spec
      ? { spec: withoutControllersFields(spec) }
      : without(asObject(observed.document.get()), 'status')),
    apiVersion,
    kind,
    metadata: {
      name,
      namespace,
      labels: withoutCrossplanes(observed.labels),
      annotations: withoutCrossplanes(observed.annotations),
    },
  };
  return ObjectView.of(resource).holdsSharedKind ? neverDeleting(resource) : resource;
}

/** Carries forward the observed resource with this key, if there is one. */
export function carryKey(call: Call, key: string): JsonObject | undefined {
  const observed = ResourceView.observed(call, key);
  return observed && carryForward(observed);
}

/** A composed XR's own controller writes these fields of its spec. */
function withoutControllersFields(spec: JsonObject): JsonObject {
  return ['resourceRefs', 'compositionRevisionRef'].reduce(
    (rest, field) => withField(rest, ['crossplane', field], undefined),
    spec,
  );
}

/** To apply the labels and annotations that Crossplane's controllers write would be to fight them for those fields. */
function withoutCrossplanes(entries: JsonObject): JsonObject | undefined {
  const kept = Object.entries(entries).filter(
    ([key]) =>
      OURS_TO_SET.includes(key) || !/^(?:(?:usage\.)?crossplane\.io|kubectl\.kubernetes\.io)\//.test(key),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
