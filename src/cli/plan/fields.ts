// Names the fields in which two versions of a resource differ. It never gives a value, as any of them may be a secret.
import { ALL_POLICIES } from '../../resources/policies.ts';
import { formatFieldPath, type FieldPath } from '../../util/field-path.ts';
import { merge, without } from '../../util/json-edit.ts';
import { asObject, fieldOf, isObject, type Json, type JsonObject, sameJson } from '../../util/json.ts';
import { managedOf } from './managed.ts';
import type { Stored } from './stored.ts';

/** What the providers' CRDs fill in. A live resource has these, and a desired one does not. */
const PROVIDER_DEFAULTS = {
  managementPolicies: ALL_POLICIES,
  readiness: { policy: 'SuccessfulCreate' },
  forProvider: { deletionPropagationPolicy: 'Background', maxHistory: 20 },
};

/** The fields of an Object are named from the root of its manifest, and those of a Release from its `forProvider`. */
export function changedFields(before: Stored, after: Stored): string[] {
  const [old, next] = [comparable(before), comparable(after)];
  const paths = [...differences(old.exact, next.exact), ...differences(old.typed, next.typed)];
  return paths.map(formatFieldPath).sort();
}

/** `exact` is the free-form part, in which `false` and an absent field differ. In `typed` they mean the same. */
function comparable(resource: Stored): { exact: JsonObject; typed: JsonObject } {
  if (!managedOf(resource)) {
    const labels = Object.entries(resource.labels).filter(([key]) => !key.startsWith('crossplane.io/'));
    const exact = {
      metadata: { labels: Object.fromEntries(labels) },
      spec: without(resource.spec ?? {}, 'crossplane'),
    };
    return { exact, typed: {} };
  }
  const { forProvider, ...settings } = merge(PROVIDER_DEFAULTS, resource.spec);
  const { manifest, values, ...options } = asObject(forProvider);
  return {
    exact: manifest === undefined ? { values: values ?? {} } : asObject(manifest),
    typed: withoutZeros({ ...settings, ...options }),
  };
}

/** A provider that writes a resource back spells out some of the fields that were absent. */
function withoutZeros(object: JsonObject): JsonObject {
  const entries = Object.entries(object)
    .map(([key, value]): [string, Json | undefined] => [key, isObject(value) ? withoutZeros(value) : value])
    .filter(([, value]) => Boolean(value) && !sameJson(value, {}));
  return Object.fromEntries(entries);
}

/** A list counts as one field. */
function differences(a: Json | undefined, b: Json | undefined, path: FieldPath = []): FieldPath[] {
  if (sameJson(a, b)) return [];
  if (!isObject(a ?? {}) || !isObject(b ?? {})) return [path];
  const [left, right] = [asObject(a), asObject(b)];
  const keys = new Set([...Object.keys(left), ...Object.keys(right)]);
  const inner = [...keys].flatMap((key) =>
    differences(fieldOf(left, key), fieldOf(right, key), [...path, key]),
  );
  return inner.length > 0 ? inner : [path];
}
