// Applies the spec's `patches`. A patch may change anything but what a resource is, and the gate.
import { ANNOTATION, KEY, observerKey } from '../../../function/names.ts';
import { type Parsed, problem, type Problem, suggestAmong } from '../../../input/problem.ts';
import { describeTarget, isSameTarget } from '../../../resources/target.ts';
import { asManaged } from '../../../resources/views/as-managed.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { mergePatch } from '../../../util/json-edit.ts';
import { type JsonObject, sameJson } from '../../../util/json.ts';
import { failed, ok } from '../../../util/result.ts';
import type { Component } from '../components/component.ts';
import type { Stack } from '../stack.ts';
import { isNamedAfter } from './render.ts';
import type { RenderedComponent } from './rendered.ts';

/** The fields that a patch may not change. They are paths, as a patch is JSON and the message quotes them. */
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
  rendered: readonly RenderedComponent[],
  components: readonly Component[],
): Parsed<readonly RenderedComponent[]> {
  const patches = new Map(Object.entries(stack.spec.patches ?? {}));
  if (patches.size === 0) return ok(rendered);
  const problems = checkPatchKeys(stack, [...patches.keys()], rendered, components);

  const patched = rendered.map((component) => ({
    ...component,
    resources: component.resources.map(({ key, resource }) => {
      const patch = patches.get(key);
      if (!patch) return { key, resource };
      const result = mergePatch(resource, patch);
      const message =
        component.name === KEY.gateway && editsGate(patch) ? EDITS_GATE : checkResult(resource, result);
      if (message !== undefined) problems.push(problem(stack.pathOf('patches', key), message));
      return { key, resource: result };
    }),
  }));
  return problems.length > 0 ? failed(problems) : ok(patched);
}

function checkPatchKeys(
  stack: Stack,
  keys: readonly string[],
  rendered: readonly RenderedComponent[],
  components: readonly Component[],
): Problem[] {
  const known = rendered.flatMap(({ name, resources, unavailable }) =>
    unavailable ? [name] : resources.map(({ key }) => key),
  );
  // A component that is off has no keys, and a ConfigMap's keys may come and go with no change to the spec.
  const open = components.filter(({ enabled, content }) => !enabled || content.type === 'configMap');
  const isKnown = new Set(known);
  const unknown = keys.filter(
    (key) => !isKnown.has(key) && !open.some(({ name }) => key === name || isNamedAfter(key, name)),
  );
  return unknown.map((key) =>
    problem(
      stack.pathOf('patches', key),
      key === observerKey(KEY.gateway)
        ? EDITS_GATE
        : `is not a resource key of this stack; ${suggestAmong(unknown.length, key, known)}`,
    ),
  );
}

function editsGate(patch: JsonObject): boolean {
  return GATE.some((path) => ResourceView.of(patch).valueAt(path) !== undefined);
}

function checkResult(original: JsonObject, patched: JsonObject): string | undefined {
  const [before, after] = [ObjectView.of(original), ObjectView.of(patched)];
  const changed = IDENTITY.find((path) => !sameJson(before.valueAt(path), after.valueAt(path)));
  if (changed) return `cannot change ${changed.join('.')}; remove that field from the patch`;
  const target = asManaged(before)?.target;
  if (target && !isSameTarget(asManaged(after)?.target, target))
    return `cannot rename ${describeTarget(target)}, as that would orphan it`;
  if (after.holdsSharedKind && after.may('Delete'))
    return 'cannot give a namespace or a CRD the Delete policy, which would delete all that it holds';
  return undefined;
}
