// Checks for a spec or an Input that is valid by itself, but would lose something that exists.
import type { Call } from '../function/call.ts';
import type { FieldPath } from '../util/field-path.ts';
import { type Problem, problem } from './problem.ts';
import type { Settings } from './settings.ts';

/** Refuses a spec that renames what is installed. The provider would make a new one, and orphan the old. */
export function checkUnchanged(
  settings: Settings<unknown, unknown>,
  field: FieldPath,
  installed: string | undefined,
): Problem[] {
  const stated = settings.stated(field);
  if (stated === undefined || installed === undefined || stated === installed) return [];
  const message = `cannot change from ${installed} to ${stated}, as that would orphan what is installed; change it back, or create a new XR`;
  return [problem(settings.pathOf(...field), message)];
}

export function providerConfigMoved(settings: Settings<unknown, unknown>): Problem {
  const message =
    'cannot be set, changed or removed once something is installed through it, as that could orphan it; change it back, or create a new XR';
  return problem(settings.pathOf('providerConfigRef'), message);
}

/** Refuses to compose under a key that an earlier step uses, which would replace that step's resource. */
export function checkKeysAreFree(call: Call, keys: Iterable<string>): Problem[] {
  const taken = [...keys].filter((key) => call.desired.resources.has(key));
  return taken.map((key) =>
    problem(['input'], `an earlier step composes ${key}, a key that this step needs; rename that resource`),
  );
}
