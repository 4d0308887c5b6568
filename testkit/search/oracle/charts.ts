// What no XR may do to a Helm release, even to one that it has adopted.
import type { Change } from '../../model/workload.ts';
import type { Intent } from '../intent.ts';

/** No component installs this chart, though its release may have the name of a component's. */
export const ANOTHER_CHART = 'another-chart';

/** Why the write is wrong, if it is. `history` has every Intent since the last calm. */
export function harmToRelease({ before, after }: Change, history: readonly Intent[]): string | undefined {
  if (before.kind !== 'HelmRelease') return undefined;
  if (before.spec.chart === ANOTHER_CHART) return 'which is a release of another chart';
  const [from, to] = [before, after ?? before].map(({ spec }) => spec.version);
  if (from === to) return undefined;

  const stated = history.map(
    ({ composition }) => composition.components.find(({ id }) => id === before.metadata.name)?.chart?.version,
  );
  // A version that was stated before the adoption is no request to go back to it.
  const isUpgrade = to.localeCompare(from, 'en', { numeric: true }) > 0;
  const wasAsked = stated.includes(to) && (isUpgrade || to !== stated[0]);
  return wasAsked ? undefined : `from ${from} to ${to}, and no one asked for that`;
}
