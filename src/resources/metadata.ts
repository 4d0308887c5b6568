// Edits the metadata of a desired resource. An entry that is undefined adds nothing.
import { merge, withField } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';

type Entries = Readonly<Record<string, string | undefined>>;

export function annotated(resource: JsonObject, annotations: Entries): JsonObject {
  return hasAny(annotations) ? merge(resource, { metadata: { annotations } }) : resource;
}

export function labelled(resource: JsonObject, labels: Entries): JsonObject {
  return hasAny(labels) ? merge(resource, { metadata: { labels } }) : resource;
}

/** With no value it removes the label, which a resource that is carried forward would otherwise keep. */
export function withLabel(resource: JsonObject, key: string, value: string | undefined): JsonObject {
  return withField(resource, ['metadata', 'labels', key], value);
}

function hasAny(entries: Entries): boolean {
  return Object.values(entries).some((value) => value !== undefined);
}
