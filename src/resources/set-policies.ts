// Changes the management policies of a desired Object or Release.
import { ANNOTATION } from '../function/names.ts';
import { merge, withField } from '../util/json-edit.ts';
import { type JsonObject, sameJson } from '../util/json.ts';
import { allows, type Policies, withoutDelete } from './policies.ts';
import { ObjectView } from './views/object.ts';

/** All policies is the default, and so is left out. */
function withPolicies(resource: JsonObject, policies: Policies): JsonObject {
  return withField(resource, ['spec', 'managementPolicies'], policies.includes('*') ? undefined : policies);
}

/** Takes the Delete policy away for good. */
export function neverDeleting(resource: JsonObject): JsonObject {
  const { policies } = ObjectView.of(resource);
  return allows(policies, 'Delete') ? withPolicies(resource, withoutDelete(policies)) : resource;
}

/** Gives it fewer policies for now. The intended ones are noted on it, so that `restorePolicies` can give them back. */
export function withholdPolicies(resource: JsonObject, fewer: Policies): JsonObject {
  const view = ObjectView.of(resource);
  if (sameJson(view.policies, fewer)) return resource;
  const intended = view.annotation(ANNOTATION.intendedPolicies) ?? view.policies.join();
  const annotations = { [ANNOTATION.intendedPolicies]: intended };
  return merge(resource, { metadata: { annotations }, spec: { managementPolicies: fewer } });
}

/** For a resource that is carried forward, and so has only the policies that it had in the last pass. */
export function restorePolicies(resource: JsonObject): JsonObject {
  const intended = ObjectView.of(resource).annotation(ANNOTATION.intendedPolicies);
  if (intended === undefined) return resource;
  const plain = withField(resource, ['metadata', 'annotations', ANNOTATION.intendedPolicies], undefined);
  return withPolicies(plain, intended.split(','));
}
