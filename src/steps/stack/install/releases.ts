import { lt, parse } from 'semver';
import { ANNOTATION } from '../../../function/names.ts';
import { healthOf } from '../../../resources/health.ts';
import { annotated } from '../../../resources/metadata.ts';
import { objectOf } from '../../../resources/object.ts';
import type { ProviderConfigRef } from '../../../resources/provider-config.ts';
import { RELEASE, releaseOf } from '../../../resources/release.ts';
import { ReleaseView } from '../../../resources/views/release.ts';
import { groupBy } from '../../../util/group.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { WantedChart } from '../components/component.ts';
import type { InstalledResource } from '../installed.ts';
import type { Stack } from '../stack.ts';
import { claimOf, versionInClaim } from './claim.ts';
import type { Connection } from './connection.ts';

// Matches each chart with the Release that has installed it. Under another name or in another namespace, Helm would
// install a second release and orphan the first, so the installed names win.

export interface ChartComponent {
  readonly name: string;
  readonly chart: WantedChart;
}

type InstalledRelease = InstalledResource<ReleaseView>;

/** A Release is a component's if both give the same names. */
interface Match {
  readonly wanted: (component: ChartComponent) => readonly string[];
  readonly installed: (release: InstalledRelease) => readonly (string | undefined)[];
}

/** From the surest to the least sure. */
const MATCHES: readonly Match[] = [
  { wanted: ({ name }) => [name], installed: ({ key, component }) => [component ?? key] },
  // The component has been renamed, or another function composed the Release under another key.
  {
    wanted: ({ chart }) => [chart.releaseName, chart.namespace],
    installed: ({ resource }) => [resource.releaseName, resource.releaseNamespace],
  },
  {
    wanted: ({ chart }) => [chart.releaseName, chart.name],
    installed: ({ resource }) => [resource.releaseName, resource.chartName],
  },
  { wanted: ({ name }) => [name], installed: ({ key }) => [key] },
];

/** The installed Release of each chart that has one, by the name of its component. */
export function findReleases(
  { installed }: Stack,
  charts: readonly ChartComponent[],
  config: ProviderConfigRef,
): Map<string, InstalledRelease> {
  // A Release at the component's own key is the component's, whatever config it has.
  const atOwnKeys = charts.flatMap(({ name }) => {
    const found = installed.atKey(name);
    return found?.resource.kind === RELEASE.kind
      ? { ...found, resource: found.resource.as(ReleaseView) }
      : [];
  });
  const free = new Map(
    [...installed.releases(config), ...atOwnKeys].map((release) => [release.key, release]),
  );
  const found = new Map<string, InstalledRelease>();
  for (const match of MATCHES) {
    const byNames = groupBy(free.values(), (release) => JSON.stringify(match.installed(release)));
    for (const component of charts.filter(({ name }) => !found.has(name))) {
      const release = byNames.get(JSON.stringify(match.wanted(component)))?.shift();
      if (!release) continue;
      found.set(component.name, release);
      free.delete(release.key);
    }
  }
  return found;
}

/** The desired Release of a chart, and the claim on its Helm release. */
export function renderChart(
  stack: Stack,
  wanted: WantedChart,
  installed: InstalledRelease | undefined,
  connection: Connection,
): { release: JsonObject; claim: JsonObject } {
  const releaseName = installed?.resource.releaseName ?? wanted.releaseName;
  const namespace = installed?.resource.releaseNamespace ?? wanted.namespace;
  const release = installed?.resource;
  // The spec of a Release that is not the owner yet says nothing of the Helm release that it has found.
  const isOwn = release?.isOwner === true || release?.seesOwnInstall === true;
  const claimed = versionInClaim(stack, releaseName, namespace, connection.kubernetes);
  const found = release?.holds('Synced') ? (release.installedVersion ?? claimed) : undefined;
  const deployed = isOwn ? (release.deployedVersion ?? claimed) : undefined;
  const installedVersion = isOwn ? versionToKeep(release, deployed) : found;
  // What is taken over, from another function or from no one, is never downgraded. The installed version stays until
  // the Composition or the spec states some other version than it did at the takeover.
  const isTakeover = !isOwn || installed?.component === undefined;
  const skipsDowngrade =
    wanted.versionIsStated &&
    (isTakeover
      ? isOlder(wanted.version, installedVersion)
      : release.annotation(ANNOTATION.skippedDowngrade) === wanted.version);
  const version =
    wanted.versionIsStated && !skipsDowngrade ? wanted.version : (installedVersion ?? wanted.version);

  const chart = { ...wanted, releaseName, namespace, version };
  return {
    release: annotated(releaseOf(chart, connection.helm), {
      [ANNOTATION.skippedDowngrade]: skipsDowngrade ? wanted.version : undefined,
    }),
    claim: objectOf(claimOf({ ...chart, version: deployed ?? version }), connection.kubernetes),
  };
}

/**
 * The version that a Release of ours keeps if none is stated. One that fails may be asking for a version that cannot be
 * installed, so it goes back to the last one that was deployed. If it has never installed any, it has none to keep.
 */
function versionToKeep(release: ReleaseView, deployed: string | undefined): string | undefined {
  const isFailing = release.hasReported && healthOf(release).error !== undefined;
  if (!isFailing) return release.chartVersion;
  return release.hasNeverInstalled ? undefined : (deployed ?? release.chartVersion);
}

function isOlder(version: string, than: string | undefined): boolean {
  const [a, b] = [parse(version), parse(than)];
  return a !== null && b !== null && lt(a, b);
}
