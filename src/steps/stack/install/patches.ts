import { ANNOTATION, KEY, observerKey } from '../../../function/names.ts';
import { type Parsed, type Problem, problem, suggest } from '../../../input/problem.ts';
import { wouldDeleteContainer } from '../../../resources/carry.ts';
import { targetOf } from '../../../resources/old-target.ts';
import { documentOf } from '../../../util/document.ts';
import { mergePatch } from '../../../util/json-edit.ts';
import { dig, type JsonObject, sameJson } from '../../../util/json.ts';
import { failed, ok } from '../../../util/result.ts';
import type { Component, Member, Stack, Unit } from '../components/component.ts';

const IDENTITY = [
  ['apiVersion'],
  ['kind'],
  ['metadata', 'name'],
  ['metadata', 'namespace'],
  ['metadata', 'annotations', ANNOTATION.component],
  ['spec', 'providerConfigRef'],
];

const GATE = [
  ['spec', 'readiness'],
  ['metadata', 'annotations', ANNOTATION.wake],
];

const EDITS_GATE = 'cannot edit the gate; use gateway.readiness and gateway.propagation';

export function applyPatches(
  stack: Stack,
  units: readonly Unit[],
  components: readonly Component[],
): Parsed<readonly Unit[]> {
  const patches = new Map(Object.entries(stack.spec.patches ?? {}));
  if (patches.size === 0) return ok(units);
  const problems: Problem[] = [];
  const refuse = (key: string, message: string): number =>
    problems.push(problem(stack.pathOf('patches', key), message));

  const patch = ({ key, resource }: Member): Member => {
    const changes = patches.get(key);
    if (!changes) return { key, resource };
    const patched = mergePatch(resource, changes);
    const objection = objectionTo(key, changes, resource, patched);
    if (objection) refuse(key, objection);
    return { key, resource: patched };
  };
  const patched = units.map((unit) => ({ ...unit, members: unit.members.map(patch) }));

  // A component that is off has no keys, and a ConfigMap's may come and go with no change to the spec.
  const open = components.filter(({ enabled, content }) => !enabled || content.type === 'configMap');
  const known = units.flatMap(({ name, members, trouble }) =>
    trouble ? [name] : members.map(({ key }) => key),
  );
  for (const key of patches.keys()) {
    if (known.includes(key) || open.some(({ name }) => key === name || key.startsWith(`${name}-`))) continue;
    refuse(
      key,
      key === observerKey(KEY.gateway)
        ? EDITS_GATE
        : `is not a resource key of this stack; ${suggest(key, known)}`,
    );
  }
  return problems.length > 0 ? failed(problems) : ok(patched);
}

function objectionTo(
  key: string,
  changes: JsonObject,
  before: JsonObject,
  after: JsonObject,
): string | undefined {
  if (key === KEY.gateway && GATE.some((path) => dig(changes, path) !== undefined)) return EDITS_GATE;
  const changed = IDENTITY.find((path) => !sameJson(dig(before, path), dig(after, path)));
  if (changed) return `cannot change ${changed.join('.')}; remove that field from the patch`;
  const target = targetOf(documentOf(before));
  if (target !== targetOf(documentOf(after)))
    return `cannot rename ${target ?? key}, as that would orphan it`;
  if (wouldDeleteContainer(documentOf(after)))
    return 'cannot give a namespace or a CRD the Delete policy, which would delete all that it holds';
  return undefined;
}
