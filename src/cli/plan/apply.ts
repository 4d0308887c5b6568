// What an API server would store when a resource is applied, by kubectl or by Crossplane.
import { LABEL } from '../../function/names.ts';
import { merge, mergePatch, without } from '../../util/json-edit.ts';
import {
  asObject,
  fieldOf,
  isList,
  isObject,
  type Json,
  type JsonObject,
  sameJson,
} from '../../util/json.ts';
import { parseDocuments } from '../../yaml/documents.ts';
import { KEY_ANNOTATION, Stored } from './stored.ts';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** `wanted` in the place of `stored`. The status stays, and so do the labels and annotations that are Crossplane's. */
export function replaced(stored: Stored | undefined, wanted: Stored, now: number): Stored {
  const generation = stored?.generation ?? 1;
  return wanted.with({
    metadata: {
      creationTimestamp: timestampOf(now),
      ...stored?.metadata,
      ...wanted.metadata,
      generation: !stored || sameJson(stored.spec, wanted.spec) ? generation : generation + 1,
      labels: { ...crossplanesIn(stored?.labels), ...wanted.labels },
      annotations: { ...crossplanesIn(stored?.annotations), ...wanted.annotations },
    },
    status: (stored ?? wanted).json.status,
  });
}

export function timestampOf(time: number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

function crossplanesIn(entries: JsonObject = {}): JsonObject {
  return Object.fromEntries(Object.entries(entries).filter(([key]) => key.startsWith('crossplane.io/')));
}

/** A desired resource, with what Crossplane adds to it. One that is observed keeps its name. */
export function composed(xr: Stored, key: string, desired: JsonObject, observed: Stored | undefined): Stored {
  const { name, namespace } = observed ?? Stored.of(desired);
  const metadata = {
    name: name ?? `${xr.name ?? ''}-${key}`,
    namespace: xr.namespace ?? namespace,
    labels: { [LABEL.composite]: xr.label(LABEL.composite) ?? xr.name },
    annotations: { [KEY_ANNOTATION]: key },
    ownerReferences: [{ apiVersion: xr.apiVersion, kind: xr.kind, name: xr.name, controller: true }],
  };
  return Stored.of(merge(desired, { metadata }));
}

/**
 * `kubectl apply` keeps the fields that it did not write last time, such as those of a `kubectl patch`. If the live
 * resource has no record of the last time, the file is taken to be all that there is to be.
 */
export function withOthersFields(wanted: Stored, live: Stored | undefined): Stored {
  const record = parseDocuments(live?.annotation(LAST_APPLIED) ?? '');
  const last = record.ok ? record.value[0] : undefined;
  if (!live || !last) return wanted;
  return Stored.of(mergePatch(withoutApplied(without(live.json, 'status'), last), wanted.json));
}

function withoutApplied(live: JsonObject, applied: JsonObject): JsonObject {
  const entries = Object.entries(live).flatMap(([key, value]): [string, Json | undefined][] => {
    const field = fieldOf(applied, key);
    if (field === undefined) return [[key, value]];
    const rest = isObject(value) && isObject(field) ? withoutApplied(value, field) : {};
    return Object.keys(rest).length > 0 ? [[key, rest]] : [];
  });
  return Object.fromEntries(entries);
}

/** Fills in the defaults of an XRD's schema. */
export function withDefaults(value: JsonObject, { properties }: JsonObject): JsonObject {
  const fill = (field: Json | undefined, schema: JsonObject): Json | undefined => {
    if (isList(field)) return field.map((item) => fill(item, asObject(schema.items)) ?? null);
    return isObject(field) ? withDefaults(field, schema) : field;
  };
  const known = Object.entries(asObject(properties)).flatMap(([key, schema]): [string, Json][] => {
    const field = fill(fieldOf(value, key) ?? asObject(schema).default, asObject(schema));
    return field === undefined ? [] : [[key, field]];
  });
  return { ...value, ...Object.fromEntries(known) };
}
