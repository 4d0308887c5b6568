// What `plan` needs to know of Objects and Releases.
import type { Requirement } from '../../function/plan.ts';
import { CLUSTER_CONFIG } from '../../resources/provider-config.ts';
import { RELEASE } from '../../resources/release.ts';
import type { ManagedView } from '../../resources/views/managed.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ReleaseView } from '../../resources/views/release.ts';
import type { Stored } from './stored.ts';

/** The view of an Object or a Release. Undefined for anything else, also for another group's kind of the same name. */
export function managedOf(resource: Stored): ObjectView | ReleaseView | undefined {
  const object = resource.as(ObjectView);
  if (object.isObject) return object;
  const isRelease = resource.kind === RELEASE.kind && /^helm\.(m\.)?crossplane\.io$/.test(resource.group);
  return isRelease ? resource.as(ReleaseView) : undefined;
}

/** The lookup that finds its provider config. */
export function configOf(managed: ManagedView): Requirement & { readonly match: { readonly name: string } } {
  const { kind = CLUSTER_CONFIG.kind, name = 'default' } = managed.providerConfigRef ?? {};
  const namespace = kind === CLUSTER_CONFIG.kind ? undefined : managed.namespace;
  return { apiVersion: managed.apiVersion ?? '', kind, namespace, match: { name } };
}
