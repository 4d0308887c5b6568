// A ConfigMap can change or vanish with no change to the XR. So what is wrong with one never freezes the XR: it only
// keeps its own component from being ready, and what that component has installed stays.
import { answerTo, type Lookup } from '../../../function/lookup.ts';
import { ConfigMapView } from '../../../resources/views/config-map.ts';
import { fieldOf, type JsonObject } from '../../../util/json.ts';
import { LIMITS } from '../../../util/limits.ts';
import { failed, type Result } from '../../../util/result.ts';
import type { Stack } from '../stack.ts';
import type { Component, ConfigMapRef } from './component.ts';
import { checkCount, countExpanded, readManifests } from './manifests.ts';

/** Why a component's resources cannot be worked out in this pass. */
export interface Unavailable {
  /** True if someone must act, and false if waiting will do. */
  readonly isError: boolean;
  readonly message: string;
}

function configMapLookup(stack: Stack, { name, namespace = stack.namespace }: ConfigMapRef): Lookup {
  return {
    name: `configmap/${namespace}/${name}`,
    requirement: { apiVersion: 'v1', kind: 'ConfigMap', namespace, match: { name } },
  };
}

/** How a message about a ConfigMap starts. `plan` looks for it. */
export function configMapTitle(namespace: string, name: string): string {
  return `ConfigMap ${namespace}/${name}`;
}

export function manifestsInConfigMap(
  stack: Stack,
  component: Component,
  ref: ConfigMapRef,
): Result<readonly JsonObject[], Unavailable> {
  const { name, namespace = stack.namespace, key } = ref;
  const title = configMapTitle(namespace, name);
  const error = (message: string): Result<never, Unavailable> => failed({ isError: true, message });

  const answer = answerTo(stack.call, configMapLookup(stack, ref));
  if (!answer) return failed({ isError: false, message: `${title} is being looked up` });
  if (!answer[0]) return error(`${title} does not exist; create it, or switch the component off`);

  const configMap = new ConfigMapView(answer[0]);
  const { data } = configMap;
  const manifests: JsonObject[] = [];
  for (const each of key === undefined ? sortedKeys(data) : [key]) {
    const text = fieldOf(data, each);
    if (typeof text !== 'string') return error(`${title} has no text under data.${each}; add it, as UTF-8`);
    const read = readManifests(text, stack.budget);
    if (!read.ok) return error(`${title}, key ${each}: ${read.error}`);
    manifests.push(...read.value.slice(0, LIMITS.manifests + 1));
  }
  const [binary] = key === undefined ? sortedKeys(configMap.binaryData) : [];
  if (binary !== undefined) return error(`${title} has ${binary} under binaryData; save the file as UTF-8`);
  const counted = checkCount(manifests);
  if (!counted.ok) return error(`${title} ${counted.error}`);
  const expanded = countExpanded(manifests, component, stack.budget);
  return expanded.ok ? expanded : error(`${title}: ${expanded.error}`);
}

/** Many components can name one ConfigMap. A request's maps are decoded once, so they all get the same map. */
const keysInOrder = new WeakMap<JsonObject, readonly string[]>();

function sortedKeys(map: JsonObject): readonly string[] {
  const keys = keysInOrder.get(map) ?? Object.keys(map).sort();
  keysInOrder.set(map, keys);
  return keys;
}
