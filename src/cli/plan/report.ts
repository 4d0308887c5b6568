// Works out a plan from the documents of the files:
//   1. files.ts sorts them, and check-files.ts looks for mistakes that no step would see.
//   2. The live resources become a control plane, on which the others are applied and the named XRs deleted.
//   3. settle.ts runs the function and the providers there, until nothing more happens.
//   4. findings.ts reads what the function refused, changes.ts what it did, and urls.ts what that means for clients.
import { EXTENSIONS_GROUP } from '../../resources/views/composition.ts';
import { failed, ok, type Result } from '../../util/result.ts';
import type { FileManifest } from '../read-file.ts';
import { replaced, withDefaults, withOthersFields } from './apply.ts';
import { type Action, type Change, changesOf } from './changes.ts';
import { checkFiles } from './check-files.ts';
import { Compositions, isOurStep } from './compositions.ts';
import { ControlPlane } from './control-plane.ts';
import { type DeletionOptions, xrsToDelete } from './deletions.ts';
import { familiesOf, type Family } from './families.ts';
import { placeOf, sortFiles } from './files.ts';
import { problemsOf, unseenEdits, warningsOf } from './findings.ts';
import { Providers } from './providers.ts';
import { controllerNames, type Passes, settle, type Simulation } from './settle.ts';
import { Stored } from './stored.ts';
import { type ExposureChange, exposureChangeOf, type UrlChange, urlChangesOf } from './urls.ts';

export interface PlanOptions extends DeletionOptions {
  /** The XRDs and Compositions of the Configuration package. */
  readonly shipped: readonly FileManifest[];
  readonly now: number;
}

/** As `--output json` prints it. */
export interface Report {
  /** Whether any live resource was given. If none was, this is the plan of a first install. */
  readonly live: boolean;
  readonly totals: Readonly<Record<Action, number>>;
  /** Whether clients would lose a URL that works now, other than by a drain or by the deletion of its XR. */
  readonly outage: boolean;
  readonly xrs: readonly XrReport[];
  /** The documents that were to be applied, and that the plan has no use for. */
  readonly ignored: readonly string[];
}

/** An outermost XR, together with the XRs that it composes. */
export interface XrReport {
  readonly kind: string | undefined;
  readonly namespace: string | undefined;
  readonly name: string | undefined;
  readonly compositions: readonly string[];
  readonly changes: readonly Change[];
  readonly urls: readonly UrlChange[];
  readonly exposure: ExposureChange | undefined;
  readonly skippedSteps: readonly { readonly step: string; readonly function: string }[];
  readonly warnings: readonly string[];
}

const NO_XR =
  'no file has an XR. Give an InferenceCluster, a ServingStack, a ServingPool, a ModelRoute, a ModelService or an ApiKey, or an XR of your own with its Composition.';

/** Fails with every problem in the input, each on one line. */
export function makeReport(
  manifests: readonly FileManifest[],
  options: PlanOptions,
): Result<Report, string[]> {
  const files = sortFiles(manifests, options.shipped, options.namespace);
  const compositions = new Compositions(files.configuration);
  const plane = new ControlPlane([...files.live.values()].map(({ resource }) => resource));
  const doomed = xrsToDelete(files, plane, compositions, options);
  const mistakes = [...checkFiles(files, compositions), ...(doomed.ok ? [] : doomed.error)];
  if (mistakes.length > 0 || !doomed.ok) return failed(mistakes);

  const simulation = setUp({ files, compositions, plane }, doomed.value, options.now);
  const passes = settle(simulation, options.now);
  const results = familiesOf(simulation, passes).map((family) => reportOn(simulation, passes, family));
  if (results.length === 0) return failed([NO_XR]);
  const problems = results.flatMap((each) => (each.ok ? [] : each.error));
  if (problems.length > 0) return failed([...new Set(problems)]);
  const xrs = results.flatMap((each) => (each.ok ? each.value : []));
  const count = (action: Action): number =>
    xrs.flatMap((xr) => xr.changes).filter((each) => each.action === action).length;
  return ok({
    live: [...files.live.values()].some(({ resource }) => compositions.isXr(resource)),
    totals: { add: count('add'), change: count('change'), delete: count('delete'), leave: count('leave') },
    outage: xrs.some(({ urls, exposure }) => [...urls, exposure].some((change) => change?.outage)),
    xrs,
    ignored: ignoredIn(simulation, passes),
  });
}

function setUp(
  { files, compositions, plane }: Omit<Simulation, 'providers'>,
  doomed: readonly Stored[],
  now: number,
): Simulation {
  const providers = new Providers(plane, controllerNames(compositions));
  for (const { resource } of files.wanted.values()) {
    const live = plane.get(resource.id);
    const schema = compositions.xrdOf(resource)?.schemaOf(resource) ?? {};
    plane.put(replaced(live, Stored.of(withDefaults(withOthersFields(resource, live).json, schema)), now));
  }
  // No function runs for an XR that is deleted, so nothing that its file now says has any effect.
  for (const each of [...doomed, ...plane.all().filter(({ isBeingDeleted }) => isBeingDeleted)])
    plane.delete(each);
  return { files, compositions, plane, providers };
}

function reportOn(simulation: Simulation, passes: Passes, family: Family): Result<XrReport, string[]> {
  const { id, kind, namespace, name } = family.root;
  const xrs = family.staying.filter((each) => passes.has(each.id));
  const { live, wanted } = simulation.files;
  const problems = xrs.flatMap((xr) => problemsOf(simulation, passes, xr));
  // An XR that is broken already, and is in none of the team's files, must not stop their merge.
  const wasBroken = live.get(id)?.resource.conditions.some(({ reason }) => reason === 'InvalidInput');
  if (problems.length > 0 && (wanted.has(id) || !wasBroken)) return failed(problems);

  const done = xrs.flatMap((xr) => passes.get(xr.id) ?? []).flatMap((each) => (each.ok ? each.value : []));
  const paused = xrs.some((xr) => xr.annotation('crossplane.io/paused') === 'true');
  return ok({
    kind,
    namespace,
    name,
    compositions: done.map(({ composition }) => composition.name),
    changes: changesOf(simulation, passes, family),
    urls: urlChangesOf(simulation, family),
    exposure: exposureChangeOf(simulation, family),
    skippedSteps: done
      .flatMap(({ composition }) => composition.pipeline.filter((step) => !isOurStep(step)))
      .map((step) => ({ step: step.name, function: step.functionName })),
    warnings: [
      ...(paused ? ['It is paused. This is what happens once it runs again.'] : []),
      ...problems.map((each) => `It is refused already, and stays as it is: ${each}`),
      ...unseenEdits(simulation, family.root),
      ...new Set(done.flatMap((pass) => warningsOf(pass, live.get(id)?.resource))),
    ],
  });
}

function ignoredIn({ files, compositions, plane }: Simulation, passes: Passes): string[] {
  const composers = new Set(plane.all().flatMap((each) => plane.composerOf(each)?.id ?? []));
  const lookups = [...passes.values()].flatMap((each) => (each.ok ? each.value.requirements : []));
  const lookedUp = new Set(lookups.flatMap((lookup) => plane.find(lookup)).map(({ id }) => id));
  const isUsed = (resource: Stored): boolean =>
    compositions.isXr(resource) ||
    composers.has(resource.id) ||
    resource.group === EXTENSIONS_GROUP ||
    lookedUp.has(resource.id);
  return [...[...files.wanted.values()].filter(({ resource }) => !isUsed(resource)), ...files.nameless].map(
    placeOf,
  );
}
