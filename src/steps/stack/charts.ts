// The charts that are installed, for the status. This is what Helm has deployed, which a spec may be ahead of.
import { CAPS, type ChartStatus } from '../../api/statuses.ts';
import type { Call } from '../../function/call.ts';
import { ReleaseView } from '../../resources/views/release.ts';
import { byText } from '../../util/text.ts';
import type { ComponentStatus } from './install/progress.ts';

export function installedCharts(call: Call, statuses: readonly ComponentStatus[]): ChartStatus[] | undefined {
  const charts = statuses.flatMap(({ name, resources }) =>
    resources.flatMap(({ key, resource, phase }) => {
      const isOurChart = phase === 'Owned' && ReleaseView.of(resource).chartName !== undefined;
      const version = isOurChart ? ReleaseView.observed(call, key)?.deployedVersion : undefined;
      return version === undefined ? [] : { name, version };
    }),
  );
  return charts.length > 0 ? charts.sort((a, b) => byText(a.name, b.name)).slice(0, CAPS.charts) : undefined;
}
