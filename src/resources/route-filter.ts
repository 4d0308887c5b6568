// Builds Envoy Gateway's HTTPRouteFilter. A rule whose filter is missing answers 500.
import { ENVOY_GROUP } from '../function/names.ts';
import type { Json, JsonObject } from '../util/json.ts';

const KIND = 'HTTPRouteFilter';

export function routeFilterOf(metadata: { name: string; namespace: string }, spec: JsonObject): JsonObject {
  return { apiVersion: `${ENVOY_GROUP}/v1alpha1`, kind: KIND, metadata, spec };
}

/** The entry of a rule's `filters` that uses the HTTPRouteFilter of this name. */
export function useFilter(name: string): JsonObject {
  return { type: 'ExtensionRef', extensionRef: { group: ENVOY_GROUP, kind: KIND, name } };
}

/**
 * The spec of a filter that answers with JSON. Envoy reads the body as a format string, and one stray `%` makes it refuse the
 * routes of every tenant. In JSON that can only be inside a string, so it is written as an escape.
 */
export function directResponse(statusCode: number, body: Json): JsonObject {
  const inline = JSON.stringify(body).replaceAll('%', '\\u0025');
  return {
    directResponse: { statusCode, contentType: 'application/json', body: { type: 'Inline', inline } },
  };
}
