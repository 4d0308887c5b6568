import type { Requirement } from '../../../function/plan.ts';
import { asObject, dig, type JsonObject } from '../../../util/json.ts';
import { LIMITS } from '../../../util/limits.ts';
import { failed, ok, type Result } from '../../../util/result.ts';
import type { ConfigMapRef, Stack, Trouble } from './component.ts';
import { checkCount, readManifests } from './manifests.ts';

/** Asks for a ConfigMap, and reads the manifests in it once it has come. */
export function manifestsInConfigMap(
  stack: Stack,
  { name, namespace = stack.namespace, key }: ConfigMapRef,
  requirements: Map<string, Requirement>,
): Result<readonly JsonObject[], Trouble> {
  const lookup = `configmap/${namespace}/${name}`;
  const title = `ConfigMap ${namespace}/${name}`;
  const bad = (message: string): Result<never, Trouble> => failed({ failing: true, message });
  requirements.set(lookup, { apiVersion: 'v1', kind: 'ConfigMap', namespace, match: { name } });

  const answer = stack.call.required.get(lookup);
  if (!answer) return failed({ failing: false, message: `${title} is being looked up` });
  if (!answer[0]) return bad(`${title} does not exist; create it, or switch the component off`);

  const data = asObject(answer[0].get('data'));
  const manifests: JsonObject[] = [];
  for (const each of key === undefined ? Object.keys(data).sort() : [key]) {
    const text = dig(data, [each]);
    // kubectl puts a file that is not UTF-8 under binaryData.
    if (typeof text !== 'string') return bad(`${title} has no text under data.${each}; add it, as UTF-8`);
    const read = readManifests(text, stack.budget);
    if (!read.ok) return bad(`${title}, key ${each}: ${read.error}`);
    manifests.push(...read.value.slice(0, LIMITS.manifests + 1));
  }
  const [binary] = key === undefined ? Object.keys(asObject(answer[0].get('binaryData'))).sort() : [];
  if (binary !== undefined) return bad(`${title} has ${binary} under binaryData; save the file as UTF-8`);
  const counted = checkCount(manifests);
  return counted.ok ? ok(manifests) : bad(`${title} ${counted.error}`);
}
