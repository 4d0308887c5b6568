// A Secret among a component's manifests.
import { ResourceView } from '../../resources/views/resource.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { asObject, isObject, type JsonObject, setField } from '../../util/json.ts';
import type { ComponentStatus } from './install/progress.ts';

function isSecret({ apiVersion, kind }: ResourceView): boolean {
  return apiVersion === 'v1' && kind === 'Secret';
}

/**
 * The API server moves `stringData` into `data`, and provider-kubernetes then fails to read back the field that it applied.
 * So it is moved beforehand. A value that is not text stays, for the API server to refuse.
 */
export function withoutStringData(manifest: JsonObject): JsonObject {
  const { stringData } = manifest;
  if (!isObject(stringData) || !isSecret(ResourceView.of(manifest))) return manifest;
  const data = { ...asObject(manifest.data) };
  for (const [name, value] of Object.entries(stringData)) {
    if (typeof value !== 'string') return manifest;
    setField(data, name, Buffer.from(value).toString('base64'));
  }
  return { ...manifest, stringData: undefined, data };
}

/** The components that hold a Secret. Its data is in its Object, so whoever may read Objects can read it. */
export function componentsWithSecrets(components: readonly ComponentStatus[]): string[] {
  return components
    .filter(({ resources }) => resources.some(({ resource }) => isSecret(ObjectView.of(resource).manifest)))
    .map(({ name }) => name);
}
