import { ResourceView } from '../../../resources/views/resource.ts';
import type { JsonObject } from '../../../util/json.ts';
import { LIMITS } from '../../../util/limits.ts';
import { failed, ok, type Result } from '../../../util/result.ts';
import type { Budget } from './budget.ts';
import type { Component } from './component.ts';

/** Reads a component's manifests from YAML texts or as they are. The error never quotes them. */
export function readManifests(
  source: string | readonly JsonObject[],
  budget: Budget,
): Result<readonly JsonObject[]> {
  const parsed = budget.read(source);
  if (!parsed.ok) return parsed;
  for (const [index, manifest] of parsed.value.entries()) {
    const { apiVersion, kind, name } = ResourceView.of(manifest);
    const [missing] =
      Object.entries({ apiVersion, kind, 'metadata.name': name }).find(([, value]) => !value) ?? [];
    if (missing) return failed(`manifest ${index + 1} needs ${missing}, as a string`);
  }
  return parsed;
}

/** Counts the manifests of an enabled component, each with the labels and the query that its Object gets. */
export function countExpanded(
  manifests: readonly JsonObject[],
  { labels, celQuery }: Partial<Pick<Component, 'labels' | 'celQuery'>>,
  budget: Budget,
): Result<readonly JsonObject[]> {
  const options = budget.expand({ labels, celQuery }, manifests.length);
  return options.ok ? budget.expand(manifests) : options;
}

/** No manifests at all is a mistake, and to act on it would uninstall the component. */
export function checkCount(manifests: readonly JsonObject[]): Result<readonly JsonObject[]> {
  if (manifests.length === 0) return failed('holds no manifests; add one, or set enabled: false');
  if (manifests.length <= LIMITS.manifests) return ok(manifests);
  return failed(
    `holds more than the limit of ${LIMITS.manifests} manifests; split the component, or use a chart`,
  );
}
