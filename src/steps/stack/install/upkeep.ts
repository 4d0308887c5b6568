// An installed cluster keeps its charts' versions, so someone must upgrade them. This says when that is due, from what
// the charts' makers had published when this release was made. It says nothing of a version that it does not know.
import { parse, satisfies } from 'semver';
import { ReleaseView } from '../../../resources/views/release.ts';
import { claimAndRelease, type RenderedComponent } from './rendered.ts';

const ENVOY_GATEWAY = 'gateway-helm';
const AI_GATEWAY = 'ai-gateway-helm';

/** The versions that get no more fixes, from the given day on if there is one. */
const ENDED: readonly { chart: string; versions: string; from?: string }[] = [
  { chart: ENVOY_GATEWAY, versions: '<1.9' },
  { chart: ENVOY_GATEWAY, versions: '1.9', from: '2027-02-14' },
  { chart: AI_GATEWAY, versions: '<1.2' },
  { chart: 'cert-manager', versions: '<1.20' },
];

/** Each minor version of AI Gateway, and the one of Envoy Gateway that it is built on. */
const BUILT_ON: ReadonlyMap<string, string> = new Map([
  ['v0.5', 'v1.6'],
  ['v0.6', 'v1.7'],
  ['v0.7', 'v1.8'],
  ['v1.0', 'v1.8'],
  ['v1.1', 'v1.8'],
  ['v1.2', 'v1.9'],
  ['v1.3', 'v1.10'],
]);

const MAX_LISTED = 4;

interface Chart {
  readonly component: string;
  readonly release: ReleaseView;
  readonly version: string;
  /** Such as `v1.10`. */
  readonly minor: string;
}

/** Sentences for ComponentsReady. None of them holds the stack back. */
export function upkeepNotes(components: readonly RenderedComponent[], now: number): string[] {
  const charts = components.flatMap(chartOf);
  const [envoy, ai] = [ENVOY_GATEWAY, AI_GATEWAY].map((name) =>
    charts.find(({ release }) => release.chartName === name),
  );
  const ended = charts.filter((chart) => hasEnded(chart, now)).slice(0, MAX_LISTED);
  return [
    ...(envoy && ai ? unsupportedPair(envoy, ai) : []),
    ...(ai ? expiringCertificate(ai) : []),
    ...(ended.length > 0
      ? [`These get no more fixes, so state later versions: ${ended.map(describe).join(', ')}.`]
      : []),
  ];
}

function chartOf(component: RenderedComponent): Chart[] {
  const composed = claimAndRelease(component);
  const release = composed && ReleaseView.of(composed.release.resource);
  const parsed = parse(release?.chartVersion);
  // A development build, such as v0.0.0-latest, has no place among the releases.
  if (!release || !parsed || parsed.prerelease.length > 0) return [];
  const minor = `v${parsed.major}.${parsed.minor}`;
  return [{ component: component.name, release, version: `v${parsed.version}`, minor }];
}

function describe({ component, version }: Chart): string {
  return `${component} ${version}`;
}

function hasEnded({ release, version }: Chart, now: number): boolean {
  return ENDED.some(
    ({ chart, versions, from }) =>
      chart === release.chartName &&
      satisfies(version, versions) &&
      (from === undefined || now >= Date.parse(from)),
  );
}

function unsupportedPair(envoy: Chart, ai: Chart): string[] {
  const wanted = BUILT_ON.get(ai.minor);
  if (wanted === undefined || wanted === envoy.minor) return [];
  return [
    `${describe(ai)} is not supported with ${describe(envoy)}, as it is built on Envoy Gateway ${wanted}; state versions that match.`,
  ];
}

/** The packaged Composition sets this value, but a copy of an earlier one does not. Either choice, once made, is let be. */
function expiringCertificate({ component, release }: Chart): string[] {
  const field = ['controller', 'mutatingWebhook', 'certManager', 'enable'];
  if (release.setsValue(field)) return [];
  return [
    `The webhook certificate of ${component} expires a year after its install, and then no proxy pod can start; set its value ${field.join('.')} to true.`,
  ];
}
