// An XR's `versions` may hold keys for the charts of other Compositions, so a key that names no chart is not refused.
import { nearestTo } from '../../../input/problem.ts';
import { formatFieldPath } from '../../../util/field-path.ts';
import type { Stack } from '../stack.ts';
import type { Component } from './component.ts';

const MAX_LISTED = 16;

export interface IgnoredVersion {
  readonly field: string;
  /** The key that was probably meant. */
  readonly meant: string | undefined;
}

export function ignoredVersions(stack: Stack, components: readonly Component[]): IgnoredVersion[] {
  const keys = new Map(
    components.flatMap(({ name, content }) =>
      content.type === 'chart' ? [[name, content.chart.versionKey]] : [],
    ),
  );
  const known = [...keys.values()];
  return Object.keys(stack.spec.versions ?? {})
    .filter((key) => !known.includes(key))
    .sort()
    .slice(0, MAX_LISTED)
    .map((key) => ({
      field: formatFieldPath(stack.pathOf('versions', key)),
      meant: keys.get(key) ?? nearestTo(key, known),
    }));
}
