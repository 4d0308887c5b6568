// If a status has a field that the XRD lacks, Crossplane stores none of it, conditions included, and says why only in
// an event. So before a field is written for the first time, it is checked against the XR's schema.
import type { Call } from '../function/call.ts';
import { schemaOf } from '../function/lookup.ts';
import type { StatusField } from '../function/plan.ts';
import { formatFieldPath } from '../util/field-path.ts';
import { isList, isObject, type Json } from '../util/json.ts';
import { xrOf } from './views/resource.ts';
import { type SchemaPath, SchemaView } from './views/schema.ts';

export interface FittedStatus {
  /** The fields, without those parts of them that the XRD lacks. */
  readonly status: readonly StatusField[];
  /** The paths of those parts, for a message. */
  readonly lacking: readonly string[];
}

export function fitToSchema(call: Call, fields: readonly StatusField[]): FittedStatus {
  const xr = xrOf(call);
  const { apiVersion, kind } = xr;
  // A field that the XR has already is known to fit. So at rest the schema is not asked for, which saves a second call.
  const isKnownToFit = fields.every(({ path, value }) => hasFieldsOf(xr.valueAt(path), value));
  const schema = !isKnownToFit && apiVersion && kind ? schemaOf(call, 'xr', { apiVersion, kind }) : undefined;
  if (!schema) return { status: fields, lacking: [] };

  const view = new SchemaView(schema);
  const lacking = new Set<string>();
  function fit(path: SchemaPath, value: Json | undefined): Json | undefined {
    if (value !== undefined && view.lacks(path)) {
      lacking.add(formatFieldPath(path).replaceAll('[0]', '[]'));
      return undefined;
    }
    if (isList(value)) return value.map((item) => fit([...path, 0], item) ?? null);
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, each]) => [name, fit([...path, name], each)]),
    );
  }
  const status = fields.map(({ path, value }) => ({ path, value: fit(path, value) }));
  return { status, lacking: [...lacking] };
}

/** Whether the stored value has every field that the wanted one has. In a list, any item may have it. */
function hasFieldsOf(stored: Json | undefined, wanted: Json | undefined): boolean {
  const known = new Set(fieldNames(stored));
  return fieldNames(wanted).every((name) => known.has(name));
}

function fieldNames(value: Json | undefined, at = ''): string[] {
  if (value === undefined) return [];
  if (isList(value)) return [at, ...value.flatMap((item) => fieldNames(item, at))];
  const fields = isObject(value) ? Object.entries(value) : [];
  return [at, ...fields.flatMap(([name, each]) => fieldNames(each, `${at}.${name}`))];
}
