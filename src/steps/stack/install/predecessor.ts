// A deleted XR disappears at once, while its resources are still being deleted. A new XR of the same name gives its own
// resources the same names. Crossplane would apply them over the old ones, unobserved, and what those had installed under
// other names would be forgotten. So a new stack composes nothing until the old one's Objects have gone.
import { answerTo } from '../../../function/lookup.ts';
import { objectsLookup } from '../../../ownership/check.ts';
import { OBJECT } from '../../../resources/object.ts';
import { ResourceView, xrOf } from '../../../resources/views/resource.ts';
import type { Stack } from '../stack.ts';

export interface Predecessor {
  /** How many of its Objects are left. A chart's claim outlasts its Release, so Releases need no lookup of their own. */
  readonly objects: number;
}

export function findPredecessor({ call, claimant, installed }: Stack): Predecessor {
  const { uid } = xrOf(call);
  const hasStarted = installed.all.some(
    ({ component, resource }) => component !== undefined && resource.kind === OBJECT.kind,
  );
  // An XR with no UID comes from a file, as in `crossplane render`.
  if (hasStarted || uid === undefined) return { objects: 0 };

  const lookup = objectsLookup(claimant.owner);
  // Nothing deletes an Object that has no controller, as after a restore, so the new stack takes that one over.
  const left = (answerTo(call, lookup) ?? []).filter(
    (object) => (new ResourceView(object).controllerUid ?? uid) !== uid,
  );
  return { objects: left.length };
}
