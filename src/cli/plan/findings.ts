// What the last pass over an XR shows: input that is wrong, and what would keep the XR from being Ready.
import { NOT_COMPOSED } from '../../steps/gate/resource.ts';
import { configMapTitle } from '../../steps/stack/components/config-map.ts';
import { FAILING } from '../../steps/stack/report.ts';
import { formatFieldPath, parseFieldPath } from '../../util/field-path.ts';
import { asObject, fieldOf, isList, isObject, type Json } from '../../util/json.ts';
import { ok, type Result } from '../../util/result.ts';
import { changedFields } from './fields.ts';
import { type Given, placeOf } from './files.ts';
import { composesUnseen } from './other-steps.ts';
import type { Pass } from './reconcile.ts';
import { type Passes, rootOf, type Simulation } from './settle.ts';
import { type Stored, titleOf } from './stored.ts';

/** Each problem starts with its file and its document. */
export function problemsOf(simulation: Simulation, passes: Passes, xr: Stored): string[] {
  const { files, plane } = simulation;
  const given = (id: string): Given | undefined => files.wanted.get(id) ?? files.live.get(id);
  const root = rootOf(simulation, xr);
  const own = given(root.id);
  const result = passes.get(xr.id);
  if (!own || !result) return [];
  if (!result.ok) return [`${placeOf(own)}: ${result.error}`];

  const { refusal, composition, composed, requirements, conditions } = result.value;
  const outer = passes.get(root.id) ?? ok(result.value);
  if (refusal)
    return refusal.message.split('\n').map((line) => {
      const inStep = `${placeOf(composition.given)}: spec.pipeline[${refusal.step}].${line}`;
      return line.startsWith('input')
        ? inStep
        : (inDefaults(line, root, outer) ?? `${placeOf(own)}: ${line}`);
    });

  const configMaps = requirements.filter(({ kind }) => kind === 'ConfigMap');
  const missing = configMaps.flatMap((lookup) => {
    if (plane.find(lookup).length > 0 || !('name' in lookup.match)) return [];
    const { name } = lookup.match;
    const [field = `${placeOf(own)}: spec`] = [own, composition.given].flatMap((each) => {
      const path = pathToConfigMap(each.resource.spec, name);
      return path ? `${placeOf(each)}: ${formatFieldPath(['spec', ...path])}` : [];
    });
    return `${field}: no file has ConfigMap ${lookup.namespace ?? ''}/${name}; give it, or switch the component off`;
  });
  // The providers never fail here, so if a component does, the input is the cause.
  const failing = conditions.find(
    ({ type, message }) => type === 'ComponentsReady' && message.includes(`${FAILING}: `),
  );
  // An XR that composes another only repeats what that one says.
  if (missing.length > 0 || !failing || composed.some((id) => passes.has(id))) return missing;

  const blamed = configMaps
    .flatMap((lookup) => plane.find(lookup))
    .find(({ namespace = '', name = '' }) => failing.message.includes(`(${configMapTitle(namespace, name)}`));
  const source = blamed && given(blamed.id);
  const message = failing.message.slice(failing.message.indexOf(`${FAILING}: `));
  return [source ? `${placeOf(source)}: data: ${message}` : `${placeOf(own)}: spec: ${message}`];
}

/** A step reports a mistake in its Input's `defaults` under `spec`, as it does one that the XR itself makes. */
function inDefaults(line: string, xr: Stored, pass: Result<Pass>): string | undefined {
  const [first, ...path] = parseFieldPath(line.slice(0, line.indexOf(': '))) ?? [];
  if (!pass.ok || first !== 'spec') return undefined;
  const { pipeline, given } = pass.value.composition;
  const step = pipeline.findIndex(({ input }) => depthOf(input?.defaults, path) > depthOf(xr.spec, path));
  const inside = line.slice('spec'.length);
  return step < 0 ? undefined : `${placeOf(given)}: spec.pipeline[${step}].input.defaults${inside}`;
}

/** How many segments of the path a value has. */
function depthOf(value: Json | undefined, [key, ...rest]: readonly string[]): number {
  const child =
    key === undefined ? undefined : isList(value) ? value[Number(key)] : fieldOf(asObject(value), key);
  return child === undefined ? 0 : 1 + depthOf(child, rest);
}

function pathToConfigMap(value: Json | undefined, name: string): PropertyKey[] | undefined {
  if (isObject(value) && asObject(value.configMapRef).name === name) return ['configMapRef'];
  for (const [key, child] of isList(value) ? value.entries() : Object.entries(asObject(value))) {
    const path = pathToConfigMap(child, name);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** The conditions that would not be well even if every provider and controller did its part. */
export function warningsOf({ conditions, composition }: Pass, live: Stored | undefined): string[] {
  const skipsSteps = composition.pipeline.some(composesUnseen);
  // The live resources hold no Secret, so only the live ApiKey can tell that its own is lost.
  const hasSecret = live?.condition('KeyReady')?.reason !== 'SecretLost';
  return conditions
    .filter(({ reason }) => !(reason === 'SecretLost' && hasSecret))
    .filter(({ status, reason }) => !status || reason === 'Degraded')
    .map(({ reason, message }) =>
      skipsSteps && message.startsWith(NOT_COMPOSED)
        ? 'Gate waits for a resource that a skipped step may compose, so the plan cannot show what follows.'
        : `${reason}: ${message}`,
    );
}

/** An XR that another function composes is planned with its live spec, which an edit to an XR above it may change. */
export function unseenEdits({ files, plane }: Simulation, root: Stored): string[] {
  return plane
    .ancestorsOf(root)
    .filter((xr) => {
      const live = files.live.get(xr.id)?.resource;
      return live !== undefined && changedFields(live, xr).length > 0;
    })
    .map(
      (xr) =>
        `${titleOf(xr)} changes, and composes this XR through another function, which plan cannot run. To see the effect, give this XR as it will be.`,
    );
}
