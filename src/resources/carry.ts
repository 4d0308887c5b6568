import { ANNOTATION } from '../function/names.ts';
import type { Document } from '../util/document.ts';
import { withField, without } from '../util/json-edit.ts';
import { asObject, isObject, type Json, type JsonObject } from '../util/json.ts';
import { deletesRemote, isContainer, MANIFEST, WITHOUT_DELETE } from './object.ts';
import { nameOf, namespaceOf } from './observed.ts';

const OURS_TO_SET: readonly string[] = [ANNOTATION.externalName, ANNOTATION.pollInterval];

/** An observed resource as a desired one. Crossplane deletes what a pipeline omits; this changes nothing. */
export function carryForward(observed: Document): JsonObject {
  const spec = observed.get('spec');
  return {
    ...(isObject(spec) ? { spec: carriedSpec(observed, spec) } : without(asObject(observed.get()), 'status')),
    apiVersion: observed.get('apiVersion'),
    kind: observed.get('kind'),
    metadata: {
      name: nameOf(observed),
      namespace: namespaceOf(observed),
      labels: withoutCrossplanes(observed.get('metadata', 'labels')),
      annotations: withoutCrossplanes(observed.get('metadata', 'annotations')),
    },
  };
}

/** Whether dropping this resource would delete a namespace or a CRD, as with one that another function composed. */
export function wouldDeleteContainer(observed: Document): boolean {
  return (
    isContainer(observed.get(...MANIFEST, 'kind')) &&
    deletesRemote(observed.get('spec', 'managementPolicies'))
  );
}

function carriedSpec(observed: Document, spec: JsonObject): JsonObject {
  if (wouldDeleteContainer(observed)) return { ...spec, managementPolicies: WITHOUT_DELETE };
  // A composed XR's own controller writes these.
  return ['resourceRefs', 'compositionRevisionRef'].reduce(
    (rest, field) => withField(rest, ['crossplane', field], undefined),
    spec,
  );
}

/** Claiming what Crossplane's controllers write would fight them for it. */
function withoutCrossplanes(map: Json | undefined): JsonObject | undefined {
  const kept = Object.entries(asObject(map)).filter(
    ([key]) =>
      OURS_TO_SET.includes(key) || !/^(?:(?:usage\.)?crossplane\.io|kubectl\.kubernetes\.io)\//.test(key),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
