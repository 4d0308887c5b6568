// A ModelService, its ApiKeys, and what an application reads from a key's Secret.
import type { Client } from './kube/client.ts';
import { kinds, type KubeObject, ref, type Ref } from './kube/objects.ts';

export const modelService = (namespace: string, name: string, spec: object = {}): KubeObject => ({
  ...ref(kinds.ModelService, name, namespace),
  spec,
});

/** Its Secret also gets the service's URL. */
export const apiKeyFor = ({ metadata }: Ref, name: string, spec: object = {}): KubeObject => ({
  ...ref(kinds.ApiKey, name, metadata.namespace),
  spec: { serviceRef: { name: metadata.name }, ...spec },
});

/** Waits until an ApiKey is Ready. */
export async function credentialsOf(kube: Client, key: Ref, timeout?: number) {
  const { metadata } = await kube.waitFor(key, 'Ready', timeout);
  const { data } = await kube.get(ref(kinds.Secret, metadata.name, metadata.namespace));
  const read = (field: string) => Buffer.from(data[field] ?? '', 'base64').toString();
  return { apiKey: read('OPENAI_API_KEY'), url: read('OPENAI_BASE_URL') };
}
