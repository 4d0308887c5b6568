// Which resources are composed in this pass, and how far each unit has come.
import { ANNOTATION, KEY, observerKey } from '../../../function/names.ts';
import type { Call } from '../../../function/plan.ts';
import { earlierHealth, type Health } from '../../../resources/health.ts';
import { isContainer, MANIFEST } from '../../../resources/object.ts';
import { docHealth } from '../../../resources/observed.ts';
import { topologicalOrder } from '../../../util/graph.ts';
import { merge } from '../../../util/json-edit.ts';
import { dig } from '../../../util/json.ts';
import type { Member, Stack, Unit } from '../components/component.ts';
import { releaseProgress } from './release-progress.ts';

export interface Composed extends Member {
  readonly ready: boolean;
  readonly secondsToWake?: number | undefined;
}

export interface Progress {
  readonly name: string;
  readonly required: boolean;
  readonly dependsOn: readonly string[];
  /** The members that are composed. The others are withheld. */
  readonly composed: readonly Composed[];
  readonly ready: boolean;
  readonly failure: string | undefined;
  /** Why it is not ready, if it is not failing or blocked. */
  readonly delay: string;
  /** The units at the far end of what it waits for. Empty if nothing is withheld. */
  readonly blockedBy: readonly Progress[];
}

/** In dependency order, starting with the earlier steps' resources that the whole stack waits for. */
export function install({ call, input }: Stack, units: readonly Unit[]): Progress[] {
  const earlier = [...new Set(input.dependsOn)];
  const done = new Map(earlier.map((key) => [key, earlierProgress(call, key)]));
  const byName = new Map(units.map((unit) => [unit.name, unit]));
  const order = topologicalOrder(new Map(units.map(({ name, dependsOn }) => [name, dependsOn])));
  for (const name of order.ok ? order.value : []) {
    const unit = byName.get(name);
    if (unit) done.set(name, progressOf(call, { ...unit, dependsOn: [...unit.dependsOn, ...earlier] }, done));
  }
  return [...done.values()];
}

function earlierProgress(call: Call, key: string): Progress {
  const wanted = call.earlier.resources.has(key);
  const { ready, error: failure }: Health = wanted ? earlierHealth(call, key) : { ready: false };
  const delay = wanted ? 'not Ready yet' : 'no earlier step has composed it yet';
  return {
    name: key,
    required: true,
    dependsOn: [],
    composed: [],
    ready,
    failure: failure && `"${failure}"`,
    delay,
    blockedBy: [],
  };
}

function progressOf(call: Call, unit: Unit, done: ReadonlyMap<string, Progress>): Progress {
  const { name, required, dependsOn, members, trouble } = unit;
  // A dependency that is switched off is not in `done`, and so counts as met.
  const unmet = dependsOn.flatMap((other) => done.get(other) ?? []).filter(({ ready }) => !ready);
  const states = members.map((member) => stateOf(call, member));

  // An Object whose CRD or namespace is missing backs off for up to a minute, so it waits for them.
  const holds = ({ resource }: Member): boolean => isContainer(dig(resource, [...MANIFEST, 'kind']));
  const prepared = states.every((state) => state.ready || !holds(state));
  // Once observed, a resource stays, however its dependencies fare.
  const composed = states.filter(
    (state) => exists(call, state.key) || (unmet.length === 0 && (prepared || holds(state))),
  );

  const broken = states.find(({ error, advice }) => (error ?? advice) !== undefined);
  const cause = [broken?.error && `"${broken.error}"`, broken?.advice].filter(Boolean).join('; ');
  const words = broken && (broken.key === name ? cause : `${broken.key}: ${cause}`);
  const roots = unmet.flatMap((other) => (other.blockedBy.length > 0 ? other.blockedBy : [other]));
  return {
    name,
    required,
    dependsOn,
    composed,
    ready: !trouble && states.every(({ ready }) => ready),
    failure: trouble?.failing ? trouble.message : words,
    delay: trouble?.message ?? 'not Ready yet',
    blockedBy: composed.length < members.length || trouble?.failing === false ? [...new Set(roots)] : [],
  };
}

function stateOf(call: Call, { key, resource }: Member): Composed & Health {
  const health = memberHealth(call, key);
  const { wake, secondsToWake, deadEnd } = releaseProgress(call, call.observed.get(key));
  return {
    ...health,
    key,
    resource: wake ? merge(resource, { metadata: { annotations: { [ANNOTATION.wake]: wake } } }) : resource,
    advice: deadEnd ?? health.advice,
    secondsToWake,
  };
}

function exists(call: Call, key: string): boolean {
  return call.observed.has(key) || (key === KEY.gateway && call.observed.has(observerKey(key)));
}

/** A provider config has no conditions: it works once it exists. */
function memberHealth(call: Call, key: string): Health {
  const observed = call.observed.get(key);
  return key === KEY.kubernetesConfig || key === KEY.helmConfig
    ? { ready: observed !== undefined }
    : docHealth(observed);
}
